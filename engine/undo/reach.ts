import type { Bytes } from '../base/bytes'
import { commandTable } from '../commands'
import { Args } from '../commands/args'
import { keyPositions } from '../commands/table/key-specs'
import type { Keyspace } from '../keyspace/keyspace'
import { NO_BLOCK } from '../memory/heap'
import { toBytes, type Argument } from '../server/local-client'
import type { Checkpoints } from '../server/time/checkpoints'
import { valueAt } from '../values/value-types'
import { BYTES_PER_CHANGE, BYTES_PER_STEP } from './recorded-action'

/** An action that could leave more than this to keep is a large one. */
export const LARGE_ACTION_BYTES = 32 * 2 ** 20

/** What is known of an action before it runs. */
export interface Reach {
  /** It gets a checkpoint. So must whatever changes whole databases. */
  isLarge?: boolean
  movesClock?: boolean
  changesLibraries?: boolean
  /** Of a console's command that may wait for good, and so cannot have the store to itself. */
  blockingWords?: readonly Bytes[]
}

/** Their quick commands change single elements, which can be put back however large the value is. */
const CHANGED_IN_PLACE = new Set(['hash', 'set', 'sorted-set', 'list'])
const UNFORESEEABLE = new Set(['eval', 'evalsha', 'fcall', 'flushdb', 'flushall', 'swapdb'])

/** At most what there is to keep if all of the key is changed. */
export function weightOf({ databases, space }: Keyspace, db: number, key: Uint8Array): number {
  const cell = databases[db]?.table.cells.find(toBytes(key)) ?? NO_BLOCK
  if (cell === NO_BLOCK) return BYTES_PER_CHANGE
  const value = valueAt(space, cell)
  return BYTES_PER_CHANGE + value.memoryBytes + (value.type === 'string' ? 0 : value.length * BYTES_PER_STEP)
}

/** Null for a command that changes no data. It is `final` if it destroys a checkpoint, which undo does not keep. */
export function reachOfCommand(
  { keyspace, checkpoints }: { keyspace: Keyspace; checkpoints: Pick<Checkpoints, 'list'> },
  db: number,
  words: readonly Argument[],
): Reach | 'final' | null {
  const bytes = words.map(toBytes)
  const args = new Args(bytes)
  const command = commandTable.lookUp(args)
  if (!command?.accepts(args.length)) return null
  const { name, is, group, parent } = command
  if (name === 'exec') return { isLarge: true, changesLibraries: true }
  if (UNFORESEEABLE.has(name) || (is.debug && args.keyword(1) === 'POPULATE')) return { isLarge: true }
  if (parent?.name === 'keyglass' && args.length > 2) {
    const named = bytes[3]?.view().toString()
    return reachOfOwnCommand(
      args.keyword(2),
      checkpoints.list().some(({ name }) => name === named),
    )
  }
  if (!is.write) return null
  if (parent?.name === 'function') return { changesLibraries: true }
  if (is.blocking && mayWait(name, args)) return { blockingWords: bytes }
  if (is.fast && CHANGED_IN_PLACE.has(group) && !popsMany(name, args)) return {}
  const keys = (keyPositions(command.keys, args) ?? []).map((at) => args.at(at).view())
  return { isLarge: keys.reduce((sum, key) => sum + weightOf(keyspace, db, key), 0) > LARGE_ACTION_BYTES }
}

function mayWait(name: string, args: Args): boolean {
  return (
    name !== 'xreadgroup' ||
    Array.from({ length: args.length }, (_, at) => args.keyword(at)).includes('BLOCK')
  )
}

function popsMany(name: string, args: Args): boolean {
  return name.includes('pop') && args.has(2) && Number(args.keyword(2)) * BYTES_PER_STEP > LARGE_ACTION_BYTES
}

function reachOfOwnCommand(verb: string, namesCheckpoint: boolean): Reach | 'final' | null {
  if (verb === 'RESTORE') return { isLarge: true, changesLibraries: true }
  if (verb === 'ADVANCE') return { isLarge: true, movesClock: true }
  if (verb === 'RESET') return { movesClock: true }
  return namesCheckpoint && (verb === 'DELETE' || verb === 'SAVE') ? 'final' : null
}
