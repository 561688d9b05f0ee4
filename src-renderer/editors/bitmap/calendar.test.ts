import { expect, test } from 'vitest'
import { formatDay, guessStart, streaksIn } from './calendar'

test.each([
  ['signin:2026:ada', 46, '2026-01-01'],
  ['signin:2026:12', 46, '2026-01-01'],
  ['sign:2001:202603', 4, '2026-03-01'],
  ['sign:ada:2026-11', 2, '2026-11-01'],
  ['active:2026-03-09', 4, null],
  ['active:20260309', 4, null],
  ['signin:2026:ada', 47, null],
  ['user:120260', 4, null],
])('%s of %i bytes starts on %s', (name, length, start) => {
  const guess = guessStart(name, length)
  expect(guess && formatDay(guess.day)).toBe(start)
})

test.each([
  [-1, 0],
  [5, 0],
  [7, 2],
  [9, 4],
  [10, 4],
  [11, 0],
])('on day %i the current streak is %i', (today, current) => {
  const bits = { start: 0, length: 2, bytes: Uint8Array.of(0b1110_0011, 0b1100_0000) }
  expect(streaksIn(bits, today)).toEqual({ days: 7, current, longest: { first: 6, count: 4 }, last: 9 })
})
