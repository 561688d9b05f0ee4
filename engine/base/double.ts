import type { Bytes } from './bytes'

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const INFINITE = /^[+-]?inf(inity)?$/i

/** Undefined for anything but a number that a double can hold, or an infinity spelled out. */
export function parseDouble(bytes: Bytes): number | undefined {
  const text = bytes.toString()
  if (INFINITE.test(text)) return text.startsWith('-') ? -Infinity : Infinity
  if (!DECIMAL.test(text)) return undefined
  const value = Number(text)
  const underflows = value === 0 && /^[^e]*[1-9]/i.test(text)
  return Number.isFinite(value) && !underflows ? value : undefined
}

/** As Redis prints a score. */
export function formatDouble(value: number): string {
  if (Number.isNaN(value)) return 'nan'
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf'
  return Object.is(value, -0) ? '-0' : String(value)
}
