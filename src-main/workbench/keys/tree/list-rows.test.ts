import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { bytes, createTestWindow, text } from '../../testing/test-window'
import { noFilter } from '../key-filter'

function createList() {
  const window = createTestWindow()
  const queryOf = (by, descending = false) => ({
    source: 'local',
    db: 0,
    filter: noFilter,
    layout: { by, descending },
    openFolders: [],
  })
  async function names(query, more = {}) {
    const request = { ...query, range: { start: 0, count: 50 }, anchor: null, ...more }
    for (;;) {
      const { state, rows } = await window.ask('tree.rows', request)
      if (state === 'exact') return rows.map(({ path }) => text(path))
    }
  }
  return { ...window, queryOf, names }
}
const settled = (read) => expect.poll(read, { interval: 1, timeout: 10_000 })

test('whatever is written, the list is in the order that sorting all keys gives', async () => {
  const { call, names, queryOf } = createList()
  const key = fc.constantFrom('a', 'a:1', 'b:1', 'b:c:1', '', 'k\xfe').map(bytes)
  const write = fc.oneof(
    fc.tuple(key, fc.nat(300)).map(([key, size]) => ['APPEND', key, 'x'.repeat(size)]),
    fc.tuple(key, fc.integer({ min: 1, max: 9 })).map(([key, seconds]) => ['EXPIRE', key, seconds]),
    fc.tuple(key, key).map(([from, to]) => ['COPY', from, to, 'REPLACE']),
    key.map((key) => ['PERSIST', key]),
    key.map((key) => ['DEL', key]),
  )
  const measures = {
    name: () => 0,
    size: (key) => call(['MEMORY', 'USAGE', bytes(key)]),
    ttl: (key) => call(['PTTL', bytes(key)]) >>> 0,
  }
  for (const [by, measure] of Object.entries(measures)) {
    for (const [writes, descending] of fc.sample(fc.tuple(fc.array(write), fc.boolean()), 25)) {
      for (const command of writes) if (command[0] !== 'COPY' || !command[1].equals(command[2])) call(command)
      const sorted = call('KEYS *')
        .sort()
        .sort((a, b) => measure(a) - measure(b))
      await settled(() => names(queryOf(by, descending))).toEqual(descending ? sorted.reverse() : sorted)
    }
  }
})

test.each(['size', 'ttl', 'idle'])(
  'keys that come later take their place by %s among those that were there',
  async (by) => {
    const { call, clock, names, queryOf } = createList()
    const write = (key, rank) => call(['SET', key, 'x'.repeat(100 * rank), 'EX', 100 * rank])
    const order = { size: ['c', 'b', 'a'], ttl: ['c', 'b', 'a'], idle: ['b', 'c', 'a'] }[by]
    write('a', 3)
    clock.advance(5000)
    write('c', 1)
    clock.advance(5000)
    expect(await names(queryOf(by))).toEqual(['c', 'a'])
    write('b', 2)
    await settled(() => names(queryOf(by))).toEqual(order)
  },
)

test('while the order is held, keys come and go but none changes places', async () => {
  const { call, names, queryOf } = createList()
  call(['MSET', 'small', 'x', 'large', 'x'.repeat(100), 'gone', 'x'])
  await names(queryOf('size'))
  call(['MSET', 'small', 'x'.repeat(900), 'new', 'x'.repeat(300)])
  call('DEL gone')
  await settled(() => names(queryOf('size'), { holdsOrder: true })).toEqual(['small', 'large', 'new'])
  await settled(() => names(queryOf('size'))).toEqual(['large', 'new', 'small'])
})

test('the order by idle time follows reads, which no feed reports', async () => {
  const { call, clock, connect, names, queryOf } = createList()
  for (const key of ['old', 'middle', 'fresh']) {
    call(['SET', key, 1])
    clock.advance(10_000)
  }
  expect(await names(queryOf('idle', true))).toEqual(['old', 'middle', 'fresh'])
  await (await connect()).call('GET old')
  const now = performance.now.bind(performance)
  const later = vi.spyOn(performance, 'now').mockImplementation(() => now() + 600_000)
  await settled(() => names(queryOf('idle', true))).toEqual(['middle', 'fresh', 'old'])
  later.mockRestore()
  expect(call('OBJECT IDLETIME middle')).toBe(20)

  call('CONFIG SET maxmemory-policy allkeys-lfu')
  await expect(names(queryOf('idle'))).rejects.toThrow('keeps no idle times')
})

test('a key is revealed and sought at its place in the order', async () => {
  const { call, ask, names, queryOf } = createList()
  call(['MSET', 'a:1', 'x', 'b:1', 'x'.repeat(500), 'a:2', 'x'.repeat(100)])
  const query = queryOf('size', true)
  expect(await names(query)).toEqual(['b:1', 'a:2', 'a:1'])
  const place = { kind: 'key', path: bytes('a:1') }
  expect(await ask('tree.reveal', { ...query, place })).toEqual({ folders: [], index: 2 })
  expect(await ask('tree.seek', { ...query, prefix: bytes('a'), from: 0 })).toBe(1)
})
