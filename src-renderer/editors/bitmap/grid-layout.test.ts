import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseOffset } from './bits'
import { GridLayout, zoomLevels } from './grid-layout'

test('a bit is found where it is drawn, and a row fits its room', () => {
  const [cells, rooms] = [fc.constantFrom(...zoomLevels), fc.integer({ min: 200, max: 4000 })]
  fc.assert(
    fc.property(cells, rooms, fc.integer({ min: 0, max: 2 ** 32 - 1 }), (cell, room, offset) => {
      const layout = new GridLayout(cell, room)
      expect(layout.width).toBeLessThanOrEqual(room)
      expect(layout.offsetAt(layout.leftOf(offset) + cell / 2, (layout.rowOf(offset) + 0.5) * cell)).toBe(
        offset,
      )
    }),
  )
})

test('an offset is typed as it is shown, or in hexadecimal', () => {
  const typed = ['800,000,000', ' 7 ', '0xff', '4294967295', '4294967296', '-1', '1,5', '1e3', '']
  expect(typed.map(parseOffset)).toEqual([800_000_000, 7, 255, 2 ** 32 - 1, null, null, null, null, null])
})
