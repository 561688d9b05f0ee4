import type { Bytes } from '../base/bytes'
import { NO_BLOCK, type Block, type Heap } from '../memory/heap'
import type { Records } from './records'

const SLOT_BYTES = 8
export const NO_SLOT = -1

/** One fixed array of (hash, record) pairs with linear probing. A hash's home is its low bits. */
export class Slots {
  readonly mask: number
  private readonly block: Block
  private readonly words: Int32Array
  private readonly base: number

  /** `count` is a power of two. */
  constructor(
    private readonly heap: Heap,
    readonly count: number,
  ) {
    this.mask = count - 1
    this.block = heap.allocateZeroed(count * SLOT_BYTES)
    this.words = heap.words(this.block)
    this.base = heap.offset(this.block) >>> 2
  }

  get byteSize(): number {
    return this.heap.capacity(this.block)
  }

  hashAt(slot: number): number {
    return this.words[this.base + slot * 2]!
  }

  recordAt(slot: number): Block {
    return this.words[this.base + slot * 2 + 1] as Block
  }

  put(slot: number, hash: number, record: Block): void {
    this.words[this.base + slot * 2] = hash
    this.words[this.base + slot * 2 + 1] = record
  }

  find(hash: number, name: Bytes, records: Records): number {
    for (let slot = hash & this.mask; ; slot = (slot + 1) & this.mask) {
      const record = this.recordAt(slot)
      if (record === NO_BLOCK) return NO_SLOT
      if (this.hashAt(slot) === hash && records.isNamed(record, name)) return slot
    }
  }

  /** Probably the record of the name with this hash, without looking at it. */
  firstWithHash(hash: number): Block {
    let slot = hash & this.mask
    while (this.hashAt(slot) !== hash && this.recordAt(slot) !== NO_BLOCK) slot = (slot + 1) & this.mask
    return this.recordAt(slot)
  }

  insert(hash: number, record: Block): void {
    let slot = hash & this.mask
    while (this.recordAt(slot) !== NO_BLOCK) slot = (slot + 1) & this.mask
    this.put(slot, hash, record)
  }

  /** Pulls later records of the run back into the gap, so no tombstone is needed. */
  vacate(gap: number): void {
    const { mask } = this
    for (let slot = (gap + 1) & mask; this.recordAt(slot) !== NO_BLOCK; slot = (slot + 1) & mask) {
      const hash = this.hashAt(slot)
      if (((slot - hash) & mask) < ((slot - gap) & mask)) continue
      this.put(gap, hash, this.recordAt(slot))
      gap = slot
    }
    this.put(gap, 0, NO_BLOCK)
  }

  /** Inserts into `target` every record whose home is in [from, to). They also stay here. */
  copyHomes(from: number, to: number, target: Slots): void {
    for (let position = from; position < from + this.count; position++) {
      const record = this.recordAt(position & this.mask)
      if (record === NO_BLOCK) {
        if (position >= to) return
        continue
      }
      const hash = this.hashAt(position & this.mask)
      const home = hash & this.mask
      if (home >= from && home < to) target.insert(hash, record)
    }
  }

  release(): void {
    this.heap.free(this.block)
  }
}
