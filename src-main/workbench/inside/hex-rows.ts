import type { PackedBlock, Piece } from '../../../engine'
import type { Page, RowRange } from '../../api/common'
import type { BytePart, HexRow } from '../../api/inside'

const rowBytes = 16

export function sizeOf({ encodingBytes, dataBytes, backLengthBytes }: Piece): number {
  return encodingBytes + dataBytes + backLengthBytes
}

/** A block's bytes, each marked with the piece that it belongs to, and what it does there. */
export function hexRows(block: PackedBlock, { start, count }: RowRange): Page<HexRow> {
  const { bytes } = block
  const [from, to] = [start * rowBytes, Math.min((start + count) * rowBytes, bytes.length)]
  const rows: HexRow[] = []
  if (from < to) {
    const first = block.pieceAt(from)
    block.pieces(first, block.pieceAt(to - 1) - first + 1).forEach((piece, nth) => {
      const end = Math.min(piece.offset + sizeOf(piece), to)
      for (let offset = Math.max(piece.offset, from); offset < end; offset++) {
        if (offset % rowBytes === 0) rows.push({ offset, bytes: [] })
        rows.at(-1)!.bytes.push({ value: bytes.at(offset), part: partAt(piece, offset), piece: first + nth })
      }
    })
  }
  return { total: Math.ceil(bytes.length / rowBytes), start, rows }
}

function partAt({ offset, encoding, encodingBytes, dataBytes }: Piece, at: number): BytePart {
  if (encoding === null) return 'frame'
  if (at < offset + encodingBytes) return 'encoding'
  return at < offset + encodingBytes + dataBytes ? 'data' : 'backLength'
}
