import { expect, test } from 'vitest'
import { describeJump, parseJump } from './jump-text'

const now = Date.UTC(2030, 0, 1)

test.each([
  ['1h 30m', 5_400_000],
  ['90', 90_000],
  ['2030-01-01 00:01z', 60_000],
  ['2029-12-31 00:00z', null],
  ['0', null],
  ['-1', null],
  ['soon', null],
])('%s is a jump of %s ms', (typed, ms) => {
  expect(parseJump(typed, now)).toBe(ms)
})

test('a jump is told by what it expires', () => {
  expect(describeJump({ keys: 0, fields: 0 })).toBe('Nothing will expire.')
  expect(describeJump({ keys: 1200, fields: 1 })).toBe('1,200 keys will expire. 1 hash field will expire.')
})
