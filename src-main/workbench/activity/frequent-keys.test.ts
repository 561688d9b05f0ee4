import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../../../engine'
import { FrequentKeys } from './frequent-keys'

const names = ['', 'a', 'b', 'c', 'ab', '\xfe', 'x'.repeat(256), 'y'.repeat(257), 'z'.repeat(900)]
const uses = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...names)), { maxLength: 300, size: 'max' })

test('no count is too high, nor too low by more than it says, and each tally starts afresh', () => {
  fc.assert(
    fc.property(fc.constantFrom(1, 4, 32), uses, uses, (capacity, ...periods) => {
      const counter = new FrequentKeys(capacity)
      for (const period of periods) {
        for (const [db, name] of period) counter.add(db, Bytes.of(name))
        const { keys, total, mostMissed } = counter.take()
        expect(total).toBe(period.length)
        expect(mostMissed).toBeLessThanOrEqual(capacity === 32 ? 0 : total / (capacity + 1))
        for (const db of [0, 1]) {
          for (const name of names) {
            const isIt = (key) =>
              key.db === db &&
              key.name.length === name.length &&
              name.startsWith(key.name.head.toString('latin1'))
            const truth = period.filter((use) => use[0] === db && use[1] === name).length
            const missed = truth - (keys.find(isIt)?.count ?? 0)
            expect(missed >= 0 && missed <= mostMissed).toBe(true)
          }
        }
      }
    }),
    { numRuns: 50 },
  )
})

test('long names that start alike are counted apart', () => {
  const counter = new FrequentKeys(4)
  for (const end of 'aab') counter.add(0, Bytes.of('x'.repeat(300) + end))
  expect(counter.take().keys.map(({ count }) => count)).toEqual([2, 1])
})
