import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Heap, NO_BLOCK } from '../../memory/heap'
import { Footprint } from './footprint'
import { StreamId } from './id'
import { IdIndex } from './id-index'

const idOf = (number) => new StreamId(Math.floor(number / 7), number % 7)
const position = fc.nat(2000)
// Runs long enough to fill, split and empty chunks.
const run = fc.record({
  adds: fc.boolean(),
  from: position,
  length: fc.nat(700),
  step: fc.constantFrom(1, 3, -1),
})

test('an index orders and finds records as a sorted array does, and frees all that it took', () => {
  fc.assert(
    fc.property(fc.array(run, { maxLength: 8 }), position, position, (runs, low, high) => {
      const heap = new Heap()
      const index = new IdIndex(new Footprint(heap))
      const records = new Map()
      for (const { adds, from, length, step } of runs) {
        for (let i = 0, number = from; i < length && number >= 0; i++, number += step) {
          if (adds && !records.has(number)) {
            records.set(number, heap.allocate(16))
            idOf(number).store(heap, records.get(number))
            index.add(records.get(number))
          } else if (!adds && records.has(number)) {
            index.remove(records.get(number))
            heap.free(records.get(number))
            records.delete(number)
          }
        }
      }

      const sorted = [...records.keys()].sort((a, b) => a - b)
      const recordOf = (number) => records.get(number) ?? NO_BLOCK
      expect([...index.range()]).toEqual(sorted.map(recordOf))
      expect([...index.range(idOf(low), idOf(high))]).toEqual(
        sorted.filter((number) => number >= low && number <= high).map(recordOf),
      )
      expect([
        index.find(idOf(low)),
        index.atOrBefore(idOf(low)),
        index.after(idOf(low)),
        index.last,
      ]).toEqual(
        [low, sorted.findLast((n) => n <= low), sorted.find((n) => n > low), sorted.at(-1)].map(recordOf),
      )
      index.release()
      for (const record of records.values()) heap.free(record)
      expect(heap.allocatedBytes).toBe(0)
    }),
  )
})
