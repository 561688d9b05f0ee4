import { expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

function watchedStore() {
  const store = createTestStore()
  const field = (name) => new RegExp(`^${name}:(.*)\r$`, 'm').exec(store.call('INFO all'))?.[1]
  /** By how much each command moves the count of unsaved changes. */
  const changesBy = (...commands) =>
    commands.map((command) => {
      const before = field('rdb_changes_since_last_save')
      store.call(command)
      return field('rdb_changes_since_last_save') - before
    })
  return { ...store, field, changesBy }
}

test('a command that changes data is one unsaved change, however many keys it touches', () => {
  const { changesBy } = watchedStore()
  expect(changesBy('RPUSH a 1', 'LMOVE a b LEFT LEFT', 'RENAME b c', 'FLUSHALL')).toEqual([1, 1, 1, 1])
  expect(changesBy('SADD s x', 'SADD s x', 'DEL missing', 'SMEMBERS s')).toEqual([1, 0, 0, 0])
})

test('expiry is no unsaved change, and does not hide the write that meets it', () => {
  const { call, clock, changesBy } = watchedStore()
  call('MSETEX 2 a 1 b 1 PX 5')
  clock.advance(6)
  expect(changesBy('GET a', 'INCR b')).toEqual([0, 1])
})

test("reading a consumer's history is saved, but not counted as a change", () => {
  const { call, engine, changesBy } = watchedStore()
  call('XADD s 1-1 f v')
  call('XGROUP CREATE s g 0')
  expect(changesBy('XREADGROUP GROUP g c STREAMS s >')).toEqual([1])
  const { changes } = engine.status()
  expect(changesBy('XREADGROUP GROUP g c STREAMS s 0')).toEqual([0])
  expect(engine.status().changes).toBeGreaterThan(changes)
  expect(changesBy('XREADGROUP GROUP g newcomer STREAMS s 0')).toEqual([1])
})

test('keys whose deletion would wake a client are counted apart', async () => {
  const { call, connect, untilBlocked, field } = watchedStore()
  call('XGROUP CREATE s g $ MKSTREAM')
  const waits = [
    'BLPOP q 0',
    'XREADGROUP GROUP g a BLOCK 0 STREAMS s >',
    'XREADGROUP GROUP g b BLOCK 0 STREAMS s >',
  ]
  for (const command of waits) (await connect()).call(command).catch(String)
  await untilBlocked(3)
  expect([field('total_blocking_keys'), field('total_blocking_keys_on_nokey')]).toEqual(['2', '1'])
  call('DEL s')
  expect([field('total_blocking_keys'), field('total_blocking_keys_on_nokey')]).toEqual(['1', '0'])
})

test.for([
  ['is served', ({ call }) => call('RPUSH q a')],
  ['times out', ({ clock }) => clock.advance(1001)],
])('a blocked command is counted and logged only when it %s', async ([, endWait]) => {
  const store = watchedStore()
  const { call, field } = store
  call('CONFIG SET slowlog-log-slower-than 0')
  const reply = (await store.connect()).call('BLPOP q 1')
  await store.untilBlocked(1)
  expect([field('cmdstat_blpop'), call('SLOWLOG LEN')]).toEqual([undefined, 0])
  endWait(store)
  await reply
  expect(field('cmdstat_blpop')).toMatch(/^calls=1,/)
  expect(call('SLOWLOG GET').map((entry) => entry[3])).toEqual([['BLPOP', 'q', '1']])
})

test('tracked keys, their readers and broadcast prefixes are counted', async () => {
  const { call, connect, field } = watchedStore()
  const figures = () => ['keys', 'items', 'prefixes'].map((name) => Number(field(`tracking_total_${name}`)))
  for (const [options, read] of [
    ['', 'MGET a b a'],
    ['', 'GET a'],
    ['BCAST PREFIX x PREFIX y', 'GET a'],
    ['BCAST PREFIX x', 'GET a'],
  ]) {
    const client = await connect()
    await client.call(`CLIENT TRACKING ON ${options}`)
    await client.call(read)
  }
  expect(figures()).toEqual([2, 3, 2])
  call('SET a 1')
  expect(figures()).toEqual([1, 1, 2])
  call('FLUSHALL')
  expect(figures()).toEqual([0, 0, 2])
})

test('CLIENT LIST gives the bytes of the running command and of a queued transaction', async () => {
  const { connect } = watchedStore()
  const [queuing, asking] = [await connect(), await connect()]
  await queuing.pipeline([['MULTI'], ['SET', 'key', 'value']])
  const figures = (await asking.call('CLIENT LIST')).match(/argv-mem=\d+ multi-mem=\d+/g)
  expect(figures).toEqual(['argv-mem=0 multi-mem=11', 'argv-mem=10 multi-mem=0'])
})

test('connections closed for a buffer limit are counted', async () => {
  const { call, connect, field } = watchedStore()
  const figures = () => ['query', 'output'].map((name) => field(`client_${name}_buffer_limit_disconnections`))
  call('CONFIG SET client-query-buffer-limit 1mb client-output-buffer-limit "normal 1mb 0 0"')
  await expect((await connect()).call(['SET', 'k', 'x'.repeat(2 ** 20)])).rejects.toThrow('closed')
  expect(figures()).toEqual(['1', '0'])
  call(`SETRANGE k ${2 ** 25} x`)
  await expect((await connect()).call('GET k')).rejects.toThrow('closed')
  expect(figures()).toEqual(['1', '1'])
})
