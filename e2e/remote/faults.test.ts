import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { OutcomeUnknown, Unreachable } from '../../src-main/sources/remote'
import { startFaultyProxy } from '../support/faulty-proxy'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone, until, type TestServer } from '../support/remote-servers'
import { fill, linkNews, open, scanAll, texts, unlocked } from './sources'
import { windowOn } from './window'

describe.runIf(hasPrograms('redis-server'))('a faulty network', () => {
  let server: TestServer
  let proxy: Awaited<ReturnType<typeof startFaultyProxy>>
  beforeAll(async () => {
    server = await startStandalone()
    proxy = await startFaultyProxy(server.port)
  })
  afterAll(() => Promise.all([server.stop(), proxy.stop()]))
  beforeEach(async () => {
    proxy.set('open')
    await server.admin.flushall()
    await server.admin.config('SET', 'notify-keyspace-events', '')
  })

  test('a dropped connection is told, and a read is answered from the same database', async () => {
    const source = await unlocked(proxy)
    await source.run(5, ['SET', 'k', 'five'])
    const news = linkNews(source)
    proxy.dropReplyTo(/GET/)
    expect(texts(await source.run(5, ['GET', 'k']))).toBe('five')
    expect(news).toEqual(['reconnecting', 'open'])
  })

  test.each([
    ['alone', (source) => source.run(0, ['INCR', 'n'])],
    [
      'in a batch',
      (source) =>
        source.runAll(0, [
          ['GET', 'n'],
          ['INCR', 'n'],
        ]),
    ],
    ['in a transaction', (source) => source.transact(0, [Buffer.from('n')], async () => [['INCR', 'n']])],
  ])('a write %s whose reply is lost is reported, and not sent again', async (_, write) => {
    const source = await unlocked(proxy)
    proxy.dropReplyTo(/INCR/)
    await expect(write(source)).rejects.toThrow(OutcomeUnknown)
    expect(texts(await source.run(0, ['GET', 'n']))).toBe('1')
  })

  test('while the server is away a write is refused, and a read waits', async () => {
    const source = await unlocked(proxy)
    await source.run(0, ['PING'])
    proxy.set('down')
    await until(() => source.link.state === 'reconnecting')
    await expect(source.run(0, ['SET', 'k', 'v'])).rejects.toThrow('was not sent')
    const read = source.run(0, ['EXISTS', 'k'])
    proxy.set('open')
    expect(await read).toBe(0)
  })

  test('a WATCH that is lost with its connection takes the EXEC with it', async () => {
    const source = await unlocked(proxy)
    const attempt = source.transact(0, [Buffer.from('k')], async () => {
      proxy.cut()
      await source.run(0, ['PING'])
      return [['SET', 'k', 'ours']]
    })
    await expect(attempt).rejects.toThrow(Unreachable)
    expect(await server.admin.exists('k')).toBe(0)
  })

  test('a server that falls silent is given up, and found again', async () => {
    const timing = { silence: 60_000, connect: 60_000, patience: 0 }
    const source = await unlocked(proxy, timing)
    await source.run(0, ['PING'])
    proxy.set('silent')
    vi.useFakeTimers({ toFake: ['setTimeout'] })
    const write = expect(source.run(0, ['SET', 'k', 'v'])).rejects.toThrow(OutcomeUnknown)
    await vi.advanceTimersByTimeAsync(timing.silence).finally(() => vi.useRealTimers())
    await write
    expect(source.link.state).toBe('reconnecting')
    await expect(source.run(0, ['PING'])).rejects.toThrow(Unreachable)
    proxy.set('open')
    proxy.cut()
    await until(() => source.link.state === 'open')
  })

  test('a SCAN starts again on a server that has restarted', async () => {
    let own = await startStandalone()
    onTestFinished(() => own.stop())
    const source = await unlocked(own)
    const names = await fill(source, 400)
    const found = await scanAll(source, async (step) => {
      if (step !== 8) return
      await own.stop()
      own = await startStandalone([], own.port)
      await own.admin.mset(names.flatMap((name) => [name, '']))
    })
    expect(found).toEqual(names)
  })

  test("a set's cursor outlasts a dropped connection, but not a restart", async () => {
    let own = await startStandalone()
    onTestFinished(() => own.stop())
    const source = await open(own)
    const members = Array.from({ length: 200 }, (_, n) => `m${n}`)
    await own.admin.sadd('set', members)
    const step = async (cursor: string) =>
      texts(await source.run(0, ['SSCAN', 'set', cursor])) as [string, string[]]
    const [cursor] = await step('0')
    const second = await step(cursor)
    await own.admin.client('KILL', 'TYPE', 'normal')
    expect(await step(cursor)).toEqual(second)
    await own.stop()
    own = await startStandalone([], own.port)
    await own.admin.sadd('set', members)
    await expect(step(cursor)).rejects.toThrow('has restarted')
  })

  test('a reading under WATCH whose connection is lost counts as disturbed', async () => {
    const source = await open(proxy)
    const reading = source.transact(0, [Buffer.from('k')], async () => {
      proxy.cut()
      await source.run(0, ['PING'])
      return []
    })
    expect(await reading).toBeNull()
  })

  test('the console can tell apart an error, an unknown outcome and a server that is away', async () => {
    const { run } = windowOn(await unlocked(proxy))
    await expect(run('SYNC')).rejects.toMatchObject({ code: 'refused' })
    proxy.dropReplyTo(/INCR/)
    await expect(run('INCR n')).rejects.toMatchObject({ code: 'unconfirmed' })
    proxy.set('down')
    await expect(run('INCR n')).rejects.toMatchObject({ code: 'unavailable' })
    expect(await server.admin.get('n')).toBe('1')
  })

  test.each(['EA', 'KA'])('notifications (%s) are heard, and a gap is told', async (flags) => {
    await server.admin.config('SET', 'notify-keyspace-events', flags)
    const notifications = (await open(proxy)).notifications!
    expect(notifications.coversAll).toBe(true)
    const heard: string[] = []
    notifications.subscribe(
      ({ db, key, event }) => heard.push(`${db} ${event} ${key}`),
      () => heard.push('gap'),
    )
    await notifications.whenLive!()
    await server.admin.set('a:b', '')
    await until(() => heard.length === 1)
    proxy.cut()
    await until(() => heard.length === 2)
    await server.admin.move('a:b', 3)
    await expect.poll(() => heard).toEqual(['0 set a:b', 'gap', '0 move_from a:b', '3 move_to a:b'])
  })

  test('notifications say what they cover, and are absent where they cannot be heard', async () => {
    await server.admin.config('SET', 'notify-keyspace-events', 'Ex')
    expect((await open(server)).notifications).toMatchObject({ classes: 'x', coversAll: false })
    expect((await open(await addUser(server, 'deaf', '+@all ~*'))).notifications).toBeUndefined()
    await server.admin.config('SET', 'notify-keyspace-events', 'A')
    expect((await open(server)).notifications).toBeUndefined()
  })
})
