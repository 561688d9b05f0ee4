import { NO_BLOCK } from '../memory/heap'
import { reverseBits, type HashTable } from '../structures/hash-table'

/**
 * Counts a hash table's entries in equal stretches of its scan, from their hashes alone. That tells which cursor leads
 * to the nth entry at a small part of the cost of scanning up to it.
 */
export class ScanCensus {
  /** By the low bits of a hash, which are the high bits of its cursor. */
  private readonly counts: Uint32Array

  /** There are 2 ** `bits` stretches. */
  constructor(private readonly bits: number) {
    this.counts = new Uint32Array(2 ** bits)
  }

  /** In the order of the scan. */
  get stretches(): { cursor: number; count: number }[] {
    return Array.from(this.counts, (_, nth) => {
      const cursor = nth * 2 ** (32 - this.bits)
      return { cursor, count: this.counts[reverseBits(cursor)]! }
    })
  }

  /** Takes in one of `parts` equal parts of the table's slots. */
  count({ layout: { arrays, movedHomes } }: HashTable, part: number, parts: number): void {
    const { counts } = this
    const mask = counts.length - 1
    for (const slots of arrays) {
      const firstLiveHome = slots === arrays[0] ? movedHomes : 0
      const end = Math.floor((slots.count * (part + 1)) / parts)
      for (let slot = Math.floor((slots.count * part) / parts); slot < end; slot++) {
        const hash = slots.hashAt(slot)
        // A branch here could not be predicted.
        counts[hash & mask]! += +(slots.recordAt(slot) !== NO_BLOCK) & +((hash & slots.mask) >= firstLiveHome)
      }
    }
  }
}
