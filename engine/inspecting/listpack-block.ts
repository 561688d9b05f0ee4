import type { Bytes } from '../base/bytes'
import {
  backLengthSize,
  contentSizeAt,
  elementBytes,
  elementSizeAt,
  encodingAt,
  readElement,
} from '../structures/listpack-element'
import type { EntryRoles } from './entry-roles'
import { wordPiece, type PackedBlock, type Piece, type PieceRole } from './packed-block'

const COUNT_AT = 4
const FIRST_ENTRY_AT = 6
const HEADER_PIECES = 2

/** Reads the bytes themselves, and not through `Listpack`: they may be a copy, unpacked outside the heap. */
export class ListpackBlock implements PackedBlock {
  readonly kind = 'listpack'
  readonly pieceCount: number

  constructor(
    readonly bytes: Bytes,
    private readonly roles: EntryRoles,
  ) {
    // The header's own count stops at 65,535.
    this.pieceCount = this.pieceAt(bytes.length - 1) + 1
  }

  get entryCount(): number {
    return this.pieceCount - HEADER_PIECES - 1
  }

  pieces(start: number, count: number): Piece[] {
    const { bytes } = this
    const end = Math.min(start + count, this.pieceCount)
    const header = [wordPiece(bytes, 'totalBytes', 0, 4), wordPiece(bytes, 'entryCount', COUNT_AT, 2)]
    const pieces = header.slice(start, end)
    let [offset, last] = [FIRST_ENTRY_AT, FIRST_ENTRY_AT]
    const roles = this.roles(() => Number(readElement(bytes.buffer, bytes.start + last)))
    for (let number = HEADER_PIECES; number < Math.min(end, this.pieceCount - 1); number++) {
      const role = roles.next().value
      if (number >= start) pieces.push(this.entry(offset, role))
      last = offset
      offset += elementSizeAt(bytes.buffer, bytes.start + offset)
    }
    if (start < end && end === this.pieceCount) pieces.push(wordPiece(bytes, 'end', offset, 1))
    return pieces
  }

  pieceAt(offset: number): number {
    if (offset < FIRST_ENTRY_AT) return offset < COUNT_AT ? 0 : 1
    const { buffer, start, end } = this.bytes
    let number = HEADER_PIECES
    for (let at = start + FIRST_ENTRY_AT; at < end - 1; number++) {
      at += elementSizeAt(buffer, at)
      if (at > start + offset) break
    }
    return number
  }

  private entry(offset: number, role: PieceRole): Piece {
    const { buffer, start } = this.bytes
    const content = contentSizeAt(buffer, start + offset)
    const encoding = encodingAt(buffer, start + offset)
    return {
      offset,
      role,
      encoding: encoding.name,
      encodingBytes: encoding.bytes,
      dataBytes: content - encoding.bytes,
      backLengthBytes: backLengthSize(content),
      value: elementBytes(readElement(buffer, start + offset)),
    }
  }
}
