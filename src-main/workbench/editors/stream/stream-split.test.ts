import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createBench } from '../testing/bench'

const job = 'split'

test('a trim deletes exactly the entries that were counted, whatever is added meanwhile', async () => {
  const { app, ask } = createBench()
  const time = fc.integer({ min: 1, max: 12 })
  const cut = fc.oneof(
    fc.record({ keep: fc.nat(12) }),
    fc.nat(30).map((from) => ({ id: `${from}-0` })),
  )
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(time, { minLength: 1 }), time, cut, async (times, deleted, cut) => {
      app('FLUSHALL')
      for (const at of times.sort((a, b) => a - b)) app(`XADD k ${at}-0 f v`)
      app(`XDEL k ${deleted}-0`)
      const present = times.filter((at) => at !== deleted)
      const kept = present.filter((at, nth) =>
        'keep' in cut ? present.length - nth <= cut.keep : at >= parseInt(cut.id),
      )
      const split = await ask('stream.split', { job, cut })
      expect([split.before, split.after]).toEqual([present.length - kept.length, kept.length])
      app('XADD k 13-0 f v')
      expect(await ask('stream.trim', split)).toBe(split.before)
      expect((app('XRANGE k - +') as [string][]).map(([id]) => parseInt(id))).toEqual([...kept, 13])
    }),
    { numRuns: 300 },
  )
})

test('only the shorter side of a long stream is read', async () => {
  const { app, ask, commandsOf } = createBench()
  for (let nth = 1; nth <= 10_000; nth++) app(`XADD k ${nth}-0 f v`)
  for (const [cut, before] of [
    [{ keep: 300 }, 9700],
    [{ keep: 9700 }, 300],
    [{ id: '301-0' }, 300],
    [{ id: '9701-0' }, 9700],
  ] as const) {
    const commands = await commandsOf(async () => {
      expect(await ask('stream.split', { job, cut })).toMatchObject({ before })
    })
    expect(commands.filter((name) => String(name).endsWith('RANGE')).length).toBeLessThanOrEqual(4)
  }
})

test('a stream that was replaced after the count is not trimmed', async () => {
  const { app, ask, outcome } = createBench()
  app('XADD k 9-0 f v')
  const split = await ask('stream.split', { job, cut: { keep: 0 } })
  for (const command of ['DEL k', 'XADD k 1-0 f v', 'XADD k 2-0 f v']) app(command)
  expect([await outcome('stream.trim', split), app('XLEN k')]).toEqual(['conflict', 2])
})

test('the greatest ID can be trimmed, and a greater one is refused', async () => {
  const { app, ask, outcome } = createBench()
  app('XADD k 18446744073709551615-18446744073709551615 f v')
  expect(await outcome('stream.split', { job, cut: { id: '18446744073709551616-0' } })).toBe('invalid')
  expect(await ask('stream.trim', await ask('stream.split', { job, cut: { keep: 0 } }))).toBe(1)
})
