import type { Bytes } from '../../base/bytes'
import type { Dispose } from '../../base/dispose'
import type { KeyTable } from '../../keyspace/key-table'
import type { Keyspace } from '../../keyspace/keyspace'
import { Heap, NO_BLOCK, type Block } from '../../memory/heap'
import { HashTable } from '../../structures/hash-table'
import { Records } from '../../structures/records'
import { isModuleType, OpaqueValue } from '../../values/opaque'
import type { Value } from '../../values/value'
import { valueAt } from '../../values/value-types'
import { Version } from '../format'
import { knows, type Target } from '../targets'
import { finish, STEP_BYTES, type Progress, type Work } from '../work'
import { hasTypeOf } from './opaque'
import { crossingLead } from '../crossings'
import { Output } from './output'
import { rdbRecords, writeProperty, type RecordFormat, type TextFormat } from './record-format'

const KEYS_PER_STEP = 32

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

/** A database that has not been written to its end. */
interface Remainder {
  readonly db: number
  readonly table: KeyTable
  cursor: number
  /** Names ahead of the cursor that it must pass over: written early, or made since the start. */
  readonly settled: HashTable
}

interface LargeKey {
  readonly db: number
  readonly cell: Block
}

/**
 * Turns a keyspace into records, a step at a time, as it was when the writer was made. A key that is about
 * to change before its turn is written at once, which the format allows: records may come in any order.
 */
export class SnapshotWriter {
  keys = 0
  private keysPassed = 0
  private readonly keysAtStart: number
  private readonly startedAt: number
  private readonly format: RecordFormat
  private readonly remainders = new Map<number, Remainder>()
  /** Whole records. They wait here while a large key is half written. */
  private readonly whole: Output
  private databaseOfWhole: number | undefined = undefined
  private readonly piecemeal: Output
  /** Behind the cursor, but too large for one step. */
  private waiting: LargeKey[] = []
  private underWay: (LargeKey & { work: Work }) | undefined = undefined
  /** Must be called, however the writing ends. */
  readonly close: Dispose

  constructor(
    private readonly keyspace: Keyspace,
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
    // In a heap of their own, the names go with the writer and never count as the store's memory.
    const names = new Records(new Heap(), 1)
    for (const { index: db, table } of keyspace.databases.filter(({ size }) => size > 0))
      this.remainders.set(db, { db, table, cursor: 0, settled: new HashTable(names) })
    const hasLibraries = !options.selects && knows(options.target, Version.redis70)
    if (options.firstProperty) writeProperty(this.piecemeal, ...options.firstProperty)
    this.format.start(
      this.piecemeal,
      this.startedAt + timeShift,
      hasLibraries ? keyspace.libraries.sources : [],
    )
    this.close = keyspace.gate.subscribe({
      beforeKeyChange: (db, key) => this.rescueKey(db, key),
      beforeDatabaseChange: (db) => this.rescueDatabase(db),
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
    if (this.underWay) {
      if (this.underWay.work.next().done) this.underWay = undefined
      return true
    }
    const large = this.waiting.pop()
    if (large) {
      this.underWay = { ...large, work: this.writeLarge(large) }
      return true
    }
    const [remainder] = this.remainders.values()
    if (remainder) this.scan(remainder, KEYS_PER_STEP)
    return remainder !== undefined
  }

  /** The next bytes of the file. */
  take(): Bytes[] {
    if (this.underWay) return this.piecemeal.take()
    this.databaseOfWhole = undefined
    return [...this.piecemeal.take(), ...this.whole.take()]
  }

  private scan(remainder: Remainder, count: number): void {
    const { db, table, settled } = remainder
    const { space } = this.keyspace
    remainder.cursor = table.cells.scan(remainder.cursor, count, (cell) => {
      if (settled.size > 0 && settled.find(space.cells.name(cell)) !== NO_BLOCK) return
      if (valueAt(space, cell).memoryBytes > STEP_BYTES / 4) this.waiting.push({ db, cell })
      else this.writeWhole(db, cell)
    })
    if (remainder.cursor === 0) this.remainders.delete(db)
  }

  private rescueKey(db: number, key: Bytes): void {
    const remainder = this.remainders.get(db)
    if (!remainder || remainder.table.cells.isBehindCursor(key, remainder.cursor)) {
      if (!this.underWay && this.waiting.length === 0) return
      const { cells } = this.keyspace.space
      return this.rescueLarge((large) => large.db === db && cells.isNamed(large.cell, key))
    }
    const { table, settled } = remainder
    if (settled.find(key) !== NO_BLOCK) return
    settled.add(settled.records.create(key), key)
    const cell = table.cells.find(key)
    if (cell !== NO_BLOCK) this.writeWhole(db, cell)
  }

  private rescueDatabase(db: number): void {
    const remainder = this.remainders.get(db)
    if (remainder) this.scan(remainder, Infinity)
    this.rescueLarge((large) => large.db === db)
  }

  private rescueLarge(isAtRisk: (large: LargeKey) => boolean): void {
    if (this.underWay && isAtRisk(this.underWay)) {
      finish(this.underWay.work)
      this.underWay = undefined
    }
    if (!this.waiting.some(isAtRisk)) return
    for (const { db, cell } of this.waiting.filter(isAtRisk)) this.writeWhole(db, cell)
    this.waiting = this.waiting.filter((large) => !isAtRisk(large))
  }

  private writeWhole(db: number, cell: Block): void {
    if (this.databaseOfWhole !== db) this.format.selectDatabase?.(this.whole, (this.databaseOfWhole = db))
    const work = this.startRecord(this.whole, db, cell)
    if (work) finish(work)
  }

  private *writeLarge({ db, cell }: LargeKey): Work {
    this.format.selectDatabase?.(this.piecemeal, db)
    yield* this.startRecord(this.piecemeal, db, cell) ?? []
  }

  /** Undefined for a key that had expired, is not selected, or has a type that the target lacks. */
  private startRecord(output: Output, db: number, cell: Block): Work | undefined {
    const { space, databases } = this.keyspace
    const [key, value] = [space.cells.name(cell), valueAt(space, cell)]
    const expiry = databases[db]!.table.deadlines.exactTimeOf(cell)
    this.keysPassed++
    const keepsExpired = this.options.keepExpired ?? this.keyspace.keepsExpired
    if (expiry !== undefined && expiry < this.startedAt && !keepsExpired) return undefined
    if (!isChosen(this.options, db, key, value)) return undefined
    this.onKey?.(db, key, value)
    if (!hasTypeOf(this.options.target, value)) return undefined
    this.keys++
    return this.format.writeKey(output, {
      db,
      key,
      value,
      expiry: expiry === undefined ? expiry : output.deadline(expiry),
    })
  }
}
