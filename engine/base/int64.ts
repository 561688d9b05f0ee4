import { Bytes } from './bytes'
import { digitCount, writeDigits } from './digits'

/** A signed 64-bit integer: a number wherever that is exact, a bigint only beyond. So `===` and `<` work. */
export type Int64 = number | bigint

export const INT64_MAX = 2n ** 63n - 1n
export const INT64_MIN = -(2n ** 63n)

const MINUS = 0x2d
const ZERO = 0x30

/** Undefined when the value does not fit 64 bits. */
export function toInt64(value: bigint): Int64 | undefined {
  if (value < INT64_MIN || value > INT64_MAX) return undefined
  const number = Number(value)
  return Number.isSafeInteger(number) ? number : value
}

/** Undefined on overflow. */
export function addInt64(a: Int64, b: Int64): Int64 | undefined {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b
  return toInt64(BigInt(a) + BigInt(b))
}

export function int64FromHalves(high: number, low: number): Int64 {
  const number = high * 2 ** 32 + (low >>> 0)
  return Number.isSafeInteger(number) ? number : (BigInt(high) << 32n) + BigInt(low >>> 0)
}

export function highHalf(value: Int64): number {
  return typeof value === 'number' ? Math.floor(value / 2 ** 32) : Number(value >> 32n)
}

export function lowHalf(value: Int64): number {
  return typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, value))
}

/** Up to four bytes, as `readIntLE`, whose checks of its arguments take longer than the reading. */
export function readSigned(buffer: Buffer, at: number, width: number): number {
  let value = (buffer[at + --width]! << 24) >> 24
  while (width > 0) value = (value << 8) | buffer[at + --width]!
  return value
}

export function writeSigned(buffer: Buffer, at: number, width: number, value: number): void {
  for (const end = at + width; at < end; value >>= 8) buffer[at++] = value
}

/** Accepts only the one spelling that prints back the same: no plus, spaces, leading zeros or "-0". */
export function parseInt64({ buffer, start, end }: Bytes): Int64 | undefined {
  if (end - start > 20 || end === start) return undefined
  const first = buffer[start] === MINUS ? start + 1 : start
  if (first === end) return undefined
  if (buffer[first] === ZERO) return end - start === 1 ? 0 : undefined
  let value = 0
  for (let i = first; i < end; i++) {
    const digit = buffer[i]! - ZERO
    if (digit < 0 || digit > 9) return undefined
    value = value * 10 + digit
  }
  if (value > Number.MAX_SAFE_INTEGER) return toInt64(BigInt(buffer.toString('latin1', start, end)))
  return first === start ? value : -value
}

export function formatInt64(value: Int64): Bytes {
  if (typeof value !== 'number' || value < 0) return Bytes.of(String(value))
  const text = Bytes.allocate(digitCount(value))
  writeDigits(value, text.buffer, text.start, text.end)
  return text
}
