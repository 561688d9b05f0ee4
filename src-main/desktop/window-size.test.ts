import { expect, test } from 'vitest'
import { firstSize } from './window-size'

test.each([
  [2560, 1400, { width: 1360, height: 860, minWidth: 1000, minHeight: 640 }],
  [1366, 728, { width: 1360, height: 728, minWidth: 1000, minHeight: 640 }],
  [960, 500, { width: 960, height: 500, minWidth: 960, minHeight: 500 }],
])('the window fits a work area of %i by %i', (width, height, size) => {
  expect(firstSize({ width, height })).toEqual(size)
})
