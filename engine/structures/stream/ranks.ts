import { NO_BLOCK } from '../../memory/heap'
import type { Footprint } from './footprint'
import type { StreamId } from './id'
import type { IdIndex } from './id-index'
import { StreamNode } from './node'

/**
 * Numbers a stream's entries from 0, oldest first. It adds up the nodes' counts from the nearer end, and reads the
 * entries of one node only. Good until the stream next changes.
 */
export class StreamRanks {
  constructor(
    private readonly footprint: Footprint,
    private readonly index: IdIndex,
    readonly length: number,
  ) {}

  /** Undefined if there is no such entry. */
  idAt(rank: number): StreamId | undefined {
    const { footprint, length } = this
    if (rank < 0 || rank >= length) return undefined
    const backwards = rank > length / 2
    let left = backwards ? length - 1 - rank : rank
    const record = this.index.search(backwards, (met) => (left -= StreamNode.liveCountOf(footprint, met)) < 0)
    const node = new StreamNode(footprint, record)
    let entry = node.firstLiveEntry()!
    for (let skipped = backwards ? -left - 1 : left + node.liveCount; skipped > 0; skipped--)
      entry = entry.nextLive!
    return entry.id
  }

  /** How many entries are older than `id`, which need not be there. */
  countBefore(id: StreamId): number {
    const { footprint, index } = this
    const record = index.atOrBefore(id)
    if (record === NO_BLOCK) return 0
    const backwards = index.idOf(index.at(index.size >>> 1)).isBefore(id)
    let passed = 0
    index.search(backwards, (met) => {
      if (met !== record) passed += StreamNode.liveCountOf(footprint, met)
      return met === record
    })
    const node = new StreamNode(footprint, record)
    let count = backwards ? this.length - passed - node.liveCount : passed
    for (let entry = node.firstLiveEntry(); entry?.id.isBefore(id); entry = entry.nextLive) count++
    return count
  }
}
