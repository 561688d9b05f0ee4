import type { Bytes } from '../base/bytes'
import type { Block } from '../memory/heap'
import { prefetchBlocks } from '../memory/prefetch-blocks'
import type { HashTable } from '../structures/hash-table'

/** Some tens of keys. */
export const GROUPS_PER_STEP = 128

/**
 * Hands out each record that a table holds at the start, once, while the table changes. It goes by groups of hashes,
 * of about one record each. To see a record before it changes, and none that is new, claim its name first.
 */
export class Sweep {
  private readonly groups: number
  /** One bit for each group. */
  private readonly claimed: Uint8Array
  private nextGroup = 0

  constructor(private readonly table: HashTable) {
    this.groups = table.slotCount
    this.claimed = new Uint8Array(this.groups / 8)
  }

  get isOver(): boolean {
    return this.nextGroup === this.groups
  }

  /** Passes so many groups, and returns their records, ready in the processor's cache. */
  advance(count: number): Block[] {
    const { table, groups } = this
    const records: Block[] = []
    const end = Math.min(this.nextGroup + count, groups)
    for (let group = this.nextGroup; group < end; group++)
      if (!this.isClaimed(group)) table.collectGroup(group, groups, records)
    this.nextGroup = end
    prefetchBlocks(table.records.heap, records)
    return records
  }

  /** The records of the name's group, unless those were handed out before. */
  claim(name: Bytes): Block[] | undefined {
    const group = this.table.groupOf(name, this.groups)
    if (group < this.nextGroup || this.isClaimed(group)) return undefined
    this.claimed[group >>> 3]! |= 1 << (group & 7)
    const records: Block[] = []
    this.table.collectGroup(group, this.groups, records)
    return records
  }

  private isClaimed(group: number): boolean {
    return (this.claimed[group >>> 3]! & (1 << (group & 7))) !== 0
  }
}
