import type { Bytes } from '../../base/bytes'
import type { Dispose } from '../../base/dispose'
import type { Keyspace } from '../../keyspace/keyspace'
import { NO_BLOCK, type Block } from '../../memory/heap'
import { isModuleType, OpaqueValue } from '../../values/opaque'
import type { Value } from '../../values/value'
import { valueAt } from '../../values/value-types'
import { Version } from '../format'
import { knows, type Target } from '../targets'
import { finish, NOTHING_LEFT, STEP_BYTES, type Progress, type Work } from '../work'
import { AwaitedKeys } from './awaited-keys'
import { hasTypeOf } from './opaque'
import { crossingLead } from '../crossings'
import { Output } from './output'
import { rdbRecords, writeProperty, type RecordFormat, type TextFormat } from './record-format'
import { GROUPS_PER_STEP, Sweep } from '../sweep'

const LARGEST_WHOLE = STEP_BYTES / 4
/** A millisecond's work or two. */
const LARGEST_RESCUED = 256 * 1024

/** `key` and `value` are good only during the call, which must not change the store. */
export type KeyVisitor<Result = void> = (db: number, key: Bytes, value: Value) => Result

export interface WriterOptions {
  /** In place of RDB. */
  text?: TextFormat
  /** The server to write for. */
  target?: Target
  /** Which keys to write. Without it that is all of them, and the function libraries too. */
  selects?: KeyVisitor<boolean>
  /** Writes keys whose time has passed too. */
  keepExpired?: boolean
  /** Passes over the keys that a server loads only with a module. */
  omitsModules?: boolean
  /**
   * What the store's clock reads at the start, for a file that is to keep its times by that clock.
   * Any other gets real times, so that it loads elsewhere with the time to live that is left.
   */
  storeTime?: number
  /** Of an RDB file. */
  firstProperty?: [name: string, value: Bytes]
}

export function isChosen(
  { selects, omitsModules }: WriterOptions,
  db: number,
  key: Bytes,
  value: Value,
): boolean {
  if (omitsModules && value instanceof OpaqueValue && isModuleType(value.typeName)) return false
  return selects?.(db, key, value) ?? true
}

interface LargeKey {
  readonly db: number
  readonly cell: Block
  readonly work: Work
}

/**
 * Turns a keyspace into records, a step at a time, as it was when the writer was made. A key that is about
 * to change before its turn is written at once, which the format allows: records may come in any order. A
 * change to a large one is asked to wait, while that is written in slices.
 */
export class SnapshotWriter {
  keys = 0
  private keysPassed = 0
  private readonly keysAtStart: number
  private readonly startedAt: number
  private readonly format: RecordFormat
  /** Of the databases that have not been written to their end. */
  private readonly sweeps = new Map<number, Sweep>()
  /** Whole records. They wait here while a large key is half written. */
  private readonly whole: Output
  private databaseOfWhole: number | undefined = undefined
  private readonly piecemeal: Output
  /** The cells, with their databases, of keys that were swept but are too large for one step. */
  private readonly waiting = new Map<Block, number>()
  private underWay: LargeKey | undefined = undefined
  private readonly awaited = new AwaitedKeys(() => this.aside(() => this.step()))
  /** From work that `step`'s caller did not ask for. A record may be half written. */
  private failure: Error | undefined = undefined
  private readonly unsubscribe: Dispose

  constructor(
    readonly keyspace: Keyspace,
    private readonly options: WriterOptions = {},
    private readonly onKey?: KeyVisitor,
  ) {
    this.format = options.text ?? rdbRecords
    const { clock } = keyspace
    this.startedAt = options.storeTime ?? clock.now()
    const timeShift = options.storeTime === undefined ? -crossingLead(clock) : 0
    this.whole = new Output(options.target, timeShift)
    this.piecemeal = new Output(options.target, timeShift)
    this.keysAtStart = keyspace.size
    const hasLibraries = !options.selects && knows(options.target, Version.redis70)
    if (options.firstProperty) writeProperty(this.piecemeal, ...options.firstProperty)
    this.format.start(
      this.piecemeal,
      this.startedAt + timeShift,
      hasLibraries ? keyspace.libraries.sources : [],
    )
    for (const { index: db, size, table } of keyspace.databases.filter(({ size }) => size > 0)) {
      this.sweeps.set(db, new Sweep(table.cells))
      if (!options.selects) this.format.announceDatabase?.(this.piecemeal, db, size, table.deadlines.size)
    }
    this.unsubscribe = keyspace.gate.subscribe({
      beforeKeyChange: (db, key) => this.aside(() => this.rescueKey(db, key)),
      beforeDatabaseChange: (db) => this.aside(() => this.rescueDatabase(db)),
      defersChange: (db, key, ready) => this.defersChange(db, key, ready),
    })
  }

  get version(): number {
    return Math.max(this.whole.version, this.piecemeal.version)
  }

  get progress(): Progress {
    return { fraction: this.keysPassed / Math.max(this.keysAtStart, 1), keys: this.keys }
  }

  /** Bytes that `take` would return. */
  get readyBytes(): number {
    return this.piecemeal.length + (this.underWay ? 0 : this.whole.length)
  }

  /** Returns false once there is nothing left to write. */
  step(): boolean {
    if (this.failure) throw this.failure
    if (this.underWay) {
      if (!this.underWay.work.next().done) return true
      this.awaited.release(this.underWay.cell)
      this.underWay = undefined
      return true
    }
    if (this.waiting.size > 0) {
      const cell = this.awaited.first ?? this.waiting.keys().next().value!
      const db = this.waiting.get(cell)!
      this.waiting.delete(cell)
      this.underWay = { db, cell, work: this.writeLarge(db, cell) }
      return true
    }
    for (const [db, sweep] of this.sweeps) {
      this.sweepOn(db, sweep)
      return true
    }
    return false
  }

  /** The next bytes of the file. */
  take(): Bytes[] {
    if (this.underWay) return this.piecemeal.take()
    this.databaseOfWhole = undefined
    return [...this.piecemeal.take(), ...this.whole.take()]
  }

  /** Must be called, however the writing ends. */
  close(): void {
    this.unsubscribe()
    this.awaited.releaseAll()
  }

  /** If this work fails, so does the snapshot, and not the command that it was done for. */
  private aside(work: () => void): void {
    try {
      work()
    } catch (error) {
      this.failure ??= error as Error
      this.close()
    }
  }

  private defersChange(db: number, key: Bytes, ready: () => void): boolean {
    const { databases, space } = this.keyspace
    const cell = databases[db]!.table.cells.find(key)
    if (cell === NO_BLOCK || valueAt(space, cell).payloadBytes <= LARGEST_RESCUED) return false
    this.aside(() => this.claim(db, key))
    if (this.failure || (this.underWay?.cell !== cell && !this.waiting.has(cell))) return false
    this.awaited.add(cell, ready)
    return true
  }

  private claim(db: number, key: Bytes): void {
    const cells = this.sweeps.get(db)?.claim(key)
    if (cells) this.writeSmall(db, cells)
  }

  private sweepOn(db: number, sweep: Sweep): void {
    this.writeSmall(db, sweep.advance(GROUPS_PER_STEP))
    if (sweep.isOver) this.sweeps.delete(db)
  }

  /** Leaves the large ones waiting. */
  private writeSmall(db: number, cells: Block[]): void {
    for (const cell of cells) {
      const value = valueAt(this.keyspace.space, cell)
      if (value.payloadBytes > LARGEST_WHOLE) this.waiting.set(cell, db)
      else this.writeWhole(db, value)
    }
  }

  private rescueKey(db: number, key: Bytes): void {
    this.claim(db, key)
    if (this.underWay || this.waiting.size > 0)
      this.rescueLarge(db, this.keyspace.databases[db]!.table.cells.find(key))
  }

  private rescueDatabase(db: number): void {
    for (const sweep = this.sweeps.get(db); sweep && !sweep.isOver;) this.sweepOn(db, sweep)
    if (this.underWay?.db === db) this.rescueLarge(db, this.underWay.cell)
    for (const [cell, home] of this.waiting) if (home === db) this.rescueLarge(db, cell)
  }

  private rescueLarge(db: number, cell: Block): void {
    if (this.underWay?.cell === cell) {
      finish(this.underWay.work)
      this.underWay = undefined
    } else if (this.waiting.delete(cell)) this.writeWhole(db, valueAt(this.keyspace.space, cell))
    this.awaited.release(cell)
  }

  private writeWhole(db: number, value: Value): void {
    if (this.databaseOfWhole !== db) this.format.selectDatabase?.(this.whole, (this.databaseOfWhole = db))
    const work = this.startRecord(this.whole, db, value)
    if (work !== NOTHING_LEFT) finish(work)
  }

  private *writeLarge(db: number, cell: Block): Work {
    this.format.selectDatabase?.(this.piecemeal, db)
    yield* this.startRecord(this.piecemeal, db, valueAt(this.keyspace.space, cell))
  }

  /** Writes nothing for a key that had expired, is not selected, or has a type that the target lacks. */
  private startRecord(output: Output, db: number, value: Value): Work {
    const { space, databases } = this.keyspace
    const key = space.cells.name(value.cell)
    const expiry = databases[db]!.table.deadlines.exactTimeOf(value.cell)
    this.keysPassed++
    const keepsExpired = this.options.keepExpired ?? this.keyspace.keepsExpired
    if (expiry !== undefined && expiry < this.startedAt && !keepsExpired) return NOTHING_LEFT
    if (!isChosen(this.options, db, key, value)) return NOTHING_LEFT
    this.onKey?.(db, key, value)
    if (!hasTypeOf(this.options.target, value)) return NOTHING_LEFT
    this.keys++
    return this.format.writeKey(output, {
      db,
      key,
      value,
      expiry: expiry === undefined ? expiry : output.deadline(expiry),
    })
  }
}
