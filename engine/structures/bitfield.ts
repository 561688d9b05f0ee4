import type { Bytes } from '../base/bytes'
import { addInt64, highHalf, int64FromHalves, lowHalf, toInt64, type Int64 } from '../base/int64'
import { byteOfBit } from './bitmap'

export type Overflow = 'WRAP' | 'SAT' | 'FAIL'

/** An integer of some width, stored highest bit first at any bit offset. BigInt is used only beyond 2^53. */
export class FieldType {
  private static readonly byName = new Map<string, FieldType>()

  static {
    for (let width = 1; width <= 64; width++) this.byName.set(`i${width}`, new FieldType(true, width))
    for (let width = 1; width <= 63; width++) this.byName.set(`u${width}`, new FieldType(false, width))
  }

  /** From `i1` to `i64`, and from `u1` to `u63`. */
  static named(name: string): FieldType | undefined {
    return this.byName.get(name)
  }

  private readonly min: Int64
  private readonly max: Int64
  /** Up to this, Redis takes a value that is assigned for one that is too high. */
  private readonly wrapsAboveMaxUpTo: Int64

  private constructor(
    private readonly signed: boolean,
    readonly width: number,
  ) {
    const max = 2n ** BigInt(signed ? width - 1 : width) - 1n
    this.min = signed ? toInt64(-max - 1n)! : 0
    this.max = toInt64(max)!
    // It reads a negative value for an unsigned field as unsigned, and its distance to `max` can overflow.
    this.wrapsAboveMaxUpTo = !signed ? -1 : width < 64 ? max - 2n ** 63n : -Infinity
  }

  /** Bits past the end are 0. */
  read(bytes: Bytes, offset: number): Int64 {
    const leadingWidth = this.width > 32 ? this.width - 32 : this.width
    const leading = this.extend(readBits(bytes, offset, leadingWidth), leadingWidth)
    return this.width > 32 ? int64FromHalves(leading, readBits(bytes, offset + leadingWidth, 32)) : leading
  }

  /** Keeps the bits of `value` that fit. The field must be inside `bytes`. */
  write(bytes: Bytes, offset: number, value: Int64): void {
    const highWidth = Math.max(this.width - 32, 0)
    writeBits(bytes, offset, highWidth, highHalf(value))
    writeBits(bytes, offset + highWidth, this.width - highWidth, lowHalf(value))
  }

  /** What the field holds once it is set to `value`. Undefined if that fails. */
  assigned(value: Int64, overflow: Overflow): Int64 | undefined {
    return overflow === 'SAT' && value <= this.wrapsAboveMaxUpTo ? this.max : this.fit(value, overflow)
  }

  /** What the field holds once `increment` is added to `held`. Undefined if that fails. */
  incremented(held: Int64, increment: Int64, overflow: Overflow): Int64 | undefined {
    return this.fit(addInt64(held, increment) ?? BigInt(held) + BigInt(increment), overflow)
  }

  private fit(value: Int64, overflow: Overflow): Int64 | undefined {
    if (value >= this.min && value <= this.max) return value
    if (overflow === 'FAIL') return undefined
    if (overflow === 'SAT') return value < this.min ? this.min : this.max
    return this.width > 32
      ? int64FromHalves(this.extend(highHalf(value), this.width - 32), lowHalf(value))
      : this.extend(lowHalf(value), this.width)
  }

  /** The value of the low `width` bits of a word. */
  private extend(word: number, width: number): number {
    const unused = 32 - width
    return this.signed ? (word << unused) >> unused : (word << unused) >>> unused
  }
}

/** Up to 32 bits, as the low bits of a word. */
function readBits(bytes: Bytes, offset: number, width: number): number {
  let word = 0
  for (let index = byteOfBit(offset), skipped = offset & 7; width > 0; index++, skipped = 0) {
    const taken = Math.min(8 - skipped, width)
    const byte = index < bytes.length ? bytes.at(index) : 0
    word = (word << taken) | ((byte & (0xff >>> skipped)) >>> (8 - skipped - taken))
    width -= taken
  }
  return word
}

/** Writes the low `width` bits of a word. */
function writeBits({ buffer, start }: Bytes, offset: number, width: number, word: number): void {
  for (let at = start + byteOfBit(offset), skipped = offset & 7; width > 0; at++, skipped = 0) {
    const taken = Math.min(8 - skipped, width)
    const shift = 8 - skipped - taken
    const mask = ((1 << taken) - 1) << shift
    width -= taken
    buffer[at] = (buffer[at]! & ~mask) | (((word >>> width) << shift) & mask)
  }
}
