import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toInt64 } from '../base/int64'
import { Heap } from '../memory/heap'
import { int64 } from '../testing/arbitraries'
import { Intset } from './intset'

test('it holds what a Set holds, in order, as it widens', () => {
  const step = fc.tuple(fc.boolean(), fc.oneof(fc.bigInt(-5n, 5n), int64).map(toInt64))
  fc.assert(
    fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
      const heap = new Heap()
      let block = Intset.allocate(heap)
      const intset = new Intset(heap, block, { blockMoved: (moved) => (block = moved) })
      const model = new Set()
      for (const [adds, value] of steps) {
        if (adds) expect(intset.add(value)).toBe(model.size < model.add(value).size)
        else expect(intset.delete(value)).toBe(model.delete(value))
      }
      const held = Array.from({ length: intset.length }, (_, index) => intset.at(index))
      expect(held).toEqual([...model].sort((a, b) => (a < b ? -1 : 1)))
      heap.free(block)
      expect(heap.allocatedBytes).toBe(0)
    }),
  )
})
