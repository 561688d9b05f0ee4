import { expect, test } from 'vitest'
import { bytes, createBench, firstRows } from '../testing/bench'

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

test('a group is added or moved to read on from an entry, and its lag is known there', async () => {
  const { app, ask, outcome, pending } = benchWithGroup()
  const lags = async () => (await ask('stream.groups', { range: firstRows })).rows.map(({ lag }) => lag)
  const from = await ask('stream.split', { job: 'split', cut: { id: '4-1' } })
  await ask('stream.addGroup', { group: bytes('h'), from })
  expect(await outcome('stream.moveGroup', { group, seen: '1-1', from })).toBe('conflict')
  await ask('stream.moveGroup', { group, seen: '2-1', from })
  expect([await lags(), pending()]).toMatchObject([['2', '2'], { length: 2 }])
  expect(String(app('XREADGROUP GROUP g ann COUNT 1 STREAMS k >'))).toBe('k,4-1,f,v')
  await ask('stream.moveGroup', { group, seen: '4-1', from: 'start' })
  await ask('stream.moveGroup', { group: bytes('h'), seen: from.through, from: 'end' })
  expect(await lags()).toEqual(['5', '0'])
})

test('auto-claim takes only idle entries, however far down the list, and no more than asked', async () => {
  const { app, ask, clock } = benchWithGroup(600, 600)
  clock.advance(5000)
  app(['XCLAIM', 'k', 'g', 'ann', 0, ...Array.from({ length: 590 }, (_, n) => `${n + 1}-1`), 'JUSTID'])
  app('XDEL k 591-1')
  const claim = (count: number) => ask('stream.autoClaim', { group, to: bytes('bob'), idle: 5000, count })
  expect(await claim(3)).toEqual({ claimed: 3, dropped: 1 })
  expect(app('XPENDING k g - + 10 bob')).toEqual(['592-1', '593-1', '594-1'].map((id) => [id, 'bob', 0, 1]))
  expect(await claim(100)).toEqual({ claimed: 6, dropped: 0 })
})
