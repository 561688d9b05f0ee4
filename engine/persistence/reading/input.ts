import { withView, WORDS, type ViewedBuffer } from '../../base/buffers'
import { Bytes } from '../../base/bytes'
import { formatInt64, int64FromHalves, readSigned, type Int64 } from '../../base/int64'
import { processMemory } from '../../base/process-memory'
import { LZF_LARGEST_RATIO, LzfDecoder, lzfDecompress } from '../../structures/lzf'
import { Crc64 } from '../crc64'
import { Prefix } from '../format'
import { Effort, STEP_BYTES, type Work } from '../work'
import { damaged, Fault } from './fault'

/** More than any run of fields between two strings, or one turn of a loop. */
const LOOKAHEAD = 512
/** With its prefixes, it fits the lookahead. */
const LONGEST_AT_HAND = LOOKAHEAD - 8
const BYTES_PER_BELIEVED_ITEM = 16
/** As much as the store can hold in one value. */
export const LONGEST_STRING = 1.75 * 2 ** 30

/**
 * The building blocks of the format, read from chunks as they arrive.
 *
 * Only strings wait for input. Everything else is read at once from a lookahead, which whoever runs the job
 * tops up at each yield; so a loop that reads no string must yield when `isPauseDue`. Ranges stay valid.
 */
export class Input {
  private buffer: ViewedBuffer = withView(Buffer.alloc(0))
  private at = 0
  /** How many bytes came before `buffer`. */
  private passed = 0
  private hasEnded = false
  private readonly crcOfPassed = new Crc64()
  private readonly effort = new Effort()
  /** While `record` runs: what has been read, apart from what follows `from` in `buffer`. */
  private recording: { pieces: Bytes[]; from: number } | undefined = undefined

  /** `size` is Infinity where only the end will tell. */
  constructor(private size: number) {}

  static of(bytes: Bytes): Input {
    const input = new Input(bytes.length)
    input.buffer = withView(bytes.view())
    input.end()
    return input
  }

  get offset(): number {
    return this.passed + this.at
  }

  /** How many items to make room for on the file's word alone: their table is then about the size of what is left. */
  get believableCount(): number {
    return this.size === Infinity ? 0 : (this.size - this.offset) / BYTES_PER_BELIEVED_ITEM
  }

  get isHungry(): boolean {
    return this.buffered < LOOKAHEAD && !this.hasEnded
  }

  feed(chunk: Buffer): void {
    this.dropRead()
    this.buffer = withView(Buffer.concat([this.buffer, chunk]))
  }

  end(): void {
    this.hasEnded = true
    this.size = this.passed + this.buffer.length
  }

  /** Of everything read so far. */
  checksum(): bigint {
    this.dropRead()
    return this.crcOfPassed.value
  }

  /** Counts one element of this size. */
  isPauseDue(bytes = 0): boolean {
    return this.effort.spend(bytes) || this.isHungry
  }

  /** What comes next, as far as the lookahead goes. */
  peek(): Bytes {
    return new Bytes(this.buffer, this.at, this.at + Math.min(this.buffered, LOOKAHEAD))
  }

  byte(): number {
    return this.buffer[this.advance(1)]!
  }

  fixed(length: number): Bytes {
    return new Bytes(this.buffer, this.advance(length), this.at)
  }

  int32(): number {
    return this.buffer.readInt32LE(this.advance(4))
  }

  int64(): Int64 {
    const low = this.int32()
    return int64FromHalves(this.int32(), low)
  }

  double(): number {
    return this.buffer[WORDS]!.getFloat64(this.advance(8), true)
  }

  /** The format's variable-width unsigned integer: a bigint only beyond 2^53. */
  unsigned(): number | bigint {
    const first = this.byte()
    if (first < Prefix.length14) return first
    if (first < Prefix.length32) return ((first & 0x3f) << 8) | this.byte()
    if (first === Prefix.length32) return this.buffer.readUInt32BE(this.advance(4))
    if (first !== Prefix.length64) throw damaged(`no length starts with the byte ${first}`)
    const value = this.buffer.readBigUInt64BE(this.advance(8))
    return value > Number.MAX_SAFE_INTEGER ? value : Number(value)
  }

  /** How many bytes or items follow. Each takes a byte at least, so there cannot be more than is left. */
  count(): number {
    const count = this.unsigned()
    const left = this.size - this.offset
    if (count > left) {
      const [wanted, found] = [count.toLocaleString('en'), left.toLocaleString('en')]
      throw new Fault('truncated', `a length of ${wanted} reaches past the end, which is ${found} bytes on`)
    }
    return Number(count)
  }

  /** The next string if it is short, sound and needs no pause. Otherwise nothing is read, and it takes `string`. */
  stringAtHand(): Bytes | undefined {
    const { at } = this
    // What is read here is shorter than the lookahead, and must leave a whole one.
    if (this.buffered < 2 * LOOKAHEAD) return undefined
    const bytes = this.shortString()
    if (bytes && this.effort.trySpend(bytes.length)) return bytes
    this.at = at
    return undefined
  }

  *string(): Work<Bytes> {
    const first = this.buffer[this.at] ?? 0
    let bytes: Bytes
    if (first < Prefix.int8 || first > Prefix.lzf) {
      const length = this.count()
      bytes = length <= this.buffered ? this.fixed(length) : yield* this.gather(length)
    } else if (this.byte() === Prefix.lzf) bytes = yield* this.decompress()
    else bytes = this.integerString(first)
    if (this.isPauseDue(bytes.length)) yield
    return bytes
  }

  /** Also returns the bytes that `work` has read, as the file has them. */
  *record<Result>(work: Work<Result>): Work<[Result, Bytes[]]> {
    const recording = (this.recording = { pieces: [], from: this.at })
    const result = yield* work
    this.recording = undefined
    return [result, [...recording.pieces, new Bytes(this.buffer, recording.from, this.at)]]
  }

  /** Returns how many bytes there were. */
  *skipRest(): Work<number> {
    const from = this.offset
    for (this.at = this.buffer.length; !this.hasEnded; this.at = this.buffer.length) yield
    return this.offset - from
  }

  private get buffered(): number {
    return this.buffer.length - this.at
  }

  /** Returns where the bytes start. */
  private advance(length: number): number {
    if (length > this.buffered) {
      throw this.hasEnded ? endsEarly() : new Error('The snapshot reader outran its lookahead')
    }
    this.at += length
    return this.at - length
  }

  private shortString(): Bytes | undefined {
    const first = this.buffer[this.at]!
    if (first < Prefix.int8 || first > Prefix.lzf) {
      const length = this.shortLength()
      return length > LONGEST_AT_HAND ? undefined : new Bytes(this.buffer, this.at, (this.at += length))
    }
    this.at++
    if (first !== Prefix.lzf) return this.integerString(first)
    const packedLength = this.shortLength()
    const length = this.shortLength()
    if (packedLength > LONGEST_AT_HAND || length > LONGEST_AT_HAND) return undefined
    const bytes = Bytes.allocate(length)
    return lzfDecompress(new Bytes(this.buffer, this.at, (this.at += packedLength)), bytes)
      ? bytes
      : undefined
  }

  /** Any longer form of a length comes out as 16,384 or more. */
  private shortLength(): number {
    const first = this.buffer[this.at++]!
    return first < Prefix.length14 ? first : ((first - Prefix.length14) << 8) | this.buffer[this.at++]!
  }

  private integerString(prefix: number): Bytes {
    const width = 1 << (prefix - Prefix.int8)
    return formatInt64(readSigned(this.buffer, this.advance(width), width))
  }

  private dropRead(): void {
    if (this.recording) {
      this.recording.pieces.push(new Bytes(this.buffer, this.recording.from, this.at))
      this.recording.from = 0
    }
    this.crcOfPassed.add(new Bytes(this.buffer, 0, this.at))
    this.buffer = withView(this.buffer.subarray(this.at))
    this.passed += this.at
    this.at = 0
  }

  private *gather(length: number): Work<Bytes> {
    const whole = reserve(length)
    for (let filled = 0; ;) {
      const piece = this.fixed(Math.min(this.buffered, length - filled))
      piece.copyTo(whole.buffer, whole.start + filled)
      if ((filled += piece.length) === length) return whole
      if (this.hasEnded) throw endsEarly()
      yield
    }
  }

  private *decompress(): Work<Bytes> {
    const packedLength = this.count()
    const length = this.unsigned()
    if (length > packedLength * LZF_LARGEST_RATIO)
      throw damaged('a compressed string claims more bytes than it can hold')
    const packed = packedLength <= this.buffered ? this.fixed(packedLength) : yield* this.gather(packedLength)
    const whole = reserve(Number(length))
    const decoder = new LzfDecoder(packed, whole)
    for (let state; (state = decoder.advance(STEP_BYTES)) !== 'done'; yield) {
      if (state === 'damaged') throw damaged('a compressed string does not unpack')
    }
    return whole
  }
}

function endsEarly(): Fault {
  return new Fault('truncated', 'it ends before its end marker')
}

/** The system supplies a large buffer's memory only as it is written, so a false length takes none. */
function reserve(length: number): Bytes {
  if (length > LONGEST_STRING) throw new Fault('unsupported', 'a string is longer than 1.75 GB')
  // It is copied once more, into the store.
  processMemory.expectRoomForBuffer(length * 2)
  return Bytes.allocate(length)
}
