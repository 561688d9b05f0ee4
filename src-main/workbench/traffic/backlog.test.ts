import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Backlog } from './backlog'

test('it holds the latest items in order, and counts the rest', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 6 }), fc.array(fc.nat(), { maxLength: 30 }), (capacity, items) => {
      const backlog = new Backlog(capacity)
      for (const item of items) backlog.add(item)
      expect(backlog.items).toEqual(items.slice(-capacity))
      expect(backlog.leaving).toBe(items.at(-capacity))
      expect(backlog.skipped).toBe(Math.max(0, items.length - capacity))
    }),
  )
})
