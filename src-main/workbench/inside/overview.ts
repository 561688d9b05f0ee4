import type { Inside } from '../../../engine'
import type { InsideOverview } from '../../api/inside'
import { hexRows } from './hex-rows'
import { nodeRows, slotRows } from './rows'

/** The figures of each structure, with as much of its start as the inspector's pane draws. */
export function overviewOf(inside: Inside): InsideOverview {
  const { allocations, block, chain, table, skiplist } = inside
  return {
    allocations,
    block: block && {
      kind: block.kind,
      bytes: block.bytes.length,
      entries: block.entryCount,
      firstRows: hexRows(block, { start: 0, count: 3 }).rows,
      width: block.width ?? null,
    },
    chain: chain && {
      kind: chain.kind,
      nodes: chain.nodeCount,
      firstNodes: nodeRows(inside, { start: 0, count: 12 }).rows,
    },
    table: table && { ...table.load, firstSlots: slotRows(inside, { start: 0, count: 96 }).rows },
    skiplist: skiplist && {
      members: skiplist.length,
      levels: skiplist.levels,
      firstHeights: skiplist.towers(0, 32).map(({ spans }) => spans.length),
    },
  }
}
