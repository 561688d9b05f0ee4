import fc from 'fast-check'
import { expect, test } from 'vitest'
import { firstInOrder } from './order'

test('a page is the start of the whole stable order, however short it is', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(9), { maxLength: 120, size: 'max' }), fc.nat(40), (weights, wanted) => {
      const count = Math.min(wanted, weights.length)
      const compare = (a: number, b: number) => weights[a]! - weights[b]!
      const expected = [...weights.keys()].sort(compare).slice(0, count)
      expect([...firstInOrder(weights.length, count, compare)]).toEqual(expected)
    }),
    { numRuns: 500 },
  )
})
