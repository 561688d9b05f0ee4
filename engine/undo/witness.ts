import type { Bytes } from '../base/bytes'
import type { KeyTable } from '../keyspace/key-table'
import { isLapse, type KeyChange, type WriteListener } from '../keyspace/write-gate'
import { NO_BLOCK, type Block } from '../memory/heap'
import { InnerClient } from '../server/inner-client'
import type { Session } from '../server/session'
import type { Store } from '../server/store'
import { valueAt } from '../values/value-types'
import type { Reach } from './reach'
import type { RecordedAction } from './recorded-action'
import { WatchedKeys } from './watched-keys'

/** An action that is under way. */
export interface Recording {
  readonly action: RecordedAction
  readonly reach: Reach
  /** Keys that others have written since its checkpoint, and that it may yet touch. */
  readonly bystanders: Block[]
}

/** Listens at the write gate, and tells an action's own writes from everyone else's. */
export class Witness implements WriteListener {
  readonly watched = new WatchedKeys()
  /** Of the latest action to begin. */
  serial = 0
  readonly actions = new Set<RecordedAction>()
  /** Whatever the window writes belongs to this one. */
  current: Recording | undefined = undefined
  /** But for a console's blocking commands, which run beside it and are known by their words. */
  readonly waiting: Recording[] = []

  constructor(private readonly store: Store) {}

  /** The action that is writing right now. Undefined for an app. */
  get author(): Recording | undefined {
    if (!this.current && this.waiting.length === 0) return undefined
    const { dispatcher, scripting, keyspace, clients } = this.store
    const running = scripting.running?.caller ?? dispatcher.running
    if (running) return this.recordingOf(running)
    const asker = keyspace.cause?.client
    return asker ? this.recordingOf(clients.get(asker.id)) : this.current
  }

  beforeKeyChange(db: number, key: Bytes): void {
    const { databases, operation, space, clock } = this.store.keyspace
    const { cells, deadlines } = databases[db]!.table
    if (deadlines.earliestTime >= operation.now) return
    const entry = this.watched.find(db, key)
    const cell = entry === NO_BLOCK ? NO_BLOCK : cells.find(key)
    if (cell === NO_BLOCK || deadlines.timeOf(cell) >= operation.now) return
    for (const action of this.actions)
      action.keepIfItsDoing(entry, valueAt(space, cell), deadlines.exactTimeOf(cell)!, clock.shifted)
  }

  keyChanged({ db, key, event }: KeyChange): void {
    const { watched, serial, current } = this
    if (isLapse(event) || this.store.keyspace.gate.isExpiringMembers) {
      if (event === 'evicted') return
      // Only a jump has a checkpoint to bring the key back from.
      if (current?.reach.movesClock && current.reach.isLarge) current.action.touch(db, key)
      return watched.stamp(watched.find(db, key), 'lapsedAt', serial)
    }
    const { author } = this
    if (author) return author.action.touch(db, key)
    let entry = watched.find(db, key)
    if (watched.stampOf(entry, 'changedAt') === serial) return
    if (current?.reach.isLarge) current.bystanders.push((entry = watched.hold(watched.findOrAdd(db, key))))
    watched.stamp(entry, 'changedAt', serial)
  }

  beforeDatabaseChange(db: number): void {
    const { gate, databases } = this.store.keyspace
    if (this.keepsEveryKey) return
    if (!this.author) this.watched.databaseChangedAt[db] = this.serial
    else
      this.touchAll(db, gate.databaseWork.kind === 'import' ? gate.databaseWork.source : databases[db]!.table)
  }

  databaseChanged(db: number): void {
    const { gate, databases } = this.store.keyspace
    if (!this.keepsEveryKey && gate.databaseWork.kind !== 'import') this.touchAll(db, databases[db]!.table)
  }

  /** Kept times follow a reset of the clock. Taking back a stopped script reloads all keys, and changes only its own. */
  private get keepsEveryKey(): boolean {
    const { keyspace, scripting, dispatcher } = this.store
    return keyspace.cause?.action === 'clock-reset' || (!!scripting.running && !dispatcher.running)
  }

  private touchAll(db: number, { cells }: KeyTable): void {
    const { author } = this
    const { cause, space } = this.store.keyspace
    // An undo names its keys itself.
    if (!author || cause?.action === 'undo') return
    cells.forEach((cell) => author.action.touch(db, space.cells.name(cell)))
  }

  private recordingOf(session: Session | undefined): Recording | undefined {
    if (session?.isUnseen) return this.current
    if (!(session?.transport instanceof InnerClient)) return undefined
    const { args } = session
    const isRunning = ({ reach: { blockingWords: words } }: Recording): boolean =>
      words?.length === args.length && words.every((word, at) => word.equals(args.at(at)))
    return this.waiting.find(isRunning) ?? this.current
  }
}
