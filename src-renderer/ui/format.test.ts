import fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { formatCount, formatDuration, formatShortDuration, formatSize, formatTime } from './format'

afterEach(() => vi.unstubAllEnvs())

test('counts have separators and keep all 64 bits', () => {
  expect(formatCount(9007199254740993n)).toBe('9,007,199,254,740,993')
})

test.each([
  [0, '0 B'],
  [1023, '1,023 B'],
  [1024, '1 KB'],
  [2_200_000, '2.1 MB'],
  [1024 ** 2 - 1, '1 MB'],
  [512 * 1024 ** 2, '512 MB'],
])('%i bytes read as %s', (bytes, text) => {
  expect(formatSize(bytes)).toBe(text)
})

test('a size reads within a twentieth of the truth', () => {
  fc.assert(
    fc.property(fc.maxSafeNat(), fc.nat(52), (large, shift) => {
      const bytes = Math.floor(large / 2 ** shift)
      const [amount, unit] = formatSize(bytes).replaceAll(',', '').split(' ')
      const read = Number(amount) * 1024 ** ['B', 'KB', 'MB', 'GB', 'TB'].indexOf(unit)
      expect(Math.abs(read - bytes)).toBeLessThanOrEqual(bytes / 20)
    }),
  )
})

test.each([
  [-5, '0 ms', '<1s'],
  [350, '350 ms', '<1s'],
  [59_999, '59 s', '59s'],
  [252_000, '4 min 12 s', '4m'],
  [7_200_000, '2 h', '2h'],
  [90_000_000, '1 d 1 h', '1d'],
  [400 * 86_400_000, '1 y 35 d', '1y'],
])('%i ms read as %s, or %s', (milliseconds, long, short) => {
  expect(formatDuration(milliseconds)).toBe(long)
  expect(formatShortDuration(milliseconds)).toBe(short)
})

test('times are local, in summer and in winter', () => {
  vi.stubEnv('TZ', 'Europe/Berlin')
  expect(formatTime(Date.UTC(2026, 0, 9, 13, 5, 7, 250))).toBe('2026-01-09 14:05:07')
  expect(formatTime(Date.UTC(2026, 6, 9, 13, 5, 7, 250), 'ms')).toBe('2026-07-09 15:05:07.250')
})

test('a time past the calendar has no date', () => {
  expect(formatTime(2 ** 63)).toBeNull()
})
