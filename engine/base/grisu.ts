// Grisu2, from Florian Loitsch, "Printing Floating-Point Numbers Quickly and Accurately with Integers".
// Its digits always read back as the same double, but now and then they are not JavaScript's shortest ones.

const WORD = 2 ** 32
const ZERO = 0x30

/** An unsigned 64-bit integer. */
interface Wide {
  high: number
  low: number
}

/** 10^decimal, rounded to a 64-bit significand times 2^binary. */
interface CachedPower extends Wide {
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
  return { high: Number(significand >> 32n), low: Number(significand & 0xffffffffn), decimal, binary }
})
const POWERS_OF_TWO = Float64Array.from({ length: 65 }, (_, power) => 2 ** power)

const bits = new DataView(new ArrayBuffer(8))
const digits = Buffer.alloc(24)

/** The value `digits` × 10^`exponent`. */
export interface Decimal {
  digits: string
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
  const scaled = multiply(offset(normalized, 0), power)
  const upper = multiply(offset(normalized, halfGap), power)
  const lower = multiply(offset(normalized, significand === 2 ** 52 ? -halfGap / 2 : -halfGap), power)

  // Each product may be off by one, so the interval is narrowed by one at both ends.
  const top = carry(upper.high, upper.low - 1)
  const fractionBits = -(binary + power.binary + 64)
  const decimal = generateDigits(top, fractionBits, difference(top, lower) - 1, difference(top, scaled))
  decimal.exponent -= power.decimal
  return decimal
}

function cachedPowerFor(binary: number): CachedPower {
  // Where two powers would do, the one nearer to this estimate gives Redis's digits.
  let index = Math.trunc((Math.trunc(-(binary + 87) * Math.LOG10E * Math.LN2) - FIRST_POWER) / POWER_STEP)
  while (binary + CACHED_POWERS[index]!.binary + 64 < -MOST_FRACTION_BITS) index++
  return CACHED_POWERS[index]!
}

/** Writes digits of `top` until what is left of it is within `width`. The value is `distance` below `top`. */
function generateDigits(top: Wide, fractionBits: number, width: number, distance: number): Decimal {
  const one = POWERS_OF_TWO[fractionBits]!
  const highOne = one / WORD
  let whole = Math.floor(top.high / highOne)
  let high = top.high - whole * highOne
  let { low } = top
  let length = 0

  for (let exponent = 9, place = 1e9; exponent >= 0; exponent--, place /= 10) {
    const digit = Math.floor(whole / place)
    if (digit > 0 || length > 0) digits[length++] = ZERO + digit
    whole -= digit * place
    const rest = whole * one + high * WORD + low
    if (rest <= width) return { digits: approach(length, rest, place * one, width, distance), exponent }
  }
  for (let exponent = -1; ; exponent--) {
    high = high * 10 + Math.floor((low * 10) / WORD)
    low = (low * 10) >>> 0
    width *= 10
    distance *= 10
    const digit = Math.floor(high / highOne)
    digits[length++] = ZERO + digit
    high -= digit * highOne
    const rest = high * WORD + low
    if (rest < width) return { digits: approach(length, rest, one, width, distance), exponent }
  }
}

/** Lowers the last digit, worth `unit`, while that stays in the interval and comes closer to the value. */
function approach(length: number, rest: number, unit: number, width: number, distance: number): string {
  for (; width - rest >= unit && distance - rest > unit / 2; rest += unit) digits[length - 1]!--
  return digits.toString('latin1', 0, length)
}

function carry(high: number, low: number): Wide {
  const carried = Math.floor(low / WORD)
  return { high: high + carried, low: low - carried * WORD }
}

/** The exact sum, which a double cannot hold. */
function offset(value: number, by: number): Wide {
  const { high, low } = carry(0, value)
  return carry(high, low + by)
}

function difference(a: Wide, b: Wide): number {
  return (a.high - b.high) * WORD + (a.low - b.low)
}

/** The upper half of the 128-bit product, rounded. */
function multiply(a: Wide, b: Wide): Wide {
  const middle = lowWord(a.high, b.low) + lowWord(a.low, b.high) + highWord(a.low, b.low) + WORD / 2
  const low = lowWord(a.high, b.high) + highWord(a.high, b.low) + highWord(a.low, b.high)
  return carry(highWord(a.high, b.high), low + Math.floor(middle / WORD))
}

function lowWord(a: number, b: number): number {
  return Math.imul(a, b) >>> 0
}

/** The product as a double is off by far less than a word, so rounding recovers the exact upper word. */
function highWord(a: number, b: number): number {
  return Math.round((a * b - lowWord(a, b)) / WORD)
}
