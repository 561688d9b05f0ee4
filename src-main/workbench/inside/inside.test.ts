import { expect, test } from 'vitest'
import { SnapshotSource } from '../../sources/snapshot-source'
import { encodingHandlers } from '../keys/encoding-handlers'
import { bytes, createTestWindow, keyRef, text } from '../testing/test-window'
import { insideHandlers } from '.'

const setUp = () =>
  createTestWindow((sources) => ({ ...insideHandlers(sources), ...encodingHandlers(sources) }))
const range = { start: 0, count: 500 }

test('the hex view marks each byte, also on a page that starts inside an entry', async () => {
  const { call, ask } = setUp()
  call(`RPUSH k 7 ${'x'.repeat(130)}`)
  const marks = async (start) => {
    const { rows } = await ask('inside.bytes', { ...keyRef('k'), node: null, range: { start, count: 1 } })
    return rows[0].bytes.map(({ value, part, piece }) => `${value.toString(16)} ${part} ${piece}`)
  }
  expect((await marks(0)).slice(3, 11)).toEqual([
    '0 frame 0',
    '2 frame 1',
    '0 frame 1',
    '7 encoding 2',
    '1 backLength 2',
    'e0 encoding 3',
    '82 encoding 3',
    '78 data 3',
  ])
  expect((await marks(8)).slice(-4)).toEqual(['78 data 3', '1 backLength 3', '84 backLength 3', 'ff frame 4'])
})

test('looking moves no idle time or statistic, removes no key, and finds no rows in another structure', async () => {
  const { call, ask, clock, engine } = setUp()
  call(['ZADD', 'k', ...Array.from({ length: 200 }, (_, n) => [n, `m${n}`]).flat()])
  call('SET due 1 PX 500')
  clock.time += 60_000
  const state = () => [call('OBJECT IDLETIME k'), { ...engine.keyspace.counters }, engine.status()]
  const before = state()
  expect(await ask('inside.overview', keyRef('k'))).toMatchObject({
    skiplist: { members: 200 },
    table: { entries: 200 },
  })
  expect((await ask('inside.searchPath', { ...keyRef('k'), to: bytes('m42') })).rank).toBe(42)
  for (const to of [bytes('nobody'), 200])
    expect(await ask('inside.searchPath', { ...keyRef('k'), to })).toBeNull()
  const { rows } = await ask('inside.towers', { ...keyRef('k'), range: { start: 199, count: 5 } })
  expect(rows.map(({ member }) => text(member.head))).toEqual(['m199'])
  expect((await ask('inside.pieces', { ...keyRef('k'), node: 0, range })).total).toBe(0)
  expect((await ask('inside.nodes', { ...keyRef('none'), range })).total).toBe(0)
  await ask('inside.overview', keyRef('due'))
  expect(state()).toEqual(before)
})

test('a large compressed node is listed, and not unpacked', async () => {
  const { call, ask } = setUp()
  call('CONFIG SET list-compress-depth 1')
  call(['RPUSH', 'k', 'a', 'x'.repeat(2 ** 21), 'b'])
  const { rows } = await ask('inside.nodes', { ...keyRef('k'), range })
  expect(rows.map(({ compressedBytes }) => compressedBytes !== null)).toEqual([false, true, false])
  await expect(ask('inside.pieces', { ...keyRef('k'), node: 1, range })).rejects.toThrow('more than 1 MB')
})

test('a threshold is changed only from what was seen, to what the store takes, and never in a snapshot', async () => {
  const { call, ask, sources, engine } = setUp()
  const name = 'hash-max-listpack-entries'
  const change = (seen, value, source = 'local') =>
    ask('encoding.changeSetting', { source, name, seen, value })
  sources.add('file', new SnapshotSource(engine))
  call('HSET k a 1')

  await expect(change('512', 'many')).rejects.toThrow(/“many”: argument couldn't be parsed into an integer/)
  await expect(change('512', '-1')).rejects.toThrow(/between 0 and/)
  await expect(change('128', '1')).rejects.toMatchObject({
    code: 'conflict',
    message: expect.stringContaining('512'),
  })
  await expect(change('512', '1', 'file')).rejects.toThrow('READONLY')
  await change('512', '1')
  const { settings } = await ask('encoding.explain', keyRef('k'))
  expect(settings).toContainEqual({ name, value: '1' })
  expect(await ask('inside.overview', { ...keyRef('k'), source: 'file' })).toMatchObject({
    block: { entries: 2 },
  })
  call('HSET k b 2')
  expect(call('OBJECT ENCODING k')).toBe('hashtable')
})
