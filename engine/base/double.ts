import type { Bytes } from './bytes'
import { readDouble } from './double-syntax'
import { grisu2, type Decimal } from './grisu'

/** Up to here Redis prints every digit of an integer. */
const LARGEST_PLAIN_INTEGER = 2 ** 62

/** Undefined for anything but a decimal or hexadecimal number that a double can hold, or an infinity. */
export function parseDouble(bytes: Bytes): number | undefined {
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
  // With three decimals or fewer, a number is never so near the edge of its interval that Grisu2 misses it.
  if (value > 0 && value < 1e12 && Math.round(value * 1000) / 1000 === value) return String(value)
  return withSign(value, (magnitude) => {
    if (Number.isSafeInteger(magnitude)) return String(magnitude)
    const isPlain = magnitude <= LARGEST_PLAIN_INTEGER && Number.isInteger(magnitude)
    return isPlain ? BigInt(magnitude).toString() : layOut(grisu2(magnitude))
  })
}

/** As C's `%.17g`. */
export function formatSeventeenDigits(value: number): string {
  return formatSignificant(value, 17)
}

/** As C's `%.*g`. */
export function formatSignificant(value: number, precision: number): string {
  return withSign(value, (magnitude) => {
    if (Number.isSafeInteger(magnitude) && magnitude < 10 ** precision) return String(magnitude)
    const places = precision - 1
    const power = Number(magnitude.toExponential(places).split('e')[1])
    const digits = scaleExactly(magnitude, places - power)
    const isPlain = power >= -4 && power < precision
    const text = withPoint(digits, isPlain ? places - power : places).replace(/(\.\d*[1-9])0*$|\.0*$/, '$1')
    return isPlain ? text : text + exponentText(power, 2)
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

function layOut({ digits, exponent }: Decimal): string {
  const power = exponent + digits.length - 1
  if (exponent >= 0 && exponent < 8) return digits + '0'.repeat(exponent)
  if (exponent < 0 && (exponent > -7 || Math.abs(power) < 4)) return withPoint(digits, -exponent)
  return withPoint(digits, digits.length - 1) + exponentText(power, 1)
}

function withPoint(digits: string, places: number): string {
  if (places === 0) return digits
  const padded = digits.padStart(places + 1, '0')
  return `${padded.slice(0, -places)}.${padded.slice(-places)}`
}

function exponentText(power: number, width: number): string {
  return (power < 0 ? 'e-' : 'e+') + String(Math.abs(power)).padStart(width, '0')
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
