import { Bytes } from './bytes'

const PRECISION = 64
/** The weight of the last bit of a subnormal number. */
const LEAST_EXPONENT = -16445
/** Every finite number is below 2 to this power. */
const OVERFLOW_EXPONENT = 16384
/** No number that can be held is this many powers of two away from 1. */
const FAR_OUT_OF_RANGE = 20_000

const LONGEST_TEXT = 5 * 1024 - 1
const PRINTED_DECIMALS = 17
const PRINTED_SCALE = 10n ** BigInt(PRINTED_DECIMALS)

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i
const INFINITE = /^([+-]?)inf(?:inity)?$/i

/**
 * The 80-bit `long double` of x86-64, in which Redis adds floats: `significand × 2^exponent`, rounded to
 * nearest, ties to even. An infinity is held as the first power of two that is out of range.
 */
export class LongDouble {
  static readonly zero = new LongDouble(0n, 0)
  static readonly largest = new LongDouble(2n ** BigInt(PRECISION) - 1n, OVERFLOW_EXPONENT - PRECISION)
  private static readonly infinity = new LongDouble(1n, OVERFLOW_EXPONENT)

  private constructor(
    private readonly significand: bigint,
    private readonly exponent: number,
  ) {}

  /** Reads what C's `strtold` does. Undefined for NaN, and for digits that round to zero or to an infinity. */
  static parse(bytes: Bytes): LongDouble | undefined {
    if (bytes.length > LONGEST_TEXT) return undefined
    const text = bytes.toString()
    const decimal = DECIMAL.exec(text)
    const parts = decimal ?? HEXADECIMAL.exec(text) ?? INFINITE.exec(text)
    if (!parts) return undefined
    const [, sign, whole, fraction = '', power = '0'] = parts
    let magnitude: LongDouble | undefined = LongDouble.infinity
    if (whole !== undefined) {
      magnitude = decimal
        ? LongDouble.fromDigits(BigInt(whole + fraction), Number(power) - fraction.length, 10)
        : LongDouble.fromDigits(BigInt(`0x${whole}${fraction}`), Number(power) - fraction.length * 4, 2)
    }
    return sign === '-' ? magnitude?.negated() : magnitude
  }

  get isFinite(): boolean {
    return this.exponent < OVERFLOW_EXPONENT
  }

  negated(): LongDouble {
    return new LongDouble(-this.significand, this.exponent)
  }

  /** If either is infinite, so is the result, also where C's would be NaN. */
  plus(other: LongDouble): LongDouble {
    if (!this.isFinite) return this
    if (!other.isFinite) return other
    const [sum, exponent] = this.exactSum(other)
    return sum < 0n ? LongDouble.rounded(-sum, exponent).negated() : LongDouble.rounded(sum, exponent)
  }

  isBelow(other: LongDouble): boolean {
    return this.exactSum(other.negated())[0] < 0n
  }

  /** As Redis prints a finite one: to 17 decimals, without an exponent or trailing zeros. */
  format(): Bytes {
    const negative = this.significand < 0n
    const scaled = shiftRounding(
      (negative ? -this.significand : this.significand) * PRINTED_SCALE,
      -this.exponent,
    )
    const digits = scaled.toString().padStart(PRINTED_DECIMALS + 1, '0')
    const sign = negative && scaled > 0n ? '-' : ''
    const fraction = `.${digits.slice(-PRINTED_DECIMALS)}`.replace(/\.?0*$/, '')
    return Bytes.of(sign + digits.slice(0, -PRINTED_DECIMALS) + fraction)
  }

  private exactSum(other: LongDouble): [significand: bigint, exponent: number] {
    const exponent = Math.min(this.exponent, other.exponent)
    const ours = this.significand << BigInt(this.exponent - exponent)
    return [ours + (other.significand << BigInt(other.exponent - exponent)), exponent]
  }

  /** `digits × base^power`, if it is in range. */
  private static fromDigits(digits: bigint, power: number, base: 2 | 10): LongDouble | undefined {
    if (digits === 0n) return LongDouble.zero
    if (Math.abs(bitLength(digits) + power * Math.log2(base)) > FAR_OUT_OF_RANGE) return undefined
    const scale = BigInt(base) ** BigInt(Math.abs(power))
    const value = power < 0 ? LongDouble.quotient(digits, scale) : LongDouble.rounded(digits * scale, 0)
    return value.isFinite && value.significand !== 0n ? value : undefined
  }

  private static quotient(dividend: bigint, divisor: bigint): LongDouble {
    const shift = Math.max(PRECISION + 2 + bitLength(divisor) - bitLength(dividend), 0)
    const widened = dividend << BigInt(shift)
    // A last bit for the remainder tells a tie from what is just above one.
    const remainderBit = widened % divisor === 0n ? 0n : 1n
    return LongDouble.rounded(((widened / divisor) << 1n) | remainderBit, -shift - 1)
  }

  private static rounded(magnitude: bigint, exponent: number): LongDouble {
    const excess = Math.max(bitLength(magnitude) - PRECISION, LEAST_EXPONENT - exponent, 0)
    const significand = shiftRounding(magnitude, excess)
    if (bitLength(significand) + exponent + excess > OVERFLOW_EXPONENT) return LongDouble.infinity
    return new LongDouble(significand, exponent + excess)
  }
}

function bitLength(magnitude: bigint): number {
  const hex = magnitude.toString(16)
  return hex.length * 4 + 28 - Math.clz32(parseInt(hex[0]!, 16))
}

/** `magnitude / 2^bits`, to the nearest integer, ties to even. */
function shiftRounding(magnitude: bigint, bits: number): bigint {
  const shift = BigInt(bits)
  const floor = magnitude >> shift
  if (bits <= 0) return floor
  return (magnitude + (1n << (shift - 1n)) - 1n + (floor & 1n)) >> shift
}
