import { Bytes } from '../../base/bytes'
import { digitCount, parseDigits, writeDigits } from '../../base/digits'
import { highHalf, lowHalf, parseInt64, toInt64, type Int64 } from '../../base/int64'
import type { Block, Heap } from '../../memory/heap'

/** As `Int64`, but unsigned: a bigint only beyond 2^53. */
export type Uint64 = number | bigint

export const UINT64_MAX = 2n ** 64n - 1n
export const ID_WORDS = 4
export const DASH = 0x2d

/** Wraps around. */
export function toUint64(value: bigint): Uint64 {
  const wrapped = BigInt.asUintN(64, value)
  return wrapped <= Number.MAX_SAFE_INTEGER ? Number(wrapped) : wrapped
}

/** Wraps around. */
export function addUint64(value: Uint64, offset: Int64): Uint64 {
  if (typeof value === 'number' && typeof offset === 'number') {
    const sum = value + offset
    if (sum >= 0 && sum <= Number.MAX_SAFE_INTEGER) return sum
  }
  return toUint64(BigInt(value) + BigInt(offset))
}

/** The signed offset that `addUint64` takes from `base` to `value`. */
export function offsetFrom(base: Uint64, value: Uint64): Int64 {
  if (typeof base === 'number' && typeof value === 'number') return value - base
  return toInt64(BigInt.asIntN(64, BigInt(value) - BigInt(base)))!
}

/** As lenient as C's `strtoull`, since Redis is: spaces, a sign and zeros may lead. */
export function parseUint64(bytes: Bytes): Uint64 | undefined {
  const plain = parseDigits(bytes) ?? parseInt64(bytes)
  if (plain !== undefined) return plain < 0 ? undefined : plain
  const [, sign, digits] = /^[ \t-\r]*([+-]?)(\d+)$/.exec(bytes.toString()) ?? []
  if (digits === undefined || BigInt(digits) > UINT64_MAX) return undefined
  return toUint64(sign === '-' ? -BigInt(digits) : BigInt(digits))
}

export function loadUint64(heap: Heap, block: Block, word: number): Uint64 {
  const high = heap.word(block, word) >>> 0
  const low = heap.word(block, word + 1) >>> 0
  return high < 2 ** 21 ? high * 2 ** 32 + low : (BigInt(high) << 32n) + BigInt(low)
}

export function storeUint64(heap: Heap, block: Block, word: number, value: Uint64): void {
  heap.setWord(block, word, highHalf(value))
  heap.setWord(block, word + 1, lowHalf(value))
}

export class StreamId {
  static readonly min = new StreamId(0, 0)
  static readonly max = new StreamId(UINT64_MAX, UINT64_MAX)

  /** Both parts are numbers wherever that is exact: see `toUint64`. */
  constructor(
    readonly ms: Uint64,
    readonly sequence: Uint64,
  ) {}

  static load(heap: Heap, block: Block, word = 0): StreamId {
    return new StreamId(loadUint64(heap, block, word), loadUint64(heap, block, word + 2))
  }

  get isZero(): boolean {
    return this.ms === 0 && this.sequence === 0
  }

  get next(): StreamId | undefined {
    if (this.sequence !== UINT64_MAX) return new StreamId(this.ms, addUint64(this.sequence, 1))
    return this.ms === UINT64_MAX ? undefined : new StreamId(addUint64(this.ms, 1), 0)
  }

  get previous(): StreamId | undefined {
    if (this.sequence !== 0) return new StreamId(this.ms, addUint64(this.sequence, -1))
    return this.ms === 0 ? undefined : new StreamId(addUint64(this.ms, -1), UINT64_MAX)
  }

  isBefore(other: StreamId): boolean {
    return this.ms === other.ms ? this.sequence < other.sequence : this.ms < other.ms
  }

  equals(other: StreamId): boolean {
    return this.ms === other.ms && this.sequence === other.sequence
  }

  store(heap: Heap, block: Block, word = 0): void {
    storeUint64(heap, block, word, this.ms)
    storeUint64(heap, block, word + 2, this.sequence)
  }

  /** As `toString`, without making one. */
  toBytes(): Bytes {
    const { ms, sequence } = this
    if (typeof ms !== 'number' || typeof sequence !== 'number') return Bytes.of(this.toString())
    const dash = digitCount(ms)
    const text = Bytes.allocate(dash + 1 + digitCount(sequence))
    writeDigits(ms, text.buffer, text.start, text.start + dash)
    text.buffer[text.start + dash] = DASH
    writeDigits(sequence, text.buffer, text.start + dash + 1, text.end)
    return text
  }

  toString(): string {
    return `${this.ms.toString()}-${this.sequence.toString()}`
  }
}
