// The window's words are English, so its numbers are too.
const whole = new Intl.NumberFormat('en-US')
const oneDecimal = new Intl.NumberFormat('en-US', { maximumFractionDigits: 1 })

/** `1,204` */
export function formatCount(count: number | bigint): string {
  return whole.format(count)
}

/** `1 key`, `1,204 keys` */
export function formatCountOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`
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

const timeUnits = [
  { length: 365 * 86_400_000, name: 'y', letter: 'y' },
  { length: 86_400_000, name: 'd', letter: 'd' },
  { length: 3_600_000, name: 'h', letter: 'h' },
  { length: 60_000, name: 'min', letter: 'm' },
  { length: 1000, name: 's', letter: 's' },
]

/** The two largest units, rounded down: `4 min 12 s`, `2 h`, `350 ms`. */
export function formatDuration(milliseconds: number): string {
  const index = timeUnits.findIndex((unit) => milliseconds >= unit.length)
  const major = timeUnits[index]
  if (!major) return `${Math.max(0, Math.floor(milliseconds))} ms`
  const first = `${formatCount(Math.floor(milliseconds / major.length))} ${major.name}`
  const minor = timeUnits[index + 1]
  const rest = minor ? Math.floor((milliseconds % major.length) / minor.length) : 0
  return minor && rest > 0 ? `${first} ${rest} ${minor.name}` : first
}

/** The largest unit alone, for narrow columns: `4m`, `12s`, `<1s`. */
export function formatShortDuration(milliseconds: number): string {
  const unit = timeUnits.find(({ length }) => milliseconds >= length)
  return unit ? `${formatCount(Math.floor(milliseconds / unit.length))}${unit.letter}` : '<1s'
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
