import { Bytes } from '../base/bytes'
import { payloadOf } from '../comparing/key-payload'
import type { KeyEdit } from '../history/change'
import { openKept } from '../history/kept-value'
import { Reversal, type NamedKey } from '../history/reversal'
import { shiftEdit } from '../history/retiming'
import type { Keyspace } from '../keyspace/keyspace'
import { shiftTimes } from '../keyspace/time-shift'
import { NO_BLOCK, type Block } from '../memory/heap'
import { dumpLibraries } from '../persistence/dump'
import type { JobControl } from '../persistence/work'
import { LocalClient, type Argument } from '../server/local-client'
import type { Store } from '../server/store'
import { SecondCopy } from '../server/time/second-copy'
import { TimeError } from '../server/time/time-error'
import { destroyValue, valueAt } from '../values/value-types'
import { LARGE_ACTION_BYTES, weightOf } from './reach'
import type { RecordedAction } from './recorded-action'
import { transplant } from './transplant'
import type { WatchedKeys } from './watched-keys'

const MOST_EXAMPLES = 5
/** Up to so many keys come out of a checkpoint by commands, which leaves the history and the WATCHes of others alone. */
const MOST_KEYS_BY_COMMANDS = 1000

type Commands = Argument[][]

/** What an action changed has been changed again by someone else. Nothing was written. */
export class ChangedSince extends Error {
  constructor(
    readonly keys: number,
    readonly examples: NamedKey[],
    readonly libraries: boolean,
    /** Not if those changes were to other parts of the keys. */
    readonly overwrites: boolean,
  ) {
    super('The store has changed since.')
  }
}

/** The store has refused, as it does when it is out of memory. The message is its reply. */
export class TakingBackRefused extends Error {}

/** Takes back one recorded action, in one step. */
export class TakingBack {
  /** Set if the store has changed, and then the disk has failed. */
  unsaved: TimeError | undefined = undefined

  constructor(
    private readonly store: Store,
    private readonly watched: WatchedKeys,
    private readonly action: RecordedAction,
    private readonly accepted: number,
  ) {}

  /** `outOfPlace` are the keys that captured changes do not fit any more. */
  refuseConflicts(outOfPlace?: NamedKey[]): void {
    const { watched, action } = this
    const written = action.keysChangedSince
    const unfit = outOfPlace?.map(({ db, key }) => watched.find(db, Bytes.wrap(key)))
    const keys = unfit ? [...new Set([...unfit, ...written])].filter((key) => key !== NO_BLOCK) : written
    const libraries = this.haveLibrariesChanged()
    if (keys.length + Number(libraries) <= this.accepted) return
    const examples = keys
      .slice(0, MOST_EXAMPLES)
      .map((key) => ({ db: watched.dbOf(key), key: watched.nameOf(key).copy().view() }))
    throw new ChangedSince(keys.length, examples, libraries, libraries || unfit?.length !== 0)
  }

  /** `reversal` is recording. Resolves to the number of keys with an expiry that has passed since. */
  async run(reversal: RecordedAction, control: JobControl): Promise<number> {
    const { keyspace, log } = this.store
    const { checkpoint, clock } = this.action
    const copy = new SecondCopy(this.store)
    copy.keyspace.keepsExpired = true
    try {
      if (checkpoint) await copy.fill((target) => checkpoint.readInto(target, control), control)
      if (log?.isBehind) await log.sync()
      return await keyspace.hold.whenFree(() => {
        control.signal?.throwIfAborted()
        keyspace.readClock()
        return checkpoint || clock ? this.fromCheckpoint(copy, reversal) : this.fromChanges()
      })
    } finally {
      await copy.release()
    }
  }

  private fromChanges(): number {
    const { keyspace } = this.store
    const changes = this.action
      .changesNewestFirst((db, key) => keyspace.databases[db]!.has(key))
      .map((change) => shiftEdit(keyspace.space, change, keyspace.clock.shifted))
    const reversal = new Reversal(keyspace)
    for (const change of changes) reversal.takeBack(change)
    const { commands, conflicts } = reversal.plan()
    this.refuseConflicts(conflicts)
    const passed = countPassed(keyspace, changes, commands)
    this.transact(commands.concat(this.libraryCommands()))
    return passed
  }

  private async fromCheckpoint(copy: SecondCopy, reversal: RecordedAction): Promise<number> {
    const { store, watched } = this
    const { keys, clock, checkpoint } = this.action
    const earlier = copy.keyspace
    this.refuseConflicts()
    copy.expectRoom((bytesNow) =>
      keys.reduce(
        (sum, key) => sum + this.bytesOf(earlier, key) - this.bytesOf(store.keyspace, key),
        bytesNow,
      ),
    )
    if (checkpoint) shiftTimes(earlier, store.keyspace.clock.shifted - checkpoint.shifted)
    const now = store.keyspace.operation.now - (clock?.by ?? 0)
    const passed = keys.filter((key) => this.hasPassed(earlier, key, now)).length
    const weigh = (sum: number, key: Block): number =>
      sum + weightOf(earlier, watched.dbOf(key), watched.nameOf(key).view())
    if (!clock && keys.length <= MOST_KEYS_BY_COMMANDS && keys.reduce(weigh, 0) <= LARGE_ACTION_BYTES) {
      this.transact(keys.flatMap((key) => this.restoring(earlier, key)).concat(this.libraryCommands()))
      return passed
    }
    this.transact(this.libraryCommands())
    reversal.touchWatched(keys)
    await transplant(store, earlier, watched, keys, clock).catch((error: unknown) => {
      if (!(error instanceof TimeError && error.reason === 'unsaved')) throw error
      this.unsaved = error
    })
    return passed
  }

  /** With its part of the tables that find it. */
  private bytesOf({ databases, space }: Keyspace, key: Block): number {
    const { table, size } = databases[this.watched.dbOf(key)]!
    const cell = table.cells.find(this.watched.nameOf(key))
    return cell === NO_BLOCK ? 0 : valueAt(space, cell).memoryBytes + table.indexBytes / size
  }

  private hasPassed({ databases, space }: Keyspace, key: Block, now: number): boolean {
    const { cells, deadlines, memberDeadlines } = databases[this.watched.dbOf(key)]!.table
    if (Math.min(deadlines.earliestTime, memberDeadlines.earliestTime) > now) return false
    const cell = cells.find(this.watched.nameOf(key))
    return (
      cell !== NO_BLOCK && Math.min(deadlines.timeOf(cell), valueAt(space, cell).earliestMemberExpiry) <= now
    )
  }

  private restoring(earlier: Keyspace, key: Block): Commands {
    const [db, name] = [this.watched.dbOf(key), this.watched.nameOf(key).copy()]
    const database = earlier.databases[db]!
    const kept = database.has(name) && payloadOf(database, name)
    return [
      ['SELECT', db],
      kept
        ? ['RESTORE', name.view(), kept.expiry ?? 0, kept.payload.view(), 'REPLACE', 'ABSTTL']
        : ['DEL', name.view()],
    ]
  }

  private haveLibrariesChanged(): boolean {
    if (!this.action.libraries) return false
    const { after } = this.action.libraries
    const { sources } = this.store.keyspace.libraries
    return sources.length !== after.length || sources.some((source) => !after.includes(source))
  }

  /** Libraries that the action left alone stay as they are now. */
  private libraryCommands(): Commands {
    if (!this.action.libraries) return []
    const { before, after } = this.action.libraries
    const { sources } = this.store.keyspace.libraries
    const staying = sources.filter((source) => before.includes(source) || !after.includes(source))
    const returning = before.filter((source) => !after.includes(source))
    return [
      ['FUNCTION', 'RESTORE', dumpLibraries(staying).view(), 'FLUSH'],
      ['FUNCTION', 'RESTORE', dumpLibraries(returning).view(), 'REPLACE'],
    ]
  }

  private transact(commands: Commands): void {
    if (commands.length === 0) return
    const client = new LocalClient(this.store)
    try {
      for (const words of [['MULTI'], ...commands, ['EXEC']]) {
        const reply = client.call(words)
        const failure = ('items' in reply ? reply.items : [reply]).find(({ type }) => type === 'error')
        if (failure?.type === 'error') throw new TakingBackRefused(failure.text)
      }
    } finally {
      client.close()
    }
  }
}

function countPassed(
  { operation: { now }, space }: Keyspace,
  changes: KeyEdit[],
  commands: Commands,
): number {
  const passed = new Set<string>()
  for (const [name, key, second, third] of commands) {
    const expiry = name === 'PEXPIREAT' ? second : name === 'HSETEX' ? third : Infinity
    if (Number(expiry) <= now) passed.add((key as Buffer).toString('latin1'))
  }
  for (const change of changes) {
    if (change.before?.type !== 'hash') continue
    const kept = change.steps.find(({ kind }) => kind === 'whole')?.before
    const hash = kept && openKept(space, 'hash', kept.head)
    if (hash && hash.earliestMemberExpiry <= now) passed.add(change.key.head.toString())
    if (hash) destroyValue(hash)
  }
  return passed.size
}
