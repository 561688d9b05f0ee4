import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { startFaultyProxy } from '../support/faulty-proxy'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone, until, type TestServer } from '../support/remote-servers'
import { open, unlocked } from './sources'
import { windowOn } from './window'

describe.runIf(hasPrograms('redis-server'))('the dock on a server', () => {
  let server: TestServer
  let proxy: Awaited<ReturnType<typeof startFaultyProxy>>
  beforeAll(async () => {
    server = await startStandalone(['--masterauth', 'hunter2'])
    proxy = await startFaultyProxy(server.port)
  })
  afterAll(() => Promise.all([server.stop(), proxy.stop()]))
  beforeEach(async () => void (await server.admin.flushall()))

  const clientsLike = async (pattern: RegExp) => String(await server.admin.client('LIST')).match(pattern)
  const killConsole = async () =>
    server.admin.client('KILL', 'ID', (await clientsLike(/id=(\d+) .*keyglass-console/))![1]!)

  test('replies are printed as redis-cli prints them, in either protocol', async () => {
    const { type } = windowOn(await unlocked(server))
    expect(
      await type('SET k OK', 'GET k', 'INCRBY n 9007199254740993', 'LRANGE no 0 1', 'GET no', 'LLEN k'),
    ).toEqual([
      'OK',
      '"OK"',
      '(integer) 9007199254740993',
      '(empty array)',
      '(nil)',
      expect.stringMatching(/^\(error\) WRONGTYPE/),
    ])
    await type('HSET h f v', 'HELLO 3')
    await killConsole()
    expect(await type('HGETALL h', 'RESET', 'HGETALL h')).toEqual([
      '1# "f" => "v"',
      'RESET',
      '1) "f"\n2) "v"',
    ])
  })

  test('read-only, it refuses all but reads, and KEYS asks first', async () => {
    await server.admin.set('k', 'v')
    const { type, run } = windowOn(await open(server))
    for (const line of [
      'DEL k',
      'FLUSHALL',
      'SHUTDOWN',
      'CONFIG SET maxmemory 1',
      'PUBLISH c m',
      'EVAL "" 0',
    ])
      await expect(run(line)).rejects.toThrow(/^READONLY/)
    expect(await run('keys *')).toEqual({ state: 'asks', question: { kind: 'keys', keys: 1 } })
    expect((await run('KEYS *', { confirmed: true })).replies[0].text).toBe('1) "k"')
    expect(await type(`EVAL_RO "return redis.call('DEL', 'k')" 0`)).toEqual([
      expect.stringMatching(/^\(error\)/),
    ])
    expect(await server.admin.get('k')).toBe('v')
  })

  test('writes that were queued while unlocked do not run once locked', async () => {
    const source = await unlocked(server)
    const { type } = windowOn(source)
    await type('MULTI', 'SET k v')
    source.setReadOnly(true)
    await expect(type('EXEC')).rejects.toThrow(/^READONLY/)
    expect(await type('DISCARD', 'EXISTS k')).toEqual(['OK', '(integer) 0'])
  })

  test("CONFIG GET keeps the server's passwords back, in a transaction too", async () => {
    const { type } = windowOn(await open(server))
    const shown = await type(
      'CONFIG GET MasterAuth',
      'CONFIG GET requirepass',
      'MULTI',
      'CONFIG GET *auth',
      'EXEC',
      'HELLO 3',
      'CONFIG GET *',
    )
    expect(shown.slice(0, 2)).toEqual(['1) "MasterAuth"\n2) "(redacted)"', '1) "requirepass"\n2) ""'])
    expect(shown.join()).not.toContain('hunter2')
    expect(shown.at(-1)).toContain('"maxmemory" => "0"')
  })

  test('it follows the window from one database to another, and SELECT too', async () => {
    const { run } = windowOn(await unlocked(server))
    await run('SET k v', { db: 4 })
    expect((await run('EXISTS k')).replies[0].text).toBe('(integer) 0')
    await run('MULTI')
    expect((await run('SELECT 4')).session.transactionIn).toBe(0)
    expect(await run('EXEC')).toMatchObject({ selected: 4, session: { transactionIn: null } })
    expect((await run('EXISTS k', { db: 4 })).replies[0].text).toBe('(integer) 1')
  })

  test('a blocked command is answered, or cancelled without taking anything', async () => {
    const { type, ask } = windowOn(await unlocked(server))
    const cancelled = expect(type('BLPOP q 0')).rejects.toMatchObject({ code: 'cancelled' })
    await until(() => clientsLike(/flags=b/))
    await ask('console.interrupt')
    await cancelled
    await server.admin.rpush('q', 'a')
    expect(await type('LPOP q')).toEqual(['"a"'])
    const answered = type('BLPOP q 0')
    await until(() => clientsLike(/flags=b/))
    await server.admin.rpush('q', 'b')
    expect(await answered).toEqual(['1) "q"\n2) "b"'])
  })

  test('a WATCH or a transaction that was lost with its connection writes nothing', async () => {
    const { type, run, events } = windowOn(await unlocked(server))
    await type('WATCH k')
    await killConsole()
    expect(await type('MULTI', 'SET k v', 'EXEC')).toEqual(['OK', 'QUEUED', '(nil)'])
    await type('MULTI')
    await killConsole()
    await expect(run('SET k v', { isQueued: true })).rejects.toThrow()
    expect(events.map(([name]) => name)).toEqual(['console.closed'])
    expect(await server.admin.exists('k')).toBe(0)
  })

  test('a read is repeated, and a write without a reply is reported', async () => {
    const source = await unlocked(proxy)
    const { type } = windowOn(source)
    proxy.dropReplyTo(/INCR/)
    await expect(type('INCR n')).rejects.toThrow('may or may not')
    proxy.dropReplyTo(/GET/)
    expect(await type('GET n')).toEqual(['"1"'])
  })

  test('it subscribes and monitors until it is interrupted', async () => {
    const { run, type, ask, printed } = windowOn(await open(server))
    expect(await run('SUBSCRIBE a b')).toMatchObject({
      replies: [{}, {}],
      session: { listensTo: 'channels' },
    })
    await server.admin.publish('b', 'hello')
    await expect.poll(printed).toContain('3) "hello"')
    expect(await run('UNSUBSCRIBE')).toMatchObject({ replies: [{}, {}], session: { listensTo: null } })
    await type('MONITOR')
    await server.admin.echo('seen')
    await expect.poll(printed).toContain('"echo" "seen"')
    expect(await ask('console.interrupt')).toMatchObject({ listensTo: null })
    expect(await type('PING')).toEqual(['PONG'])
  })

  test("without COMMAND DOCS, the local store's hints stand in", async () => {
    const { ask } = windowOn(await open(await addUser(server, 'blind', '+@all -command ~*')))
    expect(await ask('console.suggest', { db: 0, text: 'HGET k ' })).toMatchObject({ hint: 'field' })
    expect(await ask('console.suggest', { db: 0, text: 'HPTT' })).toMatchObject({ completions: [] })
  })

  test("the monitor shows the apps' commands but not ours, and only runs while it listens", async () => {
    const source = await open(server)
    const { ask, rows } = windowOn(source)
    await ask('traffic.listen', { feed: 'commands', listens: true })
    await source.run(0, ['GET', 'looked-at'])
    await server.admin.set('a "b"\\', Buffer.from([255, 10]))
    await server.admin.eval("return redis.call('GET', 'k')", 0)
    await server.admin.set('big', '\\'.repeat(5_000_000))
    await expect
      .poll(() => rows('monitor.rows'))
      .toMatchObject([
        { name: 'set', rest: String.raw`"a \"b\"\\" "\xff\n"`, address: expect.stringMatching(/^127/) },
        { name: 'eval' },
        { name: 'GET', isFromScript: true },
        { name: 'set', rest: expect.stringMatching(/^big .*…$/) },
      ])
    await ask('traffic.listen', { feed: 'commands', listens: false })
    await expect.poll(() => clientsLike(/flags=O/)).toBeNull()
  })

  test('pub/sub hears every channel, and publishes only when unlocked', async () => {
    const source = await open(server)
    const { ask, rows } = windowOn(source)
    const message = { channel: Buffer.from('news'), message: Buffer.from([0, 255]), isSharded: false }
    await ask('traffic.listen', { feed: 'messages', listens: true })
    await expect(ask('pubsub.publish', message)).rejects.toThrow(/^READONLY/)
    source.setReadOnly(false)
    await ask('pubsub.publish', message)
    await expect
      .poll(() => rows('pubsub.rows'))
      .toMatchObject([{ message: { head: new Uint8Array([0, 255]) }, receivers: null }])
    expect(await ask('pubsub.subscriptions')).toEqual({ channels: [], total: 0, patterns: 1 })
  })

  test('a user who may not listen is told why', async () => {
    const { ask } = windowOn(await open(await addUser(server, 'deaf', '+@all -monitor ~*')))
    await expect(ask('traffic.listen', { feed: 'commands', listens: true })).rejects.toThrow(
      'not let this user run MONITOR',
    )
    await expect(ask('traffic.listen', { feed: 'messages', listens: true })).rejects.toThrow(
      /^NOPERM .*channel/,
    )
  })
})
