import { afterEach, expect, test, vi } from 'vitest'
import { parseExpiry } from './expiry-text'

afterEach(() => vi.unstubAllEnvs())

test.each([
  ['90', 90_000],
  ['1.5', 1500],
  ['90s', 90_000],
  [' 2H ', 7_200_000],
  ['1h 30m', 5_400_000],
  ['1h30m', 5_400_000],
  ['4 min 12 s', 252_000],
  ['1.5 days', 129_600_000],
  ['250ms', 250],
])('%j is a time from now', (text, after) => {
  expect(parseExpiry(text)).toEqual({ expiry: { after } })
})

test.each(['', '  ', '-1'])('%j is no expiry', (text) => {
  expect(parseExpiry(text)).toEqual({ expiry: null })
})

test.each([
  ['2031-03-09', '2031-03-08T23:00:00Z'],
  ['2031-07-09 14:05', '2031-07-09T12:05:00Z'],
  ['2031-03-09T14:05:07.250Z', '2031-03-09T14:05:07.250Z'],
  ['2031-10-26 02:30 +01:00', '2031-10-26T01:30:00Z'],
  ['2031-10-26 03:30', '2031-10-26T02:30:00Z'],
])('%j is a date, in local time unless it says otherwise', (text, utc) => {
  vi.stubEnv('TZ', 'Europe/Berlin')
  expect(parseExpiry(text)).toEqual({ expiry: { at: Date.parse(utc) } })
})

test.each([
  ['0', /delete/],
  ['0.1ms', /delete/],
  ['-5', /such as 90s/],
  ['1h 30', /such as 90s/],
  ['3 months', /such as 90s/],
  ['20000y', /10,000 years/],
  ['1930000000', /Unix time/],
  ['03/04/2031', /more than one way/],
  ['3.4.31 10:00', /more than one way/],
  ['2031-02-30', /no such date/],
  ['2031-13-01 10:00', /no such date/],
  ['2031-03-30 02:30', /is skipped/],
  ['2031-10-26 02:30', /comes twice/],
])('%j is refused with the reason', (text, reason) => {
  vi.stubEnv('TZ', 'Europe/Berlin')
  expect(parseExpiry(text)).toEqual({ problem: expect.stringMatching(reason) })
})
