import { t, tn } from '../../../language'
import type { MethodName, Methods, Output } from '../../api'
import type { ParsedInputOf } from '../../api/method'
import type { WindowSession } from '../window-session'
import type { DatalessCall } from './dataless-calls'
import {
  inPlace,
  large,
  ofBulkWork,
  ofConsoleCommand,
  ofHistoryChange,
  ofKeys,
  wholeKey,
  type Foresight,
  type Surroundings,
} from './foresight'
import { shortName } from './conflict'

/** How a call that writes becomes a step. */
export interface Action<Input, Answer> {
  reach(input: Input, surroundings: Surroundings, window: WindowSession): Foresight | Promise<Foresight>
  /** `keys` were touched. There is no answer if the call failed halfway. */
  label(input: Input, keys: number, answer: Answer | undefined): string
  /** By default, the input's key. */
  subject?(input: Input): string
}

type Actions = {
  [Name in Exclude<MethodName, DatalessCall>]: Action<ParsedInputOf<Methods[Name]>, Output<Name>>
}

const withLibraries = (): Foresight => ({ isLarge: true, changesLibraries: true })

/** A new call does not compile until it is here, or among the dataless ones. */
export const actions: Actions = {
  'key.create': { reach: inPlace, label: () => t('Create a key') },
  'key.rename': {
    reach: ({ db, to }, { keyspace }) => ofKeys(keyspace, [{ db, key: to }]),
    label: () => t('Rename a key'),
  },
  'key.duplicate': {
    reach: (from, { keyspace }) => ofKeys(keyspace, [from, from.to]),
    label: () => t('Duplicate a key'),
  },
  'key.setExpiry': {
    reach: wholeKey,
    label: ({ expiry }) => (expiry ? t('Set a key’s expiry') : t('Remove a key’s expiry')),
  },
  'key.delete': { reach: wholeKey, label: () => t('Delete a key') },
  'database.flush': { reach: large, label: ({ db }) => t('Flush database {db}', { db }) },
  'bulk.run': {
    reach: (_, { keyspace }, window) => ofBulkWork(keyspace, window),
    label({ action }, keys, report) {
      if (action.kind === 'delete') return tn(keys, 'Delete {count} key', 'Delete {count} keys')
      if (action.kind === 'move') return tn(report?.done ?? keys, 'Move {count} key', 'Move {count} keys')
      return tn(keys, 'Change the expiry of {count} key', 'Change the expiry of {count} keys')
    },
  },

  'value.write': { reach: inPlace, label: () => t('Edit a value') },
  'values.loadFile': { reach: inPlace, label: () => t('Load a value from a file') },
  'bitmap.flip': { reach: inPlace, label: () => t('Flip a bit') },
  'bitfield.set': { reach: inPlace, label: () => t('Set a bit field') },
  'bitfield.increment': { reach: inPlace, label: () => t('Increment a bit field') },
  'hyperloglog.add': { reach: inPlace, label: () => t('Add to a HyperLogLog') },
  'hyperloglog.merge': { reach: inPlace, label: () => t('Merge HyperLogLogs') },
  'list.push': { reach: inPlace, label: () => t('Push an element') },
  'list.pop': { reach: inPlace, label: () => t('Pop an element') },
  'list.insert': { reach: wholeKey, label: () => t('Insert an element') },
  'list.delete': {
    reach: wholeKey,
    label: ({ rows }) => tn(rows.length, 'Delete {count} element', 'Delete {count} elements'),
  },
  'list.trim': { reach: wholeKey, label: () => t('Trim a list') },
  'set.add': { reach: inPlace, label: () => t('Add a member') },
  'set.delete': { reach: inPlace, label: ({ members }) => deleteMembers(members.length) },
  'hash.add': { reach: inPlace, label: () => t('Add a field') },
  'hash.delete': {
    reach: inPlace,
    label: ({ fields }) => tn(fields.length, 'Delete {count} field', 'Delete {count} fields'),
  },
  'hash.expire': { reach: inPlace, label: () => t('Change a field’s expiry') },
  'zset.add': { reach: inPlace, label: () => t('Add a member') },
  'zset.setScore': { reach: inPlace, label: () => t('Change a score') },
  'zset.increment': { reach: inPlace, label: () => t('Increment a score') },
  'zset.delete': { reach: inPlace, label: ({ members }) => deleteMembers(members.length) },
  'geo.add': { reach: inPlace, label: () => t('Add a place') },
  'geo.move': { reach: inPlace, label: () => t('Move a place') },
  'combine.store': {
    reach: ({ db, key, others, target }, { keyspace }) =>
      ofKeys(
        keyspace,
        [target, key, ...others].map((key) => ({ db, key })),
      ),
    label: () => t('Store a combination'),
    subject: ({ target }) => shortName(target),
  },
  'stream.add': { reach: wholeKey, label: () => t('Add an entry') },
  'stream.delete': {
    reach: wholeKey,
    label: ({ ids }) => tn(ids.length, 'Delete {count} entry', 'Delete {count} entries'),
  },
  'stream.trim': { reach: wholeKey, label: () => t('Trim a stream') },
  'stream.addGroup': { reach: wholeKey, label: () => t('Add a group') },
  'stream.moveGroup': { reach: wholeKey, label: () => t('Move a group') },
  'stream.deleteGroup': { reach: wholeKey, label: () => t('Delete a group') },
  'stream.deleteConsumer': { reach: wholeKey, label: () => t('Delete a consumer') },
  'stream.acknowledge': { reach: wholeKey, label: () => t('Acknowledge an entry') },
  'stream.claim': { reach: wholeKey, label: () => t('Claim an entry') },
  'stream.autoClaim': { reach: wholeKey, label: () => t('Claim idle entries') },

  'store.loadSampleData': { reach: inPlace, label: () => t('Load the sample data') },
  'import.commit': {
    reach: withLibraries,
    label: ({ isPull }) => (isPull ? t('Pull keys from a server') : t('Import a file')),
  },
  'csv.import': { reach: large, label: () => t('Import a CSV file') },
  'compare.copy': {
    reach: large,
    label: (_, keys) => tn(keys, 'Copy {count} key into the store', 'Copy {count} keys into the store'),
  },
  'history.restore': { reach: ofHistoryChange, label: () => t('Restore from history') },
  'checkpoints.restore': {
    reach: withLibraries,
    label: () => t('Return to a checkpoint'),
    subject: ({ name }) => name,
  },
  'clock.advance': {
    reach: () => ({ isLarge: true, movesClock: true }),
    label: () => t('Advance the clock'),
  },
  'clock.set': {
    // Freezing and resuming change no data, and are each other's way back.
    reach: ({ to }) => (to === 'reset' ? { movesClock: true } : null),
    label: () => t('Reset the clock'),
  },
  'console.run': {
    reach: ofConsoleCommand,
    // Only its name, since an argument may be a secret.
    label: ({ words: [name] }) => t('{command} in the console', { command: shortName(name!).toUpperCase() }),
  },
}

function deleteMembers(count: number): string {
  return tn(count, 'Delete {count} member', 'Delete {count} members')
}
