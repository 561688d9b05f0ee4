import type { RowRange } from '../../api/common'
import { Effort } from '../pacing/effort'
import { rowsIn } from './items'
import { filteredStep, type NameFilter } from './name-filter'
import { sortNames } from './name-order'
import type { OpenKey, Size } from './open-key'
import type { Pass } from './passes'
import { originCursor } from './scan'
import { checkpointsByCensus, type Checkpoint } from './table-census'

/** Up to this many names are kept and sorted. More are shown in the order of the scan. */
export const mostSortedNames = 2000
const mostSortedBytes = 8 << 20
/** A row that is more batches than this ahead of the scan is worth a census. */
const nearBatches = 8

/**
 * One scan of a hash or a set, taken only as far as is needed, which notes where each of its steps began.
 *
 * Without a filter, it stays useful while the key is written. Names are spread evenly over a scan, so
 * a step keeps its share of the whole, and its row is that share of the present length. Rows are exact while
 * nothing is written and a little off afterwards, which overlapping pages hide.
 */
export class Survey implements Pass {
  readonly effort = new Effort()
  readonly version: number
  private checkpoints: Checkpoint[] = []
  /** Null once the scan has ended. */
  private cursor: string | null = originCursor
  private share = 0
  private found = 0
  private kept: Buffer[] | null = []
  private keptBytes = 0

  constructor(
    private readonly key: OpenKey,
    private readonly wanted: NameFilter,
    readonly lengthAtStart: number,
  ) {
    this.version = key.heardVersion
  }

  get done(): boolean {
    return this.cursor === null
  }

  private get isFiltered(): boolean {
    return this.wanted.filter.length > 0
  }

  /** How many rows there are, as far as is known. */
  total({ length }: Size): number {
    return this.isFiltered ? (this.kept?.length ?? this.found) : length
  }

  async advance(size: Size, steps: number): Promise<void> {
    for (let step = 0; step < steps && !this.done; step++) await this.step(size)
  }

  async namesIn(range: RowRange, size: Size): Promise<Buffer[]> {
    if (this.kept && (this.done || this.isFiltered)) return rowsIn(this.kept, range)
    const total = this.total(size)
    const end = Math.min(total, range.start + range.count)
    if (end <= range.start) return []
    const rowsAhead = range.start - this.share * total
    if (!this.done && !this.isFiltered && rowsAhead > nearBatches * size.batch) await this.leapToEnd(size)
    while (!this.done && !this.isFiltered && (end === total || this.share * total <= range.start)) {
      await this.step(size)
    }
    const rowsPerShare = this.done || this.isFiltered ? total / this.share : total
    const rowOf = ({ share }: Checkpoint): number => Math.round(share * rowsPerShare)
    let from = this.checkpoints.findLastIndex((checkpoint) => rowOf(checkpoint) <= range.start)
    const count = end - range.start
    if (end < total || !this.done) {
      const skipped = range.start - rowOf(this.checkpoints[from]!)
      const names = await this.readOn(from, skipped + count, size)
      if (names.length >= skipped + count) return rowsIn(names, { start: skipped, count })
    }
    // The last page is counted back from the end of the scan, so that it is full and misses nothing.
    for (let back = 1; ; from = Math.max(0, from - back), back *= 2) {
      const names = await this.readOn(from, Infinity, size)
      if (names.length >= count || from === 0) return names.slice(-count)
    }
  }

  private async leapToEnd(size: Size): Promise<void> {
    const checkpoints = await checkpointsByCensus(this.key, size)
    if (!checkpoints) return
    this.checkpoints = checkpoints
    this.share = 1
    this.cursor = this.kept = null
  }

  private async step({ length, batch }: Size): Promise<void> {
    const cursor = this.cursor!
    const { next, names } = await this.effort.spend(() => filteredStep(this.key, cursor, batch, this.wanted))
    // Another request took this step meanwhile.
    if (this.cursor !== cursor) return
    if (names.length > 0 || cursor === originCursor) this.checkpoints.push({ cursor, share: this.share })
    this.share += names.length / (this.isFiltered ? 1 : length)
    this.found += names.length
    this.keptBytes += names.reduce((sum, name) => sum + name.length, 0)
    const fits = this.found <= mostSortedNames && this.keptBytes <= mostSortedBytes
    this.kept = this.kept && fits ? [...this.kept, ...names] : null
    this.cursor = next === originCursor ? null : next
    if (this.done && this.kept) this.kept = sortNames(this.kept)
  }

  private async readOn(checkpoint: number, wanted: number, { batch }: Size): Promise<Buffer[]> {
    const steps: Buffer[][] = []
    let { cursor } = this.checkpoints[checkpoint]!
    let count = 0
    do {
      const { next, names } = await filteredStep(this.key, cursor, batch, this.wanted)
      steps.push(names)
      count += names.length
      cursor = next
    } while (cursor !== originCursor && count < wanted)
    return steps.flat()
  }
}
