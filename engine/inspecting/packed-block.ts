import type { Bytes } from '../base/bytes'
import { formatInt64 } from '../base/int64'

/** What a run of bytes is there for. */
export type PieceRole =
  // Of the block itself.
  | 'totalBytes'
  | 'entryCount'
  | 'width'
  | 'end'
  // Of a collection.
  | 'element'
  | 'member'
  | 'score'
  | 'field'
  | 'value'
  | 'expiry'
  // Of a stream's node.
  | 'liveCount'
  | 'deletedCount'
  | 'fieldCount'
  | 'masterEnd'
  | 'flags'
  | 'msOffset'
  | 'sequenceOffset'
  | 'backCount'

/** An entry, a word of the header, or the end mark. Its bytes are the encoding, the data and the back-length. */
export interface Piece {
  offset: number
  role: PieceRole
  /** Such as `str6` or `int16`. Null for what is no entry. */
  encoding: string | null
  encodingBytes: number
  dataBytes: number
  backLengthBytes: number
  /** A number is spelt out. */
  value: Bytes
}

/** A listpack or an intset, as pieces that tile its bytes. Good until the value next changes. */
export interface PackedBlock {
  readonly kind: 'listpack' | 'intset'
  readonly bytes: Bytes
  readonly entryCount: number
  readonly pieceCount: number
  /** The bytes of each entry, where all are alike. */
  readonly width?: number
  /** Those that exist. */
  pieces(start: number, count: number): Piece[]
  /** The number of the piece that has this byte, which must exist. */
  pieceAt(offset: number): number
}

/** A piece that is no entry: a little-endian number. */
export function wordPiece(bytes: Bytes, role: PieceRole, offset: number, size: number): Piece {
  const value = formatInt64(bytes.buffer.readUIntLE(bytes.start + offset, size))
  return { offset, role, encoding: null, encodingBytes: 0, dataBytes: size, backLengthBytes: 0, value }
}
