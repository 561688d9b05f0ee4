import { addInt64, toInt64, type Int64 } from '../base/int64'
import type { CommandContext } from './context'
import { invalidExpireTime } from './errors'

/** The four ways to give an expiry, by the names of SET's options. */
export const EXPIRY_UNITS = {
  EX: { scale: 1000, relative: true },
  PX: { scale: 1, relative: true },
  EXAT: { scale: 1000, relative: false },
  PXAT: { scale: 1, relative: false },
} as const
export type ExpiryUnit = keyof typeof EXPIRY_UNITS

/** The same, for a syntax line. */
export const EXPIRY_OPTIONS =
  'EX seconds | PX milliseconds | EXAT unix-time-seconds | PXAT unix-time-milliseconds'

/** A key or field without an expiry counts as expiring at infinity. */
export const EXPIRY_CONDITIONS: Partial<Record<string, (current: Int64, wanted: Int64) => boolean>> = {
  NX: (current) => current === Infinity,
  XX: (current) => current !== Infinity,
  GT: (current, wanted) => wanted > current,
  LT: (current, wanted) => wanted < current,
}

export function isExpiryUnit(keyword: string): keyword is ExpiryUnit {
  return Object.hasOwn(EXPIRY_UNITS, keyword)
}

/** In Unix milliseconds. */
export function toExpiryTime({ now, command }: CommandContext, amount: Int64, unit: ExpiryUnit): Int64 {
  const { scale, relative } = EXPIRY_UNITS[unit]
  const exact = typeof amount === 'number' && Number.isSafeInteger(amount * scale)
  const ms = exact ? amount * scale : toInt64(BigInt(amount) * BigInt(scale))
  const time = ms === undefined ? undefined : addInt64(ms, relative ? now : 0)
  if (time === undefined) throw invalidExpireTime(command.name)
  return time
}

/** For the commands that refuse zero and negative amounts. */
export function parsePositiveExpiry(context: CommandContext, index: number, unit: ExpiryUnit): Int64 {
  const amount = context.args.int64(index)
  if (amount <= 0) throw invalidExpireTime(context.command.name)
  return toExpiryTime(context, amount, unit)
}
