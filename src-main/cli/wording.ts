const SIZE_UNITS = ['KB', 'MB', 'GB', 'TB']
const AGE_UNITS = [
  ['year', 365 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
}

export function describeSize(bytes: number): string {
  const step = SIZE_UNITS.findLastIndex((_, index) => bytes >= 1024 ** (index + 1))
  return step < 0 ? `${bytes} B` : `${(bytes / 1024 ** (step + 1)).toFixed(1)} ${SIZE_UNITS[step]}`
}

export function describeAge(seconds: number): string {
  const [unit, length] = AGE_UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? ['second', 1]
  return new Intl.RelativeTimeFormat('en').format(-Math.trunc(seconds / length), unit)
}
