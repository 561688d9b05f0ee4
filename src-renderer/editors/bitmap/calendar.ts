import type { BitWindow } from '../../../src-main/api/editors/bits'
import { bitAt, runsOf, type Run } from './bits'

// A day is counted from 1970-01-01, whatever the time zone.

const dayLength = 86_400_000

export function dayOf(year: number, month: number, date = 1): number {
  return Date.UTC(year, month, date) / dayLength
}

/** To be read with the UTC getters. */
export function dateOf(day: number): Date {
  return new Date(day * dayLength)
}

/** `2026-03-09` */
export function formatDay(day: number): string {
  return dateOf(day).toISOString().slice(0, 10)
}

/** Null for anything but a date of the years 1900 to 2999. */
export function parseDay(text: string): number | null {
  const day = /^(19|2\d)\d\d-\d\d-\d\d$/.test(text) ? Date.parse(text) / dayLength : NaN
  return Number.isNaN(day) ? null : day
}

export function localDayAt(time: number): number {
  const date = new Date(time)
  return dayOf(date.getFullYear(), date.getMonth(), date.getDate())
}

const dateInName = /(?<!\d)(20\d\d)(?:([-_:./]?)(0[1-9]|1[0-2])(?:\2(0[1-9]|[12]\d|3[01]))?)?(?!\d)/g

/**
 * The first day of the month or year that a key is named after, if `length` bytes are few enough to hold a bit for
 * each of its days. In a key named after one day, the bits are users.
 */
export function guessStart(name: string, length: number): { day: number; months: number } | null {
  const dates = [...name.matchAll(dateInName)]
  const [, year, , month, date] = dates.find(([, , , month]) => month) ?? dates[0] ?? []
  if (!year || date || length > 46) return null
  return month && length <= 4
    ? { day: dayOf(Number(year), Number(month) - 1), months: 1 }
    : { day: dayOf(Number(year), 0), months: 12 }
}

interface Streaks {
  days: number
  /** A streak is still current if it reached yesterday. */
  current: number
  longest: Run | undefined
  /** The offset of the last day that is set. */
  last: number | undefined
}

/** `today` is an offset. */
export function streaksIn(bits: BitWindow, today: number): Streaks {
  const runs = runsOf(0, bits.bytes.length * 8, (offset) => bitAt(bits, offset))
  const running = runs.find(({ first, count }) => first <= today && first + count >= today)
  return {
    days: runs.reduce((sum, { count }) => sum + count, 0),
    current: running ? Math.min(running.count, today - running.first + 1) : 0,
    longest: runs.toSorted((a, b) => b.count - a.count)[0],
    last: runs.map(({ first, count }) => first + count - 1).at(-1),
  }
}
