// Grisu2, from Florian Loitsch, "Printing Floating-Point Numbers Quickly and Accurately with Integers".
// Its digits always read back as the same double, but now and then they are not JavaScript's shortest ones.

import { Bytes } from './bytes'
import { digitCount, writeDigits } from './digits'

const WORD = 2 ** 32
const ZERO = 0x30

/** An unsigned 64-bit integer. Each half holds its bits as a signed 32-bit integer. */
class Wide {
  high = 0
  low = 0

  /** Becomes the upper half, rounded, of (`value` + `offset`) × `power`. A double cannot hold that sum. */
  setProduct(value: number, offset: number, power: CachedPower): void {
    const words = Math.floor(value / WORD)
    const remainder = value - words * WORD + offset
    const high = (words + Math.floor(remainder / WORD)) | 0
    const low = remainder | 0
    const second = lowWord(high, power.low) + lowWord(low, power.high) + highWord(low, power.low) + WORD / 2
    const third = lowWord(high, power.high) + highWord(high, power.low) + highWord(low, power.high)
    const carried = third + Math.floor(second / WORD)
    this.high = (highWord(high, power.high) + Math.floor(carried / WORD)) | 0
    this.low = carried | 0
  }

  minus(other: Wide): number {
    return ((this.high >>> 0) - (other.high >>> 0)) * WORD + ((this.low >>> 0) - (other.low >>> 0))
  }
}

/** 10^decimal, rounded to a 64-bit significand times 2^binary. */
interface CachedPower {
  high: number
  low: number
  decimal: number
  binary: number
}

const FIRST_POWER = -348
const POWER_STEP = 8
/** Scaling leaves between 32 and this many bits after the binary point. */
const MOST_FRACTION_BITS = 60

const CACHED_POWERS = Array.from({ length: 87 }, (_, index): CachedPower => {
  const decimal = FIRST_POWER + index * POWER_STEP
  const binary = Math.floor(decimal * Math.log2(10)) - 63
  const numerator = (10n ** BigInt(Math.max(decimal, 0))) << BigInt(Math.max(-binary, 0))
  const denominator = (10n ** BigInt(Math.max(-decimal, 0))) << BigInt(Math.max(binary, 0))
  const significand = ((2n * numerator) / denominator + 1n) >> 1n
  return { high: Number(significand >> 32n) | 0, low: Number(significand & 0xffffffffn) | 0, decimal, binary }
})
const POWERS_OF_TWO = Float64Array.from({ length: 65 }, (_, power) => 2 ** power)

const bits = new DataView(new ArrayBuffer(8))
const digits = Buffer.alloc(24)
const [scaled, upper, lower] = [new Wide(), new Wide(), new Wide()]

/** The value `digits` × 10^`exponent`. The digits are good until the next call. */
export interface Decimal {
  digits: Bytes
  exponent: number
}

/** `value` is finite and above zero. */
export function grisu2(value: number): Decimal {
  bits.setFloat64(0, value)
  const biased = bits.getUint32(0) >>> 20
  const high = (bits.getUint32(0) & 0xfffff) | (biased === 0 ? 0 : 0x100000)
  const significand = high * WORD + bits.getUint32(4)
  const shift = high === 0 ? 32 + Math.clz32(significand) : Math.clz32(high)
  const binary = Math.max(biased, 1) - 1075 - shift
  const power = cachedPowerFor(binary)

  // The value, and the points halfway to its neighbours. Below a power of two the neighbour is nearer.
  const normalized = significand * POWERS_OF_TWO[shift]!
  const halfGap = POWERS_OF_TWO[shift - 1]!
  scaled.setProduct(normalized, 0, power)
  upper.setProduct(normalized, halfGap, power)
  lower.setProduct(normalized, significand === 2 ** 52 ? -halfGap / 2 : -halfGap, power)

  // Each product may be off by one, so the interval is narrowed by one at both ends.
  if (upper.low === 0) upper.high = (upper.high - 1) | 0
  upper.low = (upper.low - 1) | 0
  const decimal = generateDigits(-(binary + power.binary + 64))
  decimal.exponent -= power.decimal
  return decimal
}

function cachedPowerFor(binary: number): CachedPower {
  // Where two powers would do, the one nearer to this estimate gives Redis's digits.
  let index = Math.trunc((Math.trunc(-(binary + 87) * Math.LOG10E * Math.LN2) - FIRST_POWER) / POWER_STEP)
  while (binary + CACHED_POWERS[index]!.binary + 64 < -MOST_FRACTION_BITS) index++
  return CACHED_POWERS[index]!
}

/** Writes digits of `upper` until what is left of it is within the interval. */
function generateDigits(fractionBits: number): Decimal {
  let width = upper.minus(lower) - 1
  let distance = upper.minus(scaled)
  const highBits = fractionBits - 32
  const highMask = (1 << highBits) - 1
  const whole = upper.high >>> highBits
  let high = upper.high & highMask
  let { low } = upper
  let rest = high * WORD + (low >>> 0)
  let unit = POWERS_OF_TWO[fractionBits]!
  let exponent = 0
  let length = digitCount(whole)
  writeDigits(whole, digits, 0, length)

  if (rest <= width) {
    // The whole part is already more than enough.
    for (; length > 1; length--, exponent++, unit *= 10) {
      const more = rest + (digits[length - 1]! - ZERO) * unit
      if (more > width) break
      rest = more
    }
  } else {
    do {
      const carry = ((low >>> 16) * 10 + (((low & 0xffff) * 10) >>> 16)) >>> 16
      high = (Math.imul(high, 10) + carry) | 0
      low = Math.imul(low, 10)
      digits[length++] = ZERO + (high >>> highBits)
      high &= highMask
      width *= 10
      distance *= 10
      exponent--
      rest = high * WORD + (low >>> 0)
    } while (rest >= width)
  }
  // The last digit is lowered while that stays in the interval and comes closer to the value.
  for (; width - rest >= unit && distance - rest > unit / 2; rest += unit) digits[length - 1]!--
  return { digits: new Bytes(digits, 0, length), exponent }
}

function lowWord(a: number, b: number): number {
  return Math.imul(a, b) >>> 0
}

/** The product as a double is off by far less than a word, so rounding recovers the exact upper word. */
function highWord(a: number, b: number): number {
  return Math.floor(((a >>> 0) * (b >>> 0) - lowWord(a, b)) / WORD + 0.5)
}
