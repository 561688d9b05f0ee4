import type { Bytes } from '../base/bytes'
import { NO_BLOCK } from '../memory/heap'
import type { HashTable } from '../structures/hash-table'
import type { Slots } from '../structures/slots'
import type { ScanCensus } from './scan-census'

/** Of each array. Hashes spread evenly, so these stand for the rest of a larger one. */
const SURVEYED_SLOTS = 16_384
const LONGEST_TALLIED = 8

interface TableLoad {
  entries: number
  /** There are two arrays during a resize, the old one first. */
  arrays: number[]
  /** How far a resize has come through the old array. */
  movedSlots: number
  /** How many entries a look-up finds with 1, 2, 3… probes. The last counts all longer ones too. */
  probeCounts: number[]
  meanProbes: number
  mostProbes: number
}

interface TableSlot {
  /** Which of `TableLoad.arrays`. */
  array: number
  slot: number
  /** Null in an empty slot. A `moved` entry is a stale copy of one that is in the new array by now. */
  entry: { name: Bytes; home: number; probes: number } | 'moved' | null
}

/** Reads a hash table's slots as they are, and never moves a resize along. Good until the value next changes. */
export class TableView {
  private readonly arrays: Slots[]

  constructor(private readonly table: HashTable) {
    this.arrays = table.layout.arrays
  }

  /** In both arrays. */
  get slotCount(): number {
    return this.arrays.reduce((sum, { count }) => sum + count, 0)
  }

  get load(): TableLoad {
    const { table, arrays } = this
    const probeCounts = new Array<number>(LONGEST_TALLIED).fill(0)
    let [surveyed, allProbes, mostProbes] = [0, 0, 0]
    for (const slots of arrays) {
      for (let slot = 0; slot < Math.min(slots.count, SURVEYED_SLOTS); slot++) {
        if (!table.isLive(slots, slot)) continue
        const probes = probesTo(slots, slot)
        probeCounts[Math.min(probes, LONGEST_TALLIED) - 1]!++
        mostProbes = Math.max(mostProbes, probes)
        allProbes += probes
        surveyed++
      }
    }
    return {
      entries: table.size,
      arrays: arrays.map(({ count }) => count),
      movedSlots: table.layout.movedHomes,
      probeCounts,
      meanProbes: allProbes / Math.max(surveyed, 1),
      mostProbes,
    }
  }

  /** Those that exist. The new array's are numbered on from the old one's. */
  slots(start: number, count: number): TableSlot[] {
    const oldCount = this.arrays[0]?.count ?? 0
    return Array.from({ length: Math.min(count, this.slotCount - start) }, (_, nth) => {
      const [array, slot] = start + nth < oldCount ? [0, start + nth] : [1, start + nth - oldCount]
      return { array, slot, entry: this.entryIn(this.arrays[array]!, slot) }
    })
  }

  /** See `ScanCensus.count`. */
  addTo(census: ScanCensus, part: number, parts: number): void {
    census.count(this.table, part, parts)
  }

  private entryIn(slots: Slots, slot: number): TableSlot['entry'] {
    const record = slots.recordAt(slot)
    if (record === NO_BLOCK) return null
    // A stale copy's record may have been freed since.
    if (!this.table.isLive(slots, slot)) return 'moved'
    const name = this.table.records.name(record)
    return { name, home: slots.hashAt(slot) & slots.mask, probes: probesTo(slots, slot) }
  }
}

function probesTo(slots: Slots, slot: number): number {
  return 1 + ((slot - slots.hashAt(slot)) & slots.mask)
}
