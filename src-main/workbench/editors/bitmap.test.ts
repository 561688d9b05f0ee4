import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createBench } from './testing/bench'

test('the nearest set bit is found in either direction', async () => {
  const { app, ask } = createBench()
  const offsets = fc.uniqueArray(fc.nat(70), { minLength: 1, maxLength: 6 })
  await fc.assert(
    fc.asyncProperty(offsets, fc.integer({ min: -3, max: 90 }), async (set, from) => {
      app('DEL k')
      for (const offset of set.sort((a, b) => a - b)) app(['SETBIT', 'k', offset, 1])
      expect(await ask('bitmap.seek', { from, direction: 'next' })).toBe(set.find((at) => at >= from) ?? null)
      expect(await ask('bitmap.seek', { from, direction: 'previous' })).toBe(
        set.findLast((at) => at <= from) ?? null,
      )
    }),
  )
})

test('a long value is counted and searched in slices', async () => {
  const { app, ask, commandsOf } = createBench()
  const offsets = [3, 8 << 20, 40_000_001]
  for (const offset of offsets) app(['SETBIT', 'k', offset, 1])
  const sent = await commandsOf(async () => expect(await ask('bitmap.count', {})).toBe(3))
  expect(sent.filter((name) => name === 'BITCOUNT')).toHaveLength(5)
  expect(await ask('bitmap.seek', { from: offsets[1]! + 1, direction: 'next' })).toBe(offsets[2])
  expect(await ask('bitmap.seek', { from: offsets[2]! - 1, direction: 'previous' })).toBe(offsets[1])
  expect(await ask('bitmap.seek', { from: offsets[1]! - 1, direction: 'previous' })).toBe(3)
})

test('a flip keeps the expiry, and is refused once the bit has changed or the key has gone', async () => {
  const { app, outcome } = createBench()
  app('SET k "\\x00" PX 900500')
  expect(await outcome('bitmap.flip', { offset: 9, to: true })).toBe('ok')
  expect([app('GET k'), app('PTTL k')]).toEqual(['\x00\x40', 900_500])
  expect(await outcome('bitmap.flip', { offset: 9, to: true })).toBe('conflict')
  app('DEL k')
  expect(await outcome('bitmap.flip', { offset: 9, to: true })).toBe('gone')
  expect(app('EXISTS k')).toBe(0)
})
