import type { Inside, PackedBlock, Tower } from '../../../engine'
import type { Page, RowRange } from '../../api/common'
import type { NodeRow, PieceRow, SlotRow, TowerRow } from '../../api/inside'
import { toExcerpt } from '../editors/items'
import { sizeOf } from './hex-rows'

export const noRows: Page<never> = { total: 0, start: 0, rows: [] }

export function pieceRows(block: PackedBlock, { start, count }: RowRange): Page<PieceRow> {
  const rows = block.pieces(start, count).map((piece, nth) => {
    const { offset, role, encoding, value } = piece
    return {
      number: start + nth,
      offset,
      bytes: sizeOf(piece),
      role,
      encoding,
      value: toExcerpt(value.view()),
    }
  })
  return { total: block.pieceCount, start, rows }
}

export function nodeRows({ chain }: Inside, { start, count }: RowRange): Page<NodeRow> {
  if (!chain) return noRows
  const rows = chain.nodes(start, count).map((node, nth) => ({ number: start + nth, ...node }))
  return { total: chain.nodeCount, start, rows }
}

export function slotRows({ table }: Inside, { start, count }: RowRange): Page<SlotRow> {
  if (!table) return noRows
  const rows = table.slots(start, count).map(({ entry, ...place }) => ({
    ...place,
    entry: entry === null || entry === 'moved' ? entry : { ...entry, name: toExcerpt(entry.name.view()) },
  }))
  return { total: table.slotCount, start, rows }
}

export function towerRows({ skiplist }: Inside, { start, count }: RowRange): Page<TowerRow> {
  return skiplist
    ? { total: skiplist.length, start, rows: skiplist.towers(start, count).map(toTowerRow) }
    : noRows
}

export function toTowerRow(tower: Tower): TowerRow {
  return { ...tower, member: toExcerpt(tower.member.view()) }
}
