import type { Bytes } from '../base/bytes'
import { formatInt64 } from '../base/int64'
import type { Intset } from '../structures/intset'
import { wordPiece, type PackedBlock, type Piece } from './packed-block'

const HEADER = ['width', 'entryCount'] as const
const WORD_BYTES = 4
const HEADER_BYTES = HEADER.length * WORD_BYTES

export class IntsetBlock implements PackedBlock {
  readonly kind = 'intset'
  readonly bytes: Bytes
  readonly entryCount: number
  readonly pieceCount: number
  readonly width: number

  constructor(private readonly intset: Intset) {
    this.bytes = intset.bytes
    this.width = intset.width
    this.entryCount = intset.length
    this.pieceCount = HEADER.length + intset.length
  }

  pieces(start: number, count: number): Piece[] {
    const length = Math.min(count, this.pieceCount - start)
    return Array.from({ length }, (_, nth) => this.piece(start + nth))
  }

  pieceAt(offset: number): number {
    if (offset < HEADER_BYTES) return Math.floor(offset / WORD_BYTES)
    return HEADER.length + Math.floor((offset - HEADER_BYTES) / this.width)
  }

  private piece(number: number): Piece {
    const role = HEADER[number]
    if (role) return wordPiece(this.bytes, role, number * WORD_BYTES, WORD_BYTES)
    const index = number - HEADER.length
    const { width } = this
    return {
      offset: HEADER_BYTES + index * width,
      role: 'member',
      encoding: `int${width * 8}`,
      encodingBytes: 0,
      dataBytes: width,
      backLengthBytes: 0,
      value: formatInt64(this.intset.at(index)),
    }
  }
}
