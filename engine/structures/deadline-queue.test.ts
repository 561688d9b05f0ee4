import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toInt64 } from '../base/int64'
import { Heap } from '../memory/heap'
import { int64 } from '../testing/arbitraries'
import { DeadlineQueue } from './deadline-queue'

test('it keeps each exact time and gives them back in order', () => {
  const step = fc.tuple(fc.nat(40), fc.option(int64.map(toInt64), { nil: undefined }))
  fc.assert(
    fc.property(fc.array(step, { maxLength: 200, size: 'max' }), (steps) => {
      const heap = new Heap()
      const records = Array.from({ length: 41 }, () => heap.allocateZeroed(8))
      const queue = new DeadlineQueue(heap, 1)
      const model = records.map(() => undefined)
      for (const [index, time] of steps) {
        if (time === undefined) expect(queue.delete(records[index])).toBe(model[index] !== undefined)
        else queue.set(records[index], time)
        model[index] = time
      }
      expect(records.map((record) => queue.exactTimeOf(record))).toEqual(model)
      const times: number[] = []
      for (; queue.size > 0; queue.delete(queue.earliestRecord)) times.push(queue.earliestTime)
      expect(times).toEqual(
        model
          .filter((time) => time !== undefined)
          .map(Number)
          .sort((a, b) => a - b),
      )
      expect(heap.allocatedBytes).toBe(records.length * 8)
    }),
  )
})
