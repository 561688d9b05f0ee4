import { expect, test, vi } from 'vitest'
import { bytes, createTestWindow, text } from '../testing/test-window'
import { trafficHandlers } from '.'

const source = 'local'

function createWatcher(feed) {
  const window = createTestWindow(trafficHandlers)
  const { ask } = window
  async function watch({ listens = true, terms = [], channels = [] } = {}) {
    await ask('traffic.filter', { source, feed, terms: terms.map(bytes), channels: channels.map(bytes) })
    await ask('traffic.listen', { source, feed, listens })
  }
  const page = (start = 0, anchor = null) =>
    ask(feed === 'commands' ? 'monitor.rows' : 'pubsub.rows', { source, range: { start, count: 50 }, anchor })
  const lines = async () =>
    (await page()).rows.map((row) =>
      feed === 'commands' ? `${row.name} ${row.rest}` : `${text(row.channel.head)} ${text(row.message.head)}`,
    )
  return { ...window, watch, page, lines }
}

const gets = (count) => Array.from({ length: count }, (_, n) => ['GET', `key:${n}`])

test("the monitor names an app and its script, and shows neither passwords nor the window's looks", async () => {
  const { watch, page, connect, call } = createWatcher('commands')
  const app = await connect()
  await app.call('CLIENT SETNAME shop')
  await app.call('SELECT 2')
  await watch()
  call('GET looked-at')
  await app.call(`EVAL "return redis.call('SET', 'a b', 1)" 0`)
  await app.call('CONFIG SET requirepass secret')
  const from = { db: 2, clientName: 'shop', address: expect.stringMatching(/^127.0.0.1:\d+$/) }
  expect((await page()).rows).toMatchObject([
    { ...from, name: 'EVAL', isFromScript: false },
    { ...from, name: 'SET', rest: '"a b" 1', isFromScript: true },
    { ...from, name: 'CONFIG', rest: 'SET requirepass (redacted)' },
  ])
  await watch({ terms: ['secret'] })
  expect((await page()).total).toBe(0)
})

test('it listens only while it runs and its window is there', async () => {
  const { watch, lines, connect, window, engine } = createWatcher('commands')
  const app = await connect()
  await watch()
  await app.call('GET heard')
  await watch({ listens: false })
  await app.call('GET missed')
  expect(await lines()).toEqual(['GET heard'])
  await watch()
  window.close()
  expect(engine.store.monitors.size).toBe(0)
})

test('under a flood it keeps the latest, counts the rest, and tells the window once', async () => {
  const { watch, page, connect, events, ask } = createWatcher('commands')
  const app = await connect()
  await watch()
  await app.pipeline(gets(12_000))
  await vi.waitFor(() => expect(events).toHaveLength(1))
  const before = await page(100)
  expect([before.total, before.skipped, before.rows[0].rest]).toEqual([5000, 7000, 'key:7100'])
  await app.pipeline(gets(30))
  expect(await page(100, { id: before.rows[0].id, index: 100 })).toMatchObject({
    start: 70,
    rows: before.rows,
  })
  await ask('traffic.clear', { source, feed: 'commands' })
  expect(await page()).toMatchObject({ total: 0, skipped: 0 })
})

test('the filter is plain text, and catches a rare command in a flood', async () => {
  const { watch, page, lines, connect } = createWatcher('commands')
  const app = await connect()
  await watch({ terms: ['del', 'ROW[7]'] })
  await app.pipeline([['DEL', 'row[7]'], ['DEL', 'row7'], ['GET', 'row[7]'], ...gets(12_000)])
  expect([await lines(), (await page()).skipped]).toEqual([['DEL row[7]'], 0])
  await expect(watch({ terms: ['x'.repeat(513)] })).rejects.toThrow('up to 32 words of 512 bytes')
})

test('a long command is kept in part, and a page has only its start', async () => {
  const { watch, page, connect, ask } = createWatcher('commands')
  await watch()
  await (await connect()).call(['RPUSH', 'q', 'x'.repeat(1_000_000), ...Array(1000).fill('y')])
  const [{ id, rest }] = (await page()).rows
  expect(rest).toHaveLength(401)
  expect((await ask('monitor.row', { source, id })).rest).toMatch(/^q x{1024}… (y ){125}… \+875$/)
})

test('watching messages changes nothing that apps can see', async () => {
  const { watch, page, call, connect, ask } = createWatcher('messages')
  await watch()
  expect([call('PUBLISH news a'), call('SPUBLISH shard b')]).toEqual([0, 0])
  expect([call('PUBSUB CHANNELS'), call('PUBSUB NUMPAT')]).toEqual([[], 0])
  await (await connect()).call('SUBSCRIBE news')
  await (await connect()).call('SSUBSCRIBE shard')
  await (await connect()).call('PSUBSCRIBE n*')
  const message = { source, channel: bytes('news'), message: bytes('c'), isSharded: false }
  expect(await ask('pubsub.publish', message)).toEqual({ receivers: 2 })
  expect((await page()).rows).toMatchObject([
    { isSharded: false, receivers: 0 },
    { isSharded: true, receivers: 0 },
    { isSharded: false, receivers: 2 },
  ])
  expect(await ask('pubsub.subscriptions', { source })).toEqual({
    channels: [
      { name: bytes('news'), isSharded: false, subscribers: 1 },
      { name: bytes('shard'), isSharded: true, subscribers: 1 },
    ],
    total: 2,
    patterns: 1,
  })
})

test('channels are watched by name or pattern, and a key that is announced stays as it was', async () => {
  const { watch, lines, call } = createWatcher('messages')
  await watch({ channels: ['c[1]', '__keyevent@*'] })
  call('CONFIG SET notify-keyspace-events Eg')
  for (const line of ['PUBLISH c[1] a', 'PUBLISH other b', 'SET gone 1', 'DEL gone', 'SET next 1']) call(line)
  expect(await lines()).toEqual(['c[1] a', '__keyevent@0__:del gone'])
})
