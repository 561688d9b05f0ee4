import type { Bytes } from '../base/bytes'
import { contained } from '../base/contained'
import type { Dispose } from '../base/dispose'
import { hashBytes } from '../structures/hash-function'
import type { TypeName } from '../values/cell'
import type { Value } from '../values/value'
import type { Operation } from './operation'
import type { DatabaseWork } from './recorder'

export interface KeyChange {
  db: number
  /** Good only during the call. */
  key: Bytes
  effect: 'created' | 'updated' | 'removed'
  /** What was done, by the name of Redis's keyspace notification: `hset`, `expired`, `rename_to`. */
  event: string
  /** Of the value that the key has now, or had until it was removed. */
  type: TypeName
  /** The type that the key had, when a whole new value took the place of another. */
  overwrote: TypeName | undefined
  /** See `Modification`. */
  incidental: boolean
}

/** Listeners are called in the middle of a command. They may look at the store, but not write to it. */
export interface WriteListener {
  /** Spares `keyChanged` the keys of other names, in any database. */
  readonly onlyKey?: Bytes
  /** The key may be about to change: the last chance to see it as it is. */
  beforeKeyChange?(db: number, key: Bytes): void
  /** Whether `beforeKeyChange` would take long for this key. If so, it does that work in slices, and then calls `ready`. */
  defersChange?(db: number, key: Bytes, ready: () => void): boolean
  keyChanged?(change: KeyChange): void
  /** Comes before the change to the key itself is reported. */
  membersExpired?(db: number, key: Bytes, members: readonly Bytes[]): void
  /** A flush, a swap or an import: any key may change, and none is reported on its own. */
  beforeDatabaseChange?(db: number): void
  databaseChanged?(db: number): void
}

/** Whether the store dropped something by itself, through expiry or eviction. */
export function isLapse(event: string): boolean {
  return event === 'expired' || event === 'hexpired' || event === 'evicted'
}

const REPLACING: DatabaseWork = { kind: 'replace' }

/** Every change to a key passes here, and whatever has to know of changes listens here. */
export class WriteGate {
  /** Changes since the start. */
  changeCount = 0
  /** Commands that have changed data. As in Redis, expiry, eviction and redelivery are left out. */
  writeCount = 0
  private lastCountedOperation = -1
  /** What is being reported is the work of members that have expired, and of no command. */
  isExpiringMembers = false
  /** What is being done, while a change to whole databases is reported. */
  databaseWork: DatabaseWork = REPLACING
  /** Hears of a bug in a listener that is told of a change already made. The other listeners must still be told. */
  reportBug: (error: unknown) => void = console.error
  /** Whether `defersChange` is worth asking. */
  mayDefer = false
  /** Replaced, never edited, so that a listener can leave while it is being called. */
  private listeners: readonly WriteListener[] = []
  private broadListeners: readonly WriteListener[] = []
  /** The store has just worked out a written key's hash, so that is quicker to compare than its name. */
  private narrowListeners: readonly { hash: number; listener: WriteListener }[] = []
  /** Those with `beforeKeyChange`, which few have. */
  private earlyListeners: readonly WriteListener[] = []

  constructor(private readonly operation: Operation) {}

  subscribe(listener: WriteListener): Dispose {
    this.setListeners([...this.listeners, listener])
    return () => this.setListeners(this.listeners.filter((other) => other !== listener))
  }

  /** For a change that can wait. */
  defersChange(db: number, key: Bytes, ready: () => void): boolean {
    for (const listener of this.earlyListeners) if (listener.defersChange?.(db, key, ready)) return true
    return false
  }

  beforeKeyChange(db: number, key: Bytes): void {
    for (const listener of this.earlyListeners) listener.beforeKeyChange!(db, key)
  }

  keyChanged(
    db: number,
    key: Bytes,
    effect: KeyChange['effect'],
    event: string,
    value: Value,
    overwrote?: TypeName,
  ): void {
    this.changeCount++
    if (value.modification !== 'redelivery' && !isLapse(event)) this.countWrite()
    if (this.listeners.length === 0) return
    const incidental =
      effect === 'updated' && (value.modification === 'incidental' || value.modification === 'redelivery')
    const change = { db, key, effect, event, type: value.type, overwrote, incidental }
    for (const listener of this.broadListeners) this.tell(listener, change)
    for (const { hash, listener } of this.narrowListeners)
      if (hash === hashBytes(key) && key.equals(listener.onlyKey!)) this.tell(listener, change)
  }

  expireMembers(db: number, key: Bytes, members: readonly Bytes[], report: () => void): void {
    const { isExpiringMembers } = this
    for (const listener of this.listeners)
      contained(() => listener.membersExpired?.(db, key, members), this.reportBug)()
    this.isExpiringMembers = true
    report()
    this.isExpiringMembers = isExpiringMembers
  }

  changeDatabases(dbs: number[], change: () => void, work = REPLACING): void {
    this.databaseWork = work
    for (const db of dbs) for (const listener of this.listeners) listener.beforeDatabaseChange?.(db)
    this.operation.recorder?.changingDatabases(dbs, work)
    change()
    this.changeCount++
    this.countWrite()
    for (const db of dbs)
      for (const listener of this.listeners) contained(() => listener.databaseChanged?.(db), this.reportBug)()
  }

  private tell(listener: WriteListener, change: KeyChange): void {
    try {
      listener.keyChanged?.(change)
    } catch (error) {
      this.reportBug(error)
    }
  }

  private setListeners(listeners: readonly WriteListener[]): void {
    this.listeners = listeners
    this.broadListeners = listeners.filter((listener) => listener.keyChanged && !listener.onlyKey)
    this.narrowListeners = listeners.flatMap((listener) =>
      listener.onlyKey ? { hash: hashBytes(listener.onlyKey), listener } : [],
    )
    this.earlyListeners = listeners.filter((listener) => listener.beforeKeyChange !== undefined)
    this.mayDefer = listeners.some((listener) => listener.defersChange !== undefined)
  }

  private countWrite(): void {
    if (this.lastCountedOperation !== this.operation.serial) this.writeCount++
    this.lastCountedOperation = this.operation.serial
  }
}
