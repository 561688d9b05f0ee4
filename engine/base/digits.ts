import type { Bytes } from './bytes'

const ZERO = 0x30
const BILLION = 1e9
const EXACT_DIGITS = 15

/** Most numbers are a few digits and nothing else. Undefined for any other text. */
export function parseDigits({ buffer, start, end }: Bytes): number | undefined {
  if (start === end || end - start > EXACT_DIGITS) return undefined
  let value = 0
  for (let at = start; at < end; at++) {
    const digit = buffer[at]! - ZERO
    if (digit < 0 || digit > 9) return undefined
    value = value * 10 + digit
  }
  return value
}

/** Of a safe integer that is not negative. */
export function digitCount(value: number): number {
  let count = 1
  for (let limit = 10; limit <= value; limit *= 10) count++
  return count
}

/** Fills the range with a safe integer that is not negative, after as many zeros as it takes. */
export function writeDigits(value: number, target: Uint8Array, start: number, end: number): void {
  if (end - start <= 9) return writeWord(value | 0, target, start, end)
  const high = Math.floor(value / BILLION)
  writeWord(high | 0, target, start, end - 9)
  writeWord((value - high * BILLION) | 0, target, end - 9, end)
}

/** In 32-bit arithmetic, where dividing by ten is a multiplication. */
function writeWord(value: number, target: Uint8Array, start: number, end: number): void {
  while (end > start) {
    const rest = (value / 10) | 0
    target[--end] = ZERO + value - rest * 10
    value = rest
  }
}
