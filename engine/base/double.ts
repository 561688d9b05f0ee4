import { Bytes } from './bytes'
import { digitCount, parseDigits, writeDigits } from './digits'
import { readDouble } from './double-syntax'
import { grisu2, type Decimal } from './grisu'

/** Up to here Redis prints every digit of an integer. */
const LARGEST_PLAIN_INTEGER = 2 ** 62

const PLUS = 0x2b
const MINUS = 0x2d
const POINT = 0x2e
const ZERO = 0x30
const LOWER_E = 0x65

/** What is printed goes after the minus sign, which a negative number's range takes in. */
const printed = Buffer.alloc(32, MINUS)
const UNSIGNED = 1

/** Undefined for anything but a decimal or hexadecimal number that a double can hold, or an infinity. */
export function parseDouble(bytes: Bytes): number | undefined {
  const whole = parseDigits(bytes)
  if (whole !== undefined) return whole
  const reading = readDouble(bytes)
  return reading && !reading.outOfRange ? reading.value : undefined
}

/**
 * As Redis reads the bound of a score range: the text ends at a zero byte, may start with white space,
 * is 0 if empty, and may overflow or underflow.
 */
export function parseLooseDouble(bytes: Bytes): number | undefined {
  let start = 0
  while (start < bytes.length && isSpace(bytes.at(start))) start++
  let end = start
  while (end < bytes.length && bytes.at(end) !== 0) end++
  return end === 0 ? 0 : readDouble(bytes.slice(start, end))?.value
}

function isSpace(byte: number): boolean {
  return byte === 0x20 || (byte >= 0x09 && byte <= 0x0d)
}

/** As Redis prints a score. */
export function formatDouble(value: number): string {
  return printDouble(value).toString()
}

/** As `formatDouble`, in bytes that are good until the next number is printed. */
export function printDouble(value: number): Bytes {
  const magnitude = Math.abs(value)
  const start = value < 0 || Object.is(value, -0) ? 0 : UNSIGNED
  if (Number.isSafeInteger(magnitude)) return new Bytes(printed, start, putInteger(magnitude, UNSIGNED))
  // With three decimals or fewer, a number is never so near the edge of its interval that Grisu2 misses it.
  const thousandths = Math.round(magnitude * 1000)
  if (magnitude < 1e12 && thousandths / 1000 === magnitude) {
    let end = putDecimals(thousandths, 3)
    while (printed[end - 1] === ZERO) end--
    return new Bytes(printed, start, end)
  }
  if (!Number.isFinite(value) || (magnitude <= LARGEST_PLAIN_INTEGER && Number.isInteger(magnitude)))
    return Bytes.of(formatFixed(value, 0))
  return new Bytes(printed, start, putDecimal(grisu2(magnitude)))
}

/** A safe integer that is not negative, with a point before its last `places` digits. Good as `printDouble`. */
export function printScaled(units: number, places: number): Bytes {
  return new Bytes(printed, UNSIGNED, putDecimals(units, places))
}

/** As C's `%.17g`. */
export function formatSeventeenDigits(value: number): string {
  return formatSignificant(value, 17)
}

/** As C's `%.*g`. */
export function formatSignificant(value: number, precision: number): string {
  return withSign(value, (magnitude) => {
    if (Number.isSafeInteger(magnitude) && magnitude < 10 ** precision) return String(magnitude)
    if (precision <= 15 && magnitude >= 1e-4 && !Number.isInteger(magnitude)) {
      // Up to 15 digits survive the way through a double, so the shortest spelling is the rounded one.
      const shortest = String(magnitude)
      if (shortest.length <= precision + 1) return shortest
    }
    const places = precision - 1
    const power = Number(magnitude.toExponential(places).split('e')[1])
    const digits = scaleExactly(magnitude, places - power)
    const isPlain = power >= -4 && power < precision
    const text = withPoint(digits, isPlain ? places - power : places).replace(/(\.\d*[1-9])0*$|\.0*$/, '$1')
    return isPlain ? text : text + exponentText(power)
  })
}

/** As C's `%.*f`. */
export function formatFixed(value: number, places: number): string {
  return withSign(value, (magnitude) => withPoint(scaleExactly(magnitude, places), places))
}

function withSign(value: number, format: (magnitude: number) => string): string {
  if (Number.isNaN(value)) return 'nan'
  const text = Number.isFinite(value) ? format(Math.abs(value)) : 'inf'
  return value < 0 || Object.is(value, -0) ? `-${text}` : text
}

// Each of these writes to `printed`, and returns where it stopped.

function putInteger(value: number, at: number): number {
  const end = at + digitCount(value)
  writeDigits(value, printed, at, end)
  return end
}

function putDecimals(units: number, places: number): number {
  const end = UNSIGNED + Math.max(digitCount(units), places + 1)
  writeDigits(units, printed, UNSIGNED, end)
  for (let at = end; at > end - places; at--) printed[at] = printed[at - 1]!
  printed[end - places] = POINT
  return end + 1
}

function putDecimal({ digits, exponent }: Decimal): number {
  const power = exponent + digits.length - 1
  const isPlain = exponent >= 0 ? exponent < 8 : exponent > -7 || Math.abs(power) < 4
  if (isPlain) return putPlaces(digits, power + 1)
  const end = putPlaces(digits, 1)
  printed[end] = LOWER_E
  printed[end + 1] = power < 0 ? MINUS : PLUS
  return putInteger(Math.abs(power), end + 2)
}

/** The point comes after `wholeDigits` of the digits. Zeros fill any room between them and it. */
function putPlaces({ buffer, start, length }: Bytes, wholeDigits: number): number {
  let at = UNSIGNED
  for (let place = Math.min(wholeDigits - 1, 0); place < Math.max(length, wholeDigits); place++) {
    if (place === wholeDigits) printed[at++] = POINT
    printed[at++] = place >= 0 && place < length ? buffer[start + place]! : ZERO
  }
  return at
}

function withPoint(digits: string, places: number): string {
  if (places === 0) return digits
  const padded = digits.padStart(places + 1, '0')
  return `${padded.slice(0, -places)}.${padded.slice(-places)}`
}

function exponentText(power: number): string {
  return (power < 0 ? 'e-' : 'e+') + String(Math.abs(power)).padStart(2, '0')
}

/** The digits of `magnitude` × 10^`power`, rounded half to even, where `toFixed` would round half up. */
function scaleExactly(magnitude: number, power: number): string {
  let doublings = 0n
  for (; !Number.isInteger(magnitude); doublings += 32n) magnitude *= 2 ** 32
  const numerator = BigInt(magnitude) * 10n ** BigInt(Math.max(power, 0))
  const denominator = (10n ** BigInt(Math.max(-power, 0))) << doublings
  const quotient = numerator / denominator
  const roundsUp = (numerator % denominator) * 2n + (quotient & 1n) > denominator
  return (roundsUp ? quotient + 1n : quotient).toString()
}
