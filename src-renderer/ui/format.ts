import { t } from '../../language'

// English and Chinese write their numbers alike.
const whole = new Intl.NumberFormat('en-US')
const oneDecimal = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 })

/** `1,204` */
export function formatCount(count: number | bigint): string {
  return whole.format(count)
}

const compact = new Intl.NumberFormat('en-US', { notation: 'compact' })

/** `896`, `3.9K`, `11M` */
export function formatShortCount(count: number): string {
  return compact.format(count)
}

const sizeUnits = ['B', 'KB', 'MB', 'GB', 'TB']

/** `96 B`, `2.1 MB`, `512 MB`, in powers of 1,024 as Redis counts. */
export function formatSize(bytes: number): string {
  let amount = bytes
  let unit = 0
  for (; Math.round(amount) >= 1024 && unit < sizeUnits.length - 1; unit++) amount /= 1024
  return `${oneDecimal.format(amount < 100 ? amount : Math.round(amount))} ${sizeUnits[unit]!}`
}

interface TimeUnit {
  length: number
  long: (count: string) => string
  short: (count: string) => string
}

const timeUnits: TimeUnit[] = [
  {
    length: 365 * 86_400_000,
    long: (count) => t('{count} y', { count }),
    short: (count) => t('{count}y', { count }),
  },
  {
    length: 86_400_000,
    long: (count) => t('{count} d', { count }),
    short: (count) => t('{count}d', { count }),
  },
  {
    length: 3_600_000,
    long: (count) => t('{count} h', { count }),
    short: (count) => t('{count}h', { count }),
  },
  {
    length: 60_000,
    long: (count) => t('{count} min', { count }),
    short: (count) => t('{count}m', { count }),
  },
  { length: 1000, long: (count) => t('{count} s', { count }), short: (count) => t('{count}s', { count }) },
]
const millisecond = { length: 1, long: (count: string) => t('{count} ms', { count }) }

/** The two largest units, rounded down: `4 min 12 s`, `2 h`, `350 ms`. */
export function formatDuration(milliseconds: number): string {
  const index = timeUnits.findIndex((unit) => milliseconds >= unit.length)
  const major = timeUnits[index]
  if (!major) return millisecond.long(String(Math.max(0, Math.floor(milliseconds))))
  const first = major.long(formatCount(Math.floor(milliseconds / major.length)))
  const minor = timeUnits[index + 1]
  const rest = minor ? Math.floor((milliseconds % major.length) / minor.length) : 0
  return minor && rest > 0 ? `${first} ${minor.long(String(rest))}` : first
}

/** The milliseconds in a unit as `formatDuration` names it, so that what is shown can be typed back. Else NaN. */
export function lengthOfUnit(name: string): number {
  return [...timeUnits, millisecond].find(({ long }) => long('').trim() === name)?.length ?? NaN
}

/** The largest unit alone, for narrow columns: `4m`, `12s`, `<1s`. */
export function formatShortDuration(milliseconds: number): string {
  const unit = timeUnits.find(({ length }) => milliseconds >= length)
  return unit ? unit.short(formatCount(Math.floor(milliseconds / unit.length))) : t('<1s')
}

/** Local time: `2026-03-09 14:05:07`, or with `.250`. Null for a time that no calendar date stands for. */
export function formatTime(epochMilliseconds: number, precision: 's' | 'ms' = 's'): string | null {
  const offset = new Date(epochMilliseconds).getTimezoneOffset() * 60_000
  const local = new Date(epochMilliseconds - offset)
  if (Number.isNaN(local.getTime())) return null
  return local
    .toISOString()
    .replace('T', ' ')
    .slice(0, precision === 'ms' ? -1 : -5)
}
