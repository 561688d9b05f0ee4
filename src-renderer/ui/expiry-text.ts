import { t } from '../../language'
import type { Expiry } from '../../src-main/api/keys'
import { lengthOfUnit } from './format'

/** A null expiry is none: the key stays. */
type ParsedExpiry = { expiry: Expiry | null } | { problem: string }

const units: [RegExp, number][] = [
  [/^(ms|milliseconds?)$/, 1],
  [/^(s|secs?|seconds?)$/, 1000],
  [/^(m|mins?|minutes?)$/, 60_000],
  [/^(h|hrs?|hours?)$/, 3_600_000],
  [/^(d|days?)$/, 86_400_000],
  [/^(w|weeks?)$/, 7 * 86_400_000],
  [/^(y|years?)$/, 365 * 86_400_000],
]

const durationPart = /(\d+(?:\.\d+)?) ?(\p{L}+) ?/guy
const isoDate = /^(\d{4}-\d\d-\d\d)(?:[ t](\d\d:\d\d)(:\d\d)?(\.\d{1,3})? ?(z|[-+]\d\d:\d\d)?)?$/
const longest = 10_000 * 365 * 86_400_000

/** Reads `90`, `90s`, `1h 30m` or `2031-03-09 14:05`, which is local time unless it names an offset. */
export function parseExpiry(typed: string): ParsedExpiry {
  const text = typed.trim().toLowerCase().replace(/\s+/g, ' ')
  if (text === '' || text === '-1') return { expiry: null }
  if (/^\d{10,}$/.test(text)) {
    return { problem: t('That could be seconds or a Unix time. Add a unit, or write a date.') }
  }
  const date = isoDate.exec(text)
  if (date) return parseDate(date)
  if (/^\d{1,4}[-/.]\d{1,2}([-/.]\d{1,4}\b|$)/.test(text) && !/^\d+\.\d+$/.test(text)) {
    return { problem: t('That date could be read in more than one way. Write it as YYYY-MM-DD HH:MM.') }
  }
  return parseDuration(/^\d+(\.\d+)?$/.test(text) ? `${text}s` : text)
}

function parseDuration(text: string): ParsedExpiry {
  let total = 0
  let read = 0
  for (const [part, amount, name] of text.matchAll(durationPart)) {
    total += Number(amount) * (units.find(([names]) => names.test(name!))?.[1] ?? lengthOfUnit(name!))
    read += part.length
  }
  const after = Math.round(total)
  if (read < text.length || Number.isNaN(after)) {
    return { problem: t('Write a time such as 90s, 2h or 1h 30m, or a date as YYYY-MM-DD HH:MM.') }
  }
  if (after === 0) return { problem: t('No time at all would delete it at once. Give a longer one.') }
  return after > longest ? { problem: t('That is more than 10,000 years away.') } : { expiry: { after } }
}

function parseDate([
  ,
  day,
  time = '00:00',
  seconds = ':00',
  fraction = '',
  zone,
]: RegExpExecArray): ParsedExpiry {
  const clock = `${day!}T${time}${seconds}`
  const asUtc = Date.parse(`${clock}${fraction}Z`)
  const at = Date.parse(`${clock}${fraction}${zone?.toUpperCase() ?? ''}`)
  // Date.parse lets 30 February roll over into March.
  if (Number.isNaN(at) || !new Date(asUtc).toISOString().startsWith(clock)) {
    return { problem: t('The calendar has no such date or time.') }
  }
  if (zone) return { expiry: { at } }

  const offsets = [-86_400_000, 86_400_000].map((shift) => offsetAt(at + shift))
  const readings = [...new Set(offsets)].filter((offset) => offsetAt(asUtc + offset) === offset)
  if (readings.length === 1) return { expiry: { at } }
  return {
    problem:
      readings.length === 0
        ? t('The clocks change then, so that time is skipped. Add an offset, such as +01:00.')
        : t('The clocks change then, so that time comes twice. Add an offset, such as +01:00.'),
  }
}

function offsetAt(time: number): number {
  return new Date(time).getTimezoneOffset() * 60_000
}
