import type { Bytes } from '../base/bytes'
import type { Random } from '../base/random'
import { NO_BLOCK, type Block, type Heap } from '../memory/heap'
import { DeadlineQueue } from './deadline-queue'
import { NEVER, type FieldEntry, type Fields, type FieldVisitor } from './fields'
import { HashTable } from './hash-table'
import { Records } from './records'

// A record's name is the field, and its tail is the value.
const VALUE_LENGTH_WORD = 1
const DEADLINE_WORD = 2
const HEADER_WORDS = 3

/** The fields of a large hash: one block each, found through a hash table. */
export class FieldTable implements Fields {
  readonly table: HashTable
  private readonly records: Records
  private readonly deadlines: DeadlineQueue
  private recordBytes = 0

  constructor(private readonly heap: Heap) {
    this.records = new Records(heap, HEADER_WORDS)
    this.table = new HashTable(this.records)
    this.deadlines = new DeadlineQueue(heap, DEADLINE_WORD)
  }

  get size(): number {
    return this.table.size
  }

  get byteSize(): number {
    return this.recordBytes + this.table.byteSize + this.deadlines.byteSize
  }

  get earliestExpiry(): number {
    return this.deadlines.earliestTime
  }

  get(field: Bytes): Bytes | undefined {
    const record = this.table.find(field)
    return record === NO_BLOCK ? undefined : this.valueIn(record)
  }

  expiryOf(field: Bytes): number | undefined {
    const record = this.table.find(field)
    return record === NO_BLOCK ? undefined : this.deadlines.timeOf(record)
  }

  set(field: Bytes, value: Bytes, keepExpiry: boolean, visit?: FieldVisitor): boolean {
    const { table, records } = this
    const previous = table.find(field)
    if (previous !== NO_BLOCK) visit?.(field, this.valueIn(previous), this.deadlines.timeOf(previous))
    let record = previous
    if (previous === NO_BLOCK) table.add((record = this.create(field, value)), field)
    else if (!records.suitsTail(previous, value.length)) {
      table.replace((record = this.create(field, value)), field)
      this.deadlines.transfer(previous, record)
      this.destroy(previous)
    }
    this.heap.setWord(record, VALUE_LENGTH_WORD, value.length)
    records.setTail(record, value)
    if (!keepExpiry) this.deadlines.delete(record)
    return previous === NO_BLOCK
  }

  setExpiry(field: Bytes, expiry: number): void {
    const record = this.table.find(field)
    if (expiry === NEVER) this.deadlines.delete(record)
    else this.deadlines.set(record, expiry)
  }

  delete(field: Bytes): boolean {
    const record = this.table.remove(field)
    if (record !== NO_BLOCK) this.destroy(record)
    return record !== NO_BLOCK
  }

  expire(now: number, limit: number, visit: FieldVisitor): Bytes[] {
    const { deadlines } = this
    const expired: Bytes[] = []
    while (expired.length < limit && deadlines.earliestTime < now) {
      const field = this.records.name(deadlines.earliestRecord).copy()
      visit(field, this.valueIn(deadlines.earliestRecord), deadlines.earliestTime)
      this.delete(field)
      expired.push(field)
    }
    return expired
  }

  forEach(visit: FieldVisitor): void {
    this.table.forEach(this.recordVisitor(visit))
  }

  scan(cursor: number, count: number, visit: FieldVisitor): number {
    return this.table.scan(cursor, count, this.recordVisitor(visit))
  }

  random(random: Random): FieldEntry {
    const record = this.table.random(random)
    return [this.records.name(record), this.valueIn(record)]
  }

  release(): void {
    this.table.forEach((record) => this.heap.free(record))
    this.table.release()
    this.deadlines.release()
  }

  recordVisitor(visit: FieldVisitor): (record: Block) => void {
    return (record) => visit(this.records.name(record), this.valueIn(record), this.deadlines.timeOf(record))
  }

  private valueIn(record: Block): Bytes {
    return this.records.tail(record, this.heap.word(record, VALUE_LENGTH_WORD))
  }

  private create(field: Bytes, value: Bytes): Block {
    const record = this.records.create(field, value.length)
    this.recordBytes += this.heap.capacity(record)
    return record
  }

  private destroy(record: Block): void {
    this.deadlines.delete(record)
    this.recordBytes -= this.heap.capacity(record)
    this.heap.free(record)
  }
}
