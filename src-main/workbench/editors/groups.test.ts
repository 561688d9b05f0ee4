import { expect, test } from 'vitest'
import { bytes, createBench, firstRows } from './testing/bench'

const group = bytes('g')
const seen = { group, id: '1-1', consumer: bytes('ann'), deliveries: '1' }

function benchWithGroup(entries = 5, delivered = 2) {
  const bench = createBench()
  for (let n = 1; n <= entries; n++) bench.app(`XADD k ${n}-1 f v`)
  bench.app('XGROUP CREATE k g 0')
  bench.app(`XREADGROUP GROUP g ann COUNT ${delivered} STREAMS k >`)
  return { ...bench, pending: () => bench.app('XPENDING k g - + 10') }
}

test('groups, consumers and pending entries are shown, and looking changes nothing', async () => {
  const { app, ask, clock, engine } = benchWithGroup()
  clock.advance(4000)
  const state = () => [app('XINFO STREAM k FULL'), engine.status().changes]
  const before = state()
  await ask('stream.page', { range: firstRows, newestFirst: true, anchor: null })
  expect((await ask('stream.groups', { range: firstRows })).rows).toEqual([
    { name: group, consumers: 1, pending: 2, lastDeliveredId: '2-1', lag: '3' },
  ])
  expect((await ask('stream.consumers', { range: firstRows, group })).rows).toEqual([
    { name: bytes('ann'), pending: 2, idle: 4000 },
  ])
  expect((await ask('stream.pending', { range: firstRows, group, anchor: null })).rows).toEqual(
    ['1-1', '2-1'].map((id) => ({ id, consumer: bytes('ann'), idle: 4000, deliveries: '1' })),
  )
  expect(state()).toEqual(before)
})

test('a claim counts no delivery, and an acknowledgement leaves the entry in the stream', async () => {
  const { app, ask, pending } = benchWithGroup()
  await ask('stream.claim', { ...seen, to: bytes('bob') })
  await ask('stream.acknowledge', { ...seen, id: '2-1' })
  expect([pending(), app('XLEN k')]).toEqual([[['1-1', 'bob', 0, 1]], 5])
})

test.each(['XCLAIM k g bob 0 1-1 JUSTID', 'XCLAIM k g ann 0 1-1', 'XACK k g 1-1'])(
  'after %s, a claim or an acknowledgement is a conflict',
  async (command) => {
    const { app, outcome, pending } = benchWithGroup()
    app(command)
    const before = pending()
    expect(await outcome('stream.claim', { ...seen, to: bytes('cy') })).toBe('conflict')
    expect(await outcome('stream.acknowledge', seen)).toBe('conflict')
    expect(pending()).toEqual(before)
  },
)

test('claiming a deleted entry does not drop it from the pending list', async () => {
  const { app, outcome, pending } = benchWithGroup()
  app('XDEL k 1-1')
  expect(await outcome('stream.claim', { ...seen, to: bytes('bob') })).toBe('conflict')
  expect(pending()).toHaveLength(2)
})

test('a consumer or a group is not deleted with more pending entries than the user agreed to', async () => {
  const { app, outcome } = benchWithGroup()
  const consumer = bytes('ann')
  expect(await outcome('stream.deleteConsumer', { group, consumer, pending: 1 })).toBe('conflict')
  expect(await outcome('stream.deleteGroup', { group, pending: 1 })).toBe('conflict')
  expect(await outcome('stream.deleteConsumer', { group, consumer, pending: 2 })).toBe('ok')
  expect(await outcome('stream.deleteGroup', { group, pending: 0 })).toBe('ok')
  expect(app('XINFO GROUPS k')).toEqual([])
})

test('a long pending list scrolls to its last entry, also after acknowledgements in the middle', async () => {
  const { app, ask } = benchWithGroup(5000, 5000)
  const page = (start: number) => ask('stream.pending', { range: { start, count: 100 }, group, anchor: null })
  expect((await page(4900)).rows.at(-1)!.id).toBe('5000-1')
  app(['XACK', 'k', 'g', ...Array.from({ length: 300 }, (_, n) => `${2000 + n}-1`)])
  let last = await page(4600)
  while (last.start + last.rows.length < last.total) last = await page(last.start + 100)
  expect(last.rows.at(-1)!.id).toBe('5000-1')
})
