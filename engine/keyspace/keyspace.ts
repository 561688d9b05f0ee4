import type { ValueSpace } from '../values/value-space'
import { AccessTracker } from './access-tracker'
import { Database, KeyspaceCounters, type DatabaseSurroundings } from './database'
import { Hold } from './hold'
import { InertShelf, type LibraryShelf } from './library-shelf'
import { Operation } from './operation'
import { timeBy, type StoreClock } from './store-clock'
import { WriteGate } from './write-gate'

export const DATABASE_COUNT = 16

/** About a millisecond's work each. */
const EXPIRIES_PER_SLICE = 2000
const HOMES_PER_SLICE = 32_768

/** Why the store is changing, where it is between commands and does not act by itself. */
export interface Cause {
  /** `undo` restores an automatic checkpoint. `clock` may expire keys, and `clock-reset` moves all expiries. */
  action: 'restore' | 'undo' | 'clock' | 'clock-reset'
  /** The name of the one that is restored. */
  checkpoint?: string
  /** Undefined for the window, or the program that holds the store. */
  client?: { id: number; name: string; address: string }
}

/** All the databases of a store. */
export class Keyspace implements DatabaseSurroundings {
  readonly gate: WriteGate
  readonly counters = new KeyspaceCounters()
  readonly hold = new Hold()
  libraries: LibraryShelf = new InertShelf()
  keepsExpired = false
  /** For the write gate's listeners. */
  cause: Cause | undefined = undefined
  /** The parts of the heap that hold files which wait to be imported. */
  readonly staged = new Set<{ readonly bytes: number }>()
  readonly operation: Operation
  readonly access: AccessTracker
  readonly databases: readonly Database[]
  onMiss: DatabaseSurroundings['onMiss'] = undefined

  constructor(
    readonly space: ValueSpace,
    readonly clock: StoreClock,
  ) {
    this.operation = new Operation(space)
    this.gate = new WriteGate(this.operation)
    this.access = new AccessTracker(space, this.operation)
    this.databases = Array.from({ length: DATABASE_COUNT }, (_, index) => new Database(index, this))
    this.readClock()
  }

  get size(): number {
    return this.databases.reduce((total, db) => total + db.size, 0)
  }

  /** What counts against `maxmemory`: no key is evicted for a file that may never be imported. */
  get usedBytes(): number {
    let bytes = this.space.heap.allocatedBytes
    for (const share of this.staged) bytes -= share.bytes
    return Math.max(bytes, 0)
  }

  /** Time moves only here, between operations. */
  readClock(): void {
    if (this.hold.isHeld) return
    const { operation, clock } = this
    operation.realNow = clock.real.now()
    operation.now = timeBy(clock.setting, operation.realNow)
    operation.steadyNow = operation.now + clock.setBack
  }

  swap(a: Database, b: Database): void {
    this.gate.changeDatabases(
      [a.index, b.index],
      () => {
        ;[a.table, b.table] = [b.table, a.table]
      },
      { kind: 'swap' },
    )
  }

  flush(): void {
    for (const db of this.databases) db.flush()
  }

  /** An empty keyspace in the same memory, which nobody watches: fill it, then `absorb` or `flush` it. */
  createStaging(): Keyspace {
    const staging = new Keyspace(this.space, this.clock)
    staging.access.tracks = this.access.tracks
    return staging
  }

  /** Moves all keys of `staging` here in one step, and returns how many existing keys they overwrote. */
  absorb(staging: Keyspace): number {
    let overwritten = 0
    for (const source of staging.databases.filter((db) => db.size > 0)) {
      const target = this.databases[source.index]!
      this.gate.changeDatabases(
        [target.index],
        () => {
          if (target.size === 0) [target.table, source.table] = [source.table, target.table]
          else overwritten += target.table.absorb(source.table)
        },
        { kind: 'import', source: source.table },
      )
    }
    return overwritten
  }

  /** One slice of active expiry. Returns whether more is due. */
  expireDue(): boolean {
    if (this.keepsExpired) return false
    return this.databases.reduce((budget, db) => db.expireDue(budget), EXPIRIES_PER_SLICE) <= 0
  }

  continueResizes(): void {
    for (const db of this.databases) db.table.cells.continueResize(HOMES_PER_SLICE)
  }
}
