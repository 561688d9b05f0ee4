import { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { formatInt64, highHalf, int64FromHalves, lowHalf, parseInt64, type Int64 } from '../base/int64'
import { NO_BLOCK } from '../memory/heap'
import { TYPE_TAGS } from './cell'
import { Value } from './value'

/** The payload is a block, `[length][bytes]`, or NO_BLOCK while the string is empty. */
const RAW = 0
/** The payload is the length, and the bytes are in the cell's tail. */
const EMBEDDED = 1
/** The payload is the low half, and the high half is in the cell's tail. */
const INTEGER = 2
const ENCODINGS = ['raw', 'embstr', 'int']

export const LONGEST_EMBEDDED = 44
const RAW_HEADER_BYTES = 4

const stringTooLong = new CommandError('ERR string exceeds maximum allowed size (proto-max-bulk-len)')

/** An integer is stored as one; bytes are stored as they are, even if they spell one. */
export type StringContent = Bytes | Int64

export function compactString(bytes: Bytes): StringContent {
  return parseInt64(bytes) ?? bytes
}

export class StringValue extends Value {
  static readonly tag = TYPE_TAGS.string

  static tailBytesFor(content: StringContent): number {
    if (typeof content !== 'object') return 4
    return content.length <= LONGEST_EMBEDDED ? content.length : 0
  }

  get type(): 'string' {
    return 'string'
  }

  get encoding(): string {
    return ENCODINGS[this.form]!
  }

  get length(): number {
    return this.bytes.length
  }

  get payloadBytes(): number {
    return this.hasBlock ? this.heap.capacity(this.block) : 0
  }

  override get isEmpty(): boolean {
    return false
  }

  override get tailBytes(): number {
    return this.form === RAW ? 0 : this.form === INTEGER ? 4 : this.payload
  }

  get bytes(): Bytes {
    const { form } = this
    if (form === EMBEDDED) return this.space.cells.tail(this.cell, this.payload)
    if (form === INTEGER) return formatInt64(this.storedInteger)
    const { block } = this
    return block === NO_BLOCK
      ? Bytes.empty
      : this.heap.bytes(block, RAW_HEADER_BYTES, this.heap.word(block, 0))
  }

  /** Undefined unless the string spells a 64-bit integer. */
  get integer(): Int64 | undefined {
    return this.form === INTEGER ? this.storedInteger : parseInt64(this.bytes)
  }

  initialize(): void {
    this.become(RAW, NO_BLOCK)
  }

  initializeFrom(source: this): void {
    if (source.form === RAW) this.storeRaw(source.bytes)
    else this.assign(source.form === INTEGER ? source.storedInteger : source.bytes)
  }

  /** Replaces the whole string. The cell's tail has room for `tailBytesFor(content)`. */
  assign(content: StringContent): void {
    const previous = this.hasBlock ? this.block : NO_BLOCK
    if (typeof content !== 'object') {
      this.become(INTEGER, lowHalf(content))
      this.heap.setWord(this.cell, this.space.cells.tailWord(this.cell), highHalf(content))
    } else if (content.length <= LONGEST_EMBEDDED) {
      this.become(EMBEDDED, content.length)
      this.space.cells.setTail(this.cell, content)
    } else this.storeRaw(content)
    if (previous !== NO_BLOCK) this.heap.free(previous)
  }

  /** Takes the encoding that commands which edit in place leave behind, even when they change no byte. */
  makeRaw(): void {
    if (!this.hasBlock) this.storeRaw(this.bytes)
  }

  /** For a loader: makes an empty string raw and this long, and returns its arbitrary bytes to fill. */
  reserve(length: number): Bytes {
    this.become(RAW, this.heap.allocate(RAW_HEADER_BYTES + length))
    this.heap.setWord(this.block, 0, length)
    return this.bytes
  }

  /** Changes a string that is stored as an integer, and returns whether it was one. */
  replaceInteger(integer: Int64): boolean {
    if (this.form !== INTEGER) return false
    this.recorder?.assigning(this, integer)
    this.assign(integer)
    this.modified()
    return true
  }

  /** The string's bytes, of which those from `from` up to `to` may be changed. It is padded with zeros to hold them. */
  edit(from: number, to: number): Bytes {
    return this.resize(Math.max(to, this.length), from, to)
  }

  /** Cuts the string or pads it with zeros, and returns its bytes to change as `edit` does. It becomes raw. */
  resize(length: number, from = 0, to = Infinity): Bytes {
    const { heap } = this
    const oldLength = this.length
    if (length > oldLength && length > this.space.limits['proto-max-bulk-len']) throw stringTooLong
    this.recorder?.editing(this, from, to)
    this.makeRaw()
    this.payload = heap.resize(this.block, RAW_HEADER_BYTES + length)
    heap.setWord(this.block, 0, length)
    const { bytes } = this
    if (length > oldLength) bytes.buffer.fill(0, bytes.start + oldLength, bytes.end)
    this.modified()
    return bytes
  }

  /** Overwrites from `offset` on, growing as needed. */
  write(offset: number, bytes: Bytes): void {
    const target = this.edit(offset, offset + bytes.length)
    bytes.copyTo(target.buffer, target.start + offset)
  }

  release(): void {
    if (this.hasBlock) this.heap.free(this.block)
  }

  private get hasBlock(): boolean {
    return this.form === RAW && this.block !== NO_BLOCK
  }

  private get storedInteger(): Int64 {
    return int64FromHalves(this.heap.word(this.cell, this.space.cells.tailWord(this.cell)), this.payload)
  }

  private storeRaw(bytes: Bytes): void {
    const block = this.heap.allocate(RAW_HEADER_BYTES + bytes.length)
    this.heap.setWord(block, 0, bytes.length)
    this.heap.setBytes(block, RAW_HEADER_BYTES, bytes)
    this.become(RAW, block)
  }
}
