import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { createTestStore } from '../testing/test-store'
import { History } from './history'
import { HistoryView } from './view'

const MEGABYTE = 2 ** 20

test('whatever the sizes of its changes, it keeps the latest within its budget and finds them', () => {
  const { engine, call } = createTestStore()
  const runs = fc.array(
    fc.tuple(fc.constantFrom(0, 40, 3000, 60_000, 200_000), fc.integer({ min: 1, max: 12 })),
    { maxLength: 20 },
  )
  fc.assert(
    fc.property(runs, (sizes) => {
      const history = new History(engine.changes, engine.keyspace)
      const { ring } = history
      const view = new HistoryView(ring, { pattern: Bytes.of('*[05]') })
      history.setBudget(MEGABYTE)
      history.start()
      let written = 0
      for (const [size, count] of sizes) {
        for (let left = count; left > 0; left--)
          call(['RPUSH', written++, 'x'.repeat(size), 'y'.repeat(size)])
        expect(ring.bytes).toBeLessThanOrEqual(MEGABYTE)
        expect([ring.dropped, ring.nextId]).toEqual([ring.firstId, written])
        const kept = Array.from({ length: written - ring.dropped }, (_, back) => written - 1 - back)
        const found = [...view.newestFirst(written)].map((each) => [
          each.id,
          Number(each.read().key.head.toString()),
        ])
        expect(found).toEqual(kept.filter((id) => id % 5 === 0).map((id) => [id, id]))
        expect(view.count(written)).toBe(found.length)
        expect(history.at(written - 1).steps[0].after.length).toBe(size)
      }
      history.stop()
      call('FLUSHALL')
    }),
    { numRuns: 25 },
  )
})

test('while it is stopped the keyspace has no recorder, and the gap is counted', () => {
  const { engine, call, clock } = createTestStore()
  const history = new History(engine.changes, engine.keyspace)
  history.start()
  history.stop()
  expect(engine.keyspace.operation.recorder).toBeUndefined()
  call('MSET a 1 b 2')
  clock.time += 500
  history.start()
  expect(history.at(0)).toMatchObject({ scope: 'gap', missed: 2, since: clock.time - 500, time: clock.time })
})
