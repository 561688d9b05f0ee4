import { expect, test } from 'vitest'
import { rowsToShift } from './hold-in-place'

const page = (start, letters) => ({ start, ids: [...letters] })

test('rows inserted above shift the view by as many, and rows below do not', () => {
  expect(rowsToShift(page(10, 'abcd'), page(10, 'axybcd'), ['c'])).toBe(2)
  expect(rowsToShift(page(10, 'abcd'), page(10, 'axybcd'), ['a', 'b'])).toBe(0)
})

test('a page that starts elsewhere counts with its start', () => {
  expect(rowsToShift(page(10, 'abcd'), page(5010, 'abcd'), ['b'])).toBe(5000)
})

test('a row that is gone leaves the choice to the next', () => {
  expect(rowsToShift(page(0, 'abcd'), page(0, 'cd'), ['b', 'c'])).toBe(-2)
})

test('a row that jumped by itself is not chased', () => {
  expect(rowsToShift(page(0, 'abcdef'), page(0, 'dabcef'), ['d', 'e'])).toBe(0)
})
