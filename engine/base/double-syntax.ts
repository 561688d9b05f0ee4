import type { Bytes } from './bytes'

const PLUS = 0x2b
const MINUS = 0x2d
const POINT = 0x2e
const ZERO = 0x30
const LOWER_A = 0x61
const LOWER_E = 0x65
const LOWER_P = 0x70
const LOWER_X = 0x78
const LOWER_CASE = 0x20

/** No double needs more digits than this to be rounded correctly, so of the rest only "not zero" counts. */
const DECIDING_DIGITS = 800
/** Past every double, and past any shift that the digits of a 512 MB argument could make up for. */
const HUGE_EXPONENT = 1e12
const EXACT_POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

interface DoubleReading {
  value: number
  /** Whether Redis refuses it as an argument, for overflowing to infinity or underflowing to zero. */
  outOfRange: boolean
}

/** Reads the whole text as C's `strtod` would, without leading space or NaN, in one pass over it. */
export function readDouble(text: Bytes): DoubleReading | undefined {
  const reading = readMagnitude(withoutSign(text))
  if (reading && text.at(0) === MINUS) reading.value = -reading.value
  return reading
}

function withoutSign(text: Bytes): Bytes {
  return text.length > 0 && (text.at(0) === PLUS || text.at(0) === MINUS) ? text.slice(1) : text
}

function readMagnitude(text: Bytes): DoubleReading | undefined {
  const isHex = text.length > 2 && text.at(0) === ZERO && (text.at(1) | LOWER_CASE) === LOWER_X
  const radix = isHex ? 16 : 10
  let at = isHex ? 2 : 0
  let point = -1
  let firstNonZero = -1
  let lastNonZero = -1
  let digitCount = 0
  let integer = 0
  for (; at < text.length; at++) {
    const digit = digitValue(text.at(at))
    if (digit < radix) {
      digitCount++
      integer = integer * radix + digit
      if (digit > 0) lastNonZero = at
      if (firstNonZero < 0) firstNonZero = lastNonZero
    } else if (text.at(at) === POINT && point < 0) point = at
    else break
  }
  if (digitCount === 0)
    return /^inf(inity)?$/i.test(text.excerpt(9)) ? { value: Infinity, outOfRange: false } : undefined
  const exponent = at === text.length ? 0 : readExponent(text.slice(at), isHex ? LOWER_P : LOWER_E)
  if (exponent === undefined) return undefined
  if (integer === 0) return { value: 0, outOfRange: false }

  const scale = point < 0 ? exponent : exponent - (at - point - 1)
  if (!isHex && integer <= Number.MAX_SAFE_INTEGER && Math.abs(scale) < EXACT_POWERS_OF_TEN.length) {
    const power = EXACT_POWERS_OF_TEN[Math.abs(scale)]!
    return { value: scale < 0 ? integer / power : integer * power, outOfRange: false }
  }

  const significant = text.slice(firstNonZero, lastNonZero + 1)
  const digits =
    significant.excerpt(DECIDING_DIGITS).replace('.', '') + (significant.length > DECIDING_DIGITS ? '1' : '')
  const wholeDigits = point < 0 ? at - firstNonZero : point - firstNonZero + (point < firstNonZero ? 1 : 0)
  const places = wholeDigits - digits.length
  const value = isHex ? scaleBinary(digits, places * 4 + exponent) : Number(`${digits}e${places + exponent}`)
  // Redis checks the range only of what its quick path for short decimals does not take.
  const significantDigits = wholeDigits + exponent - scale
  const isChecked = isHex || significantDigits > 19 || scale < -342 || scale > 308
  return { value, outOfRange: isChecked && (value === 0 || value === Infinity) }
}

/** Infinity for a byte that is no hexadecimal digit. */
function digitValue(byte: number): number {
  if (byte >= ZERO && byte <= ZERO + 9) return byte - ZERO
  const letter = (byte | LOWER_CASE) - LOWER_A
  return letter >= 0 && letter < 6 ? letter + 10 : Infinity
}

function readExponent(text: Bytes, marker: number): number | undefined {
  const digits = withoutSign(text.slice(1))
  if ((text.at(0) | LOWER_CASE) !== marker || digits.length === 0) return undefined
  let exponent = 0
  for (let at = 0; at < digits.length; at++) {
    const digit = digitValue(digits.at(at))
    if (digit > 9) return undefined
    exponent = Math.min(exponent * 10 + digit, HUGE_EXPONENT)
  }
  return text.at(1) === MINUS ? -exponent : exponent
}

/** `hexDigits` × 2^`power`, by way of its exact decimal spelling so that it is rounded only once. */
function scaleBinary(hexDigits: string, power: number): number {
  if (power > 1024) return Infinity
  if (power + hexDigits.length * 4 < -1075) return 0
  const significand = BigInt(`0x${hexDigits}`)
  if (power >= 0) return Number(significand << BigInt(power))
  return Number(`${(significand * 5n ** BigInt(-power)).toString()}e${power}`)
}
