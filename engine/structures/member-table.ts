import type { Bytes } from '../base/bytes'
import { NO_BLOCK, type Heap } from '../memory/heap'
import { HashTable } from './hash-table'
import { Records } from './records'

/** A hash table of bare names, which owns its records. */
export class MemberTable {
  readonly table: HashTable
  private recordBytes = 0

  constructor(private readonly heap: Heap) {
    this.table = new HashTable(new Records(heap, 1))
  }

  get byteSize(): number {
    return this.table.byteSize + this.recordBytes
  }

  add(member: Bytes): boolean {
    const { table } = this
    if (table.find(member) !== NO_BLOCK) return false
    const record = table.records.create(member)
    table.add(record, member)
    this.recordBytes += this.heap.capacity(record)
    return true
  }

  delete(member: Bytes): boolean {
    const record = this.table.remove(member)
    if (record === NO_BLOCK) return false
    this.recordBytes -= this.heap.capacity(record)
    this.heap.free(record)
    return true
  }

  release(): void {
    this.table.forEach((record) => this.heap.free(record))
    this.table.release()
    this.recordBytes = 0
  }
}
