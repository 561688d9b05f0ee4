import { withView } from '../../base/buffers'
import { Bytes } from '../../base/bytes'
import { highHalf, lowHalf, parseInt64, type Int64 } from '../../base/int64'
import { shiftDeadline, shiftFieldExpiry, shiftGroupTime } from '../../keyspace/time-shift'
import { elementBytes, type Element } from '../../structures/listpack-element'
import { lzfCompress } from '../../structures/lzf'
import { Prefix, Version } from '../format'
import type { Target } from '../targets'
import { NOTHING_LEFT, STEP_BYTES, type Work } from '../work'

const FIRST_CHUNK_BYTES = 1024
const CHUNK_BYTES = 256 * 1024
/** Shorter strings rarely shrink, and their length is one byte. Longer ones would hold the thread. */
const SHORTEST_COMPRESSED = 64
const LONGEST_COMPRESSED = 256 * 1024
/** What the longer prefix of a compressed string can cost. */
const COMPRESSION_OVERHEAD = 6

const compressed = withView(Buffer.allocUnsafe(LONGEST_COMPRESSED))

/** The building blocks of the format, written to memory in chunks. */
export class Output {
  /** The oldest format that holds all that has been written. */
  version: number = Version.redis5
  /** Bytes that wait to be taken. */
  length = 0
  private chunks: Bytes[] = []
  private buffer: Buffer = Buffer.allocUnsafe(FIRST_CHUNK_BYTES)
  private start = 0
  private at = 0

  /** `timeShift` takes the store's times to the file's. */
  constructor(
    readonly target?: Target,
    private readonly timeShift = 0,
  ) {}

  deadline(time: Int64): Int64 {
    return shiftDeadline(time, this.timeShift)
  }

  fieldExpiry(time: number): number {
    return shiftFieldExpiry(time, this.timeShift)
  }

  groupTime(time: number): number {
    return shiftGroupTime(time, this.timeShift)
  }

  needs(version: number): void {
    this.version = Math.max(this.version, version)
  }

  take(): Bytes[] {
    this.closeChunk()
    const { chunks } = this
    this.chunks = []
    this.length = 0
    return chunks
  }

  byte(value: number): void {
    const at = this.reserve(1)
    this.buffer[at] = value
  }

  int64(value: Int64): void {
    const at = this.reserve(8)
    this.buffer.writeInt32LE(lowHalf(value), at)
    this.buffer.writeInt32LE(highHalf(value), at + 4)
  }

  double(value: number): void {
    const at = this.reserve(8)
    this.buffer.writeDoubleLE(value, at)
  }

  unsigned(value: number | bigint): void {
    if (value < 2 ** 6) return this.byte(Number(value))
    if (value < 2 ** 14) return this.prefixed(Prefix.length14 | (Number(value) >>> 8), Number(value), 1)
    const width = value < 2 ** 32 ? 4 : 8
    this.byte(width === 4 ? Prefix.length32 : Prefix.length64)
    const at = this.reserve(width)
    if (width === 4) this.buffer.writeUInt32BE(Number(value), at)
    else this.buffer.writeBigUInt64BE(BigInt(value), at)
  }

  raw(bytes: Bytes): void {
    for (let from = 0; from < bytes.length; from += CHUNK_BYTES) {
      const piece =
        bytes.length > CHUNK_BYTES ? bytes.slice(from, Math.min(from + CHUNK_BYTES, bytes.length)) : bytes
      const at = this.reserve(piece.length)
      piece.copyTo(this.buffer, at)
    }
  }

  string(element: Element): void {
    const integer = typeof element === 'object' ? parseInt64(element) : element
    if (typeof integer === 'number' && (integer | 0) === integer) return this.integerString(integer)
    const bytes = elementBytes(element)
    const { length } = bytes
    if (length >= SHORTEST_COMPRESSED) return this.compressedIfSmaller(bytes)
    const at = this.reserve(1 + length)
    this.buffer[at] = length
    bytes.copyTo(this.buffer, at + 1)
  }

  /** As `string`, pausing inside a long one. */
  longString(bytes: Bytes): Work {
    if (bytes.length > LONGEST_COMPRESSED) {
      this.unsigned(bytes.length)
      return this.longRaw(bytes)
    }
    this.string(bytes)
    return NOTHING_LEFT
  }

  /** As `raw`, pausing on the way. */
  *longRaw(bytes: Bytes): Work {
    for (let from = 0; from < bytes.length; from += STEP_BYTES) {
      this.raw(bytes.slice(from, Math.min(from + STEP_BYTES, bytes.length)))
      yield
    }
  }

  private compressedIfSmaller(bytes: Bytes): void {
    const { length } = bytes
    const size =
      length > LONGEST_COMPRESSED
        ? 0
        : lzfCompress(bytes, new Bytes(compressed, 0, length - COMPRESSION_OVERHEAD))
    if (size > 0) {
      this.byte(Prefix.lzf)
      this.unsigned(size)
    }
    this.unsigned(length)
    this.raw(size > 0 ? new Bytes(compressed, 0, size) : bytes)
  }

  private integerString(value: number): void {
    if (value >= -(2 ** 7) && value < 2 ** 7) this.prefixed(Prefix.int8, value, 1)
    else if (value >= -(2 ** 15) && value < 2 ** 15) this.prefixed(Prefix.int16, value, 2)
    else this.prefixed(Prefix.int32, value, 4)
  }

  /** The prefix, then the low bytes of the value from the lowest up. */
  private prefixed(prefix: number, value: number, width: number): void {
    const at = this.reserve(1 + width)
    this.buffer[at] = prefix
    for (let i = 0; i < width; i++) this.buffer[at + 1 + i] = value >> (8 * i)
  }

  /** Returns where to write. It may replace `buffer`, so call it first. */
  private reserve(length: number): number {
    if (this.at + length > this.buffer.length) {
      this.closeChunk()
      this.buffer = withView(
        Buffer.allocUnsafe(Math.max(length, Math.min(this.buffer.length * 4, CHUNK_BYTES))),
      )
      this.start = this.at = 0
    }
    this.length += length
    this.at += length
    return this.at - length
  }

  private closeChunk(): void {
    if (this.at > this.start) this.chunks.push(new Bytes(this.buffer, this.start, this.at))
    this.start = this.at
  }
}
