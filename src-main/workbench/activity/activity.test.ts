import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createTestWindow, text } from '../testing/test-window'
import { activityHandlers } from '.'

beforeEach(
  () =>
    void vi.useFakeTimers({
      toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    }),
)
afterEach(() => void vi.useRealTimers())

const all = { source: 'local', node: null }
const range = { start: 0, count: 50 }
const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000)

async function createPage() {
  const window = createTestWindow(activityHandlers)
  const { ask } = window
  return {
    ...window,
    app: await window.connect(),
    readings: async () => (await ask('activity.readings', all)).readings,
    clients: (query = {}) => ask('clients.rows', { ...all, range, filter: '', onlyBlocked: false, ...query }),
    slowLog: () => ask('slowLog.rows', { ...all, range, slowestFirst: false }),
    countKeys: (listens = true) => ask('hotKeys.listen', { source: 'local', listens }),
    async hotKeys() {
      const { read, write } = await ask('hotKeys.read', { source: 'local' })
      const lines = ({ keys }) => keys.map(({ db, name, count }) => `${db} ${text(name.head)} ${count}`)
      return { read: lines(read), write: lines(write), mostMissed: read.mostMissed }
    },
  }
}

test('readings follow the apps through CONFIG RESETSTAT and a jump of the clock', async () => {
  const { ask, app, readings, call, clock } = await createPage()
  await ask('activity.watch', { source: 'local' })
  await pass(0)
  for (const line of ['SET a 1', 'GET a', 'GET a', 'GET a', 'GET b']) await app.call(line)
  await pass(1)
  call('CONFIG RESETSTAT')
  await app.call('GET b')
  clock.advance(3_600_000)
  await pass(2)
  const taken = await readings()
  expect(taken).toMatchObject([
    { commandsPerSecond: 5, hitRate: 0.75, clients: 1 },
    { commandsPerSecond: 1, hitRate: 0 },
    { commandsPerSecond: 0, hitRate: null },
  ])
  expect(taken[2].time - taken[0].time).toBe(2000)
})

test('readings are bounded, stay in order when the system time goes back, and end with the window', async () => {
  const { readings, window, source } = await createPage()
  await readings()
  await pass(1000)
  expect(await readings()).toHaveLength(901)
  vi.setSystemTime(Date.now() - 100_000)
  await pass(1)
  const times = (await readings()).map(({ time }) => time)
  expect(times).toEqual([...new Set(times)].sort())
  window.close()
  const run = vi.spyOn(source, 'run')
  await pass(5)
  expect(run).not.toHaveBeenCalled()
})

test('looking moves no statistic', async () => {
  const { call, readings, clients, slowLog, countKeys, hotKeys } = await createPage()
  call('CONFIG SET slowlog-log-slower-than 0')
  const statistics = () => [call('INFO stats commandstats errorstats clients'), call('SLOWLOG LEN')]
  const before = statistics()
  await Promise.all([countKeys(), readings(), clients(), slowLog()])
  call('GET looked-at')
  await pass(2)
  expect(await hotKeys()).toMatchObject({ read: [], write: [] })
  expect(statistics()).toEqual(before)
})

test('a blocked client is found with its keys, unblocked and killed', async () => {
  const { ask, app, connect, clients, untilBlocked, clock } = await createPage()
  await (await connect()).call('PSUBSCRIBE news.*')
  for (const line of ['CLIENT SETNAME Worker', 'CLIENT SETINFO LIB-NAME lib', 'SELECT 3'])
    await app.call(line)
  const popped = app.call('BLPOP a b 60')
  await untilBlocked(1)
  clock.advance(5000)
  const { rows } = await clients()
  expect(rows).toMatchObject([
    {
      name: 'Worker',
      library: 'lib',
      db: 3,
      lastCommand: 'blpop',
      flags: 'b',
      wait: { waited: 5000, left: 55_000 },
    },
    { patterns: 1, wait: null },
  ])
  expect(rows[0].wait.keys.map(({ head }) => text(head))).toEqual(['a', 'b'])
  for (const query of [{ filter: 'WORK blpop' }, { onlyBlocked: true }])
    expect((await clients(query)).total).toBe(1)

  const { id, node, address } = rows[0]
  const target = { source: 'local', id, node }
  await ask('clients.unblock', target)
  expect(await popped).toBeNull()
  await expect(ask('clients.unblock', target)).rejects.toMatchObject({ code: 'gone' })
  await expect(ask('clients.kill', { ...target, address: rows[1].address })).rejects.toMatchObject({
    code: 'gone',
  })
  await ask('clients.kill', { ...target, address })
  expect((await clients()).rows).toMatchObject([{ patterns: 1 }])
})

test("the slow log says what it skips, and its threshold does not overwrite an app's", async () => {
  const { ask, app, call, slowLog } = await createPage()
  call('CONFIG SET slowlog-max-len 5000')
  await ask('slowLog.setThreshold', { seen: '10000', microseconds: 0 })
  await expect(ask('slowLog.setThreshold', { seen: '10000', microseconds: 5 })).rejects.toMatchObject({
    code: 'conflict',
  })
  await app.call(`EVAL "for i = 1, 1200 do redis.call('GET', i) end" 0`)
  for (let n = 0; n < 1003; n++) await app.call('GET "a b"')
  const page = await slowLog()
  expect(page).toMatchObject({ total: 1000, skipped: Number(call('SLOWLOG LEN')) - 1000, thresholds: ['0'] })
  expect(page.rows[0].command).toBe('GET "a b"')
  await ask('slowLog.reset', all)
  expect(await slowLog()).toMatchObject({ total: 0, skipped: 0 })
})

test('hot keys tell reads from writes, count inside scripts, and are forgotten after ten seconds', async () => {
  const { app, countKeys, hotKeys } = await createPage()
  await countKeys()
  const script = `EVAL "redis.call('GET', KEYS[1])" 1 a`
  for (const line of ['MSET a 1 b 2', 'MGET a b', script, 'COPY a c', 'SUNIONSTORE d s']) await app.call(line)
  await pass(1)
  for (const line of ['GET a', 'SELECT 1', 'GET a']) await app.call(line)
  await pass(1)
  expect(await hotKeys()).toEqual({
    read: ['0 a 4', '1 a 1', '0 b 1', '0 s 1'],
    write: ['0 a 1', '0 b 1', '0 c 1', '0 d 1'],
    mostMissed: 0,
  })
  await pass(10)
  expect((await hotKeys()).read).toEqual([])
  await countKeys(false)
  await app.call('GET unheard')
  await pass(1)
  expect((await hotKeys()).read).toEqual([])
})

test('a flood is counted in part, and the rest is reported as skipped', async () => {
  const { app, ask, countKeys } = await createPage()
  await countKeys()
  await app.call(`EVAL "for i = 1, 50010 do redis.call('GET', 'a') end" 0`)
  await pass(1)
  await app.call('GET a')
  await pass(1)
  const { read, skipped } = await ask('hotKeys.read', { source: 'local' })
  expect([read.total, skipped]).toEqual([50_000, 11])
})

test('a hot key stands out among more keys than there are counters', async () => {
  const { app, countKeys, hotKeys } = await createPage()
  await countKeys()
  await app.call(['MGET', ...Array.from({ length: 20_000 }, (_, n) => (n % 100 === 0 ? 'hot' : `cold:${n}`))])
  await pass(1)
  const { read, mostMissed } = await hotKeys()
  expect(read).toEqual([`0 hot ${200 - mostMissed}`])
  expect(mostMissed).toBeGreaterThan(0)
})
