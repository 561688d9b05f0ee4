import { expect, test, vi } from 'vitest'
import { plain } from '../../testing/plain-reply'
import { createTestStore } from '../../testing/test-store'

const FOREVER = 'while true do end'
const BUSY = { error: expect.stringMatching(/^BUSY /) }

/** Lua that runs until another client has sent HELLO, which BUSY lets through. */
const untilHello = (count = 1) =>
  `while not redis.call('INFO', 'commandstats'):find('cmdstat_hello:calls=${count},') do end`

async function createStuckStore() {
  const stopSignal = new Int32Array(new SharedArrayBuffer(4))
  const reports = []
  const shutDown = vi.fn()
  const store = createTestStore({ stopSignal, shutDown, onStuckScript: (script) => reports.push(script) })
  store.call('CONFIG SET lua-time-limit 1')
  const untilStuck = (count = 1) =>
    vi.waitFor(() => expect(reports.filter(Boolean).length).toBeGreaterThanOrEqual(count), {
      timeout: 20_000,
      interval: 2,
    })
  return {
    ...store,
    stopSignal,
    reports,
    shutDown,
    untilStuck,
    app: await store.connect(),
    other: await store.connect(),
  }
}

test.each([
  FOREVER,
  `while true do pcall(function() ${FOREVER} end) end`,
  `while true do xpcall(function() while true do redis.call('PING') end end, tostring) end`,
  `coroutine.wrap(function() pcall(function() coroutine.resume(coroutine.create(function() ${FOREVER} end)) end) end)()`,
])('others get BUSY, and SCRIPT KILL ends %s', async (script) => {
  const { app, other, untilStuck } = await createStuckStore()
  const replies = app.pipeline([
    ['EVAL', script, 0],
    ['EVAL', 'return {pcall(function() return 2 end)}', 0],
  ])
  await untilStuck()
  expect(await other.call('GET a')).toEqual(BUSY)
  expect(await other.call('FUNCTION KILL')).toEqual(BUSY)
  expect(await other.call('SCRIPT KILL')).toBe('OK')
  expect((await replies).map(plain)).toEqual([
    { error: expect.stringMatching(/^ERR Script killed.*user_script:1\.$/) },
    [1, 2],
  ])
})

test('FUNCTION STATS names a stuck function, and FUNCTION KILL ends it', async () => {
  const { app, other, untilStuck } = await createStuckStore()
  await app.call([
    'FUNCTION',
    'LOAD',
    `#!lua name=a\nredis.register_function('f', function() ${FOREVER} end)`,
  ])
  const reply = app.call('FCALL f 0')
  await untilStuck()
  expect((await other.call('FUNCTION STATS'))[1].slice(0, 4)).toEqual([
    'name',
    'f',
    'command',
    ['FCALL', 'f', '0'],
  ])
  expect(await other.call('FUNCTION KILL')).toBe('OK')
  expect((await reply).error).toMatch(/^ERR Script killed/)
})

test('results and errors pass through nested calls across a pause', async () => {
  const { app, other, untilStuck } = await createStuckStore()
  const script = `
    local next = coroutine.wrap(function()
      coroutine.yield(pcall(function() return pcall(function() ${untilHello()} error('late', 0) end) end))
      return 'end'
    end)
    return {{next()}, next()}`
  const reply = app.call(['EVAL', script, 0])
  await untilStuck()
  await other.call('HELLO')
  expect(await reply).toEqual([[1, null, 'late'], 'end'])
})

test('time, expiry and blocked clients wait for the end of the script', async () => {
  const { app, other, call, clock, connect, engine, untilBlocked, untilStuck } = await createStuckStore()
  call('SET brief 1 PX 10')
  const popped = (await connect()).call('BLPOP list 0')
  await untilBlocked(1)
  const script = `redis.call('LPUSH', 'list', 'early') ${untilHello()}
    redis.call('LPUSH', 'list', 'late') return redis.call('PTTL', 'brief')`
  const reply = app.call(['EVAL', script, 0])
  await untilStuck()
  const seen = engine.keyspace.hold.whenFree(() => call('LRANGE list 0 -1'))
  clock.advance(1000)
  expect(call('GET brief')).toEqual(BUSY)
  expect((await other.call('SCRIPT KILL')).error).toMatch(/^UNKILLABLE /)
  await other.call('HELLO')
  expect(await Promise.all([reply, popped, seen])).toEqual([10, ['list', 'late'], ['early']])
  expect(call('GET brief')).toBe(null)
})

test('a transaction goes on after each of its scripts, with nobody in between', async () => {
  const { app, other, untilStuck } = await createStuckStore()
  const replies = app.pipeline([
    ['MULTI'],
    ['INCR', 'n'],
    ['EVAL', `${untilHello()} return redis.call('INCR', 'n')`, 0],
    ['EVAL', `${untilHello(2)} return 'second'`, 0],
    ['BLPOP', 'nothing', 0],
    ['INCR', 'n'],
    ['EXEC'],
  ])
  await untilStuck()
  await other.call('HELLO')
  await untilStuck(3)
  expect(await other.call('INCR n')).toEqual(BUSY)
  await other.call('HELLO')
  expect(plain((await replies).at(-1))).toEqual([1, 2, 'second', null, 3])
})

test('a ticket from before the first write stops nothing, and the next one does', async () => {
  const { app, other, call, reports, stopSignal, untilStuck } = await createStuckStore()
  const reply = app.call(['EVAL', `${untilHello()} redis.call('SET', 'a', 1) ${FOREVER}`, 0])
  await untilStuck()
  await other.call('HELLO')
  await untilStuck(2)
  expect(reports.map(({ hasWritten }) => hasWritten)).toEqual([false, true])
  Atomics.store(stopSignal, 0, reports[0].ticket)
  // The script gets a slice between two replies.
  await other.call('PING')
  expect(await other.call('PING')).toEqual(BUSY)
  Atomics.store(stopSignal, 0, reports[1].ticket)
  expect((await reply).error).toMatch(/^ERR Script stopped/)
  expect([reports.at(-1), call('GET a')]).toEqual([undefined, '1'])
})

test('the stop signal ends a script where Lua cannot yield, and nothing is written after it', () => {
  const stopSignal = new Int32Array(1)
  const { call } = createTestStore({
    stopSignal,
    onStuckScript: (script) => (stopSignal[0] = script?.ticket),
  })
  call('CONFIG SET busy-reply-threshold 1')
  const script = `pcall(string.gsub, 'a', 'a', function() pcall(function() ${FOREVER} end) end) redis.call('SET', 'a', 1)`
  expect(call(['EVAL', script, 0]).error).toMatch(/^ERR Script stopped/)
  expect(call('DBSIZE')).toBe(0)
})

test('a stuck script lets SHUTDOWN through only with NOSAVE', async () => {
  const { app, other, shutDown, untilStuck } = await createStuckStore()
  app.call(['EVAL', `redis.call('SET', 'a', 1) ${FOREVER}`, 0]).catch(() => undefined)
  await untilStuck()
  expect(await other.call('SHUTDOWN')).toEqual(BUSY)
  await expect(other.call('SHUTDOWN NOSAVE')).rejects.toThrow('connection closed')
  expect(shutDown.mock.calls).toEqual([[false]])
})

test('MONITOR shows a script, then its commands', async () => {
  const { app, other } = await createStuckStore()
  await other.call('MONITOR')
  await app.call(['EVAL', "redis.call('GET', 'a')", 0])
  expect([plain(await other.next()), plain(await other.next())]).toEqual([
    expect.stringContaining('"EVAL"'),
    expect.stringContaining('[0 lua] "GET" "a"'),
  ])
})

test('at maxmemory a script may grow the store only with allow-oom, or once it has written', () => {
  const { call } = createTestStore()
  call('SET a 1')
  call('CONFIG SET maxmemory 1')
  const run = (start) => call(['EVAL', `${start}\nreturn redis.call('SET', 'b', 1)`, 0])
  expect(run('').error).toMatch(/^OOM /)
  expect(run('#!lua').error).toMatch(/^OOM /)
  expect([run('#!lua flags=allow-oom'), run("redis.call('DEL', 'a')")]).toEqual(['OK', 'OK'])
})
