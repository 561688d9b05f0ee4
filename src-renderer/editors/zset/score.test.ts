import { expect, test } from 'vitest'
import { barShare, formatScore } from './score'

test.each([
  ['1234567.125', '1,234,567.125'],
  ['-1000', '-1,000'],
  ['0.30000000000000004', '0.30000000000000004'],
  ['1e+300', '1e+300'],
  ['-inf', '-inf'],
])('the score %s is shown as %s', (score, shown) => {
  expect(formatScore(score)).toBe(shown)
})

test.each([
  ['from zero', '50', 10, 100, 0.5],
  ['from the lowest when it is negative', '0', -10, 30, 0.25],
  ['from the lowest when all are close', '1000050', 1_000_000, 1_000_100, 0.5],
  ['in full when all are equal', '7', 7, 7, 1],
  ['not at all when all are zero', '0', 0, 0, 0],
  ['in full for infinity', 'inf', 1, 2, 1],
  ['across the whole range of doubles', '0', -1.5e308, 1.5e308, 0.5],
])('a bar is drawn %s', (_, score, low, high, share) => {
  expect(barShare(score, { low, high })).toBe(share)
})
