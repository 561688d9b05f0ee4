import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { parseServerUrl } from '../../src-main/sources/remote'
import { freePort } from '../support/keyglass-process'
import { hasPrograms } from '../support/real-server'
import { startCluster, startSentinel, until } from '../support/remote-servers'
import { fill, linkNews, open, scanAll, texts, unlocked } from './sources'
import { windowOn } from './window'

const canRun = hasPrograms('redis-server')

describe.runIf(canRun)('Sentinel', () => {
  let group: Awaited<ReturnType<typeof startSentinel>>
  beforeAll(async () => void (group = await startSentinel()))
  afterAll(() => group.stop())

  test("a sentinel's plain address, or a wrong name, gets the names of its masters", async () => {
    const offer = { reason: 'sentinel', masters: ['mymaster'] }
    await expect(open(group.sentinel)).rejects.toMatchObject(offer)
    await expect(open(parseServerUrl(`${group.url}2`))).rejects.toMatchObject(offer)
    await expect(open({ address: { ...group.address, port: group.master.port } })).rejects.toMatchObject({
      reason: 'not-sentinel',
    })
  })

  test('a failover is told and followed, on the same database and in the middle of a SCAN', async () => {
    const url = `redis+sentinel://127.0.0.1:${await freePort()},127.0.0.1:${group.sentinel.port}/mymaster/2`
    const source = await unlocked(parseServerUrl(url), { poll: 50 })
    const { type } = windowOn(source)
    expect(source.server.topology).toBe('sentinel')
    const names = await fill(source, 400)
    await source.run(2, ['SET', 'k', 'before'])
    expect(await type('DBSIZE')).toEqual(['(integer) 400'])
    await until(async () => (await group.replica.admin.info('keyspace')).includes('db2'))
    const news = linkNews(source)
    const found = await scanAll(source, async (step) => {
      if (step !== 8) return
      await group.failOver()
      await until(() => news.includes('failover'))
    })
    expect(found).toEqual(names)
    expect(source.nodes().map(({ address }) => address)).toEqual([`127.0.0.1:${group.replica.port}`])
    expect(texts(await source.run(2, ['GETSET', 'k', 'after']))).toBe('before')
    await type('SET typed 1')
    expect(await group.replica.admin.exists('typed')).toBe(1)
    expect(source.link).toEqual({ state: 'open' })
  })
})

describe.runIf(canRun)('a cluster', () => {
  let cluster: Awaited<ReturnType<typeof startCluster>>
  beforeAll(async () => void (cluster = await startCluster(['--notify-keyspace-events', 'EA'])))
  afterAll(() => cluster.stop())
  beforeEach(() => Promise.all(cluster.nodes.map(({ admin }) => admin.flushall())))

  // Never told by polling, the source must learn from the redirections.
  const connect = () => unlocked(parseServerUrl(cluster.url), { poll: 3_600_000 })

  test('is found from a plain address, and is one keyspace', async () => {
    const source = await connect()
    expect(source.server).toMatchObject({ topology: 'cluster', databases: 1 })
    const heard = new Set<string>()
    source.notifications!.subscribe(({ key }) => heard.add(String(key)))
    await source.notifications!.whenLive!()
    await Promise.all(cluster.nodes.map(({ admin }) => admin.config('RESETSTAT')))
    const names = await fill(source, 300)
    expect(await scanAll(source)).toEqual(names)
    expect(texts(await source.runAll(0, [['DBSIZE'], ...names.map((name) => ['GET', name])]))).toEqual([
      300,
      ...names,
    ])
    expect(
      texts(
        await source.runAll(0, [
          ['OBJECT', 'ENCODING', 'key:1'],
          ['XREAD', 'STREAMS', 's', 0],
        ]),
      ),
    ).toEqual(['embstr', null])
    for (const node of source.nodes())
      expect(String(await node.run(0, ['INFO', 'errorstats']))).not.toContain('MOVED')
    expect(source.nodes()).toHaveLength(3)
    await expect.poll(() => heard.size).toBe(300)
    await expect(open(parseServerUrl(`${cluster.url}/1`))).rejects.toMatchObject({ reason: 'no-such-db' })
  })

  test('one step over several slots is refused, and one within a slot works', async () => {
    const source = await connect()
    const rename = (from: string, to: string) =>
      source.transact(0, [Buffer.from(from)], async () => [
        ['SET', from, 'v'],
        ['RENAME', from, to],
      ])
    await expect(source.run(0, ['MSET', 'a', 1, 'b', 2])).rejects.toThrow('different slots')
    await expect(rename('a', 'b')).rejects.toThrow('different slots')
    expect(await source.run(0, ['DBSIZE'])).toBe(0)
    expect(texts(await rename('a', '{a}b'))).toEqual(['OK', 'OK'])
  })

  test('the console follows MOVED, and counts and flushes every primary', async () => {
    const { type, run } = windowOn(await connect())
    expect(await type('SET a 1', 'SET b 2', 'MULTI', 'PING', 'INCR c', 'EXEC', 'GET a', 'DBSIZE')).toEqual([
      'OK',
      'OK',
      'OK',
      'QUEUED',
      'QUEUED',
      '1) PONG\n2) (integer) 1',
      '"1"',
      '(integer) 3',
    ])
    expect(await run('FLUSHALL')).toMatchObject({ question: { keys: 3 } })
    expect(await type('FLUSHALL', 'KEYS *')).toEqual(['OK', '(empty array)'])
  })

  test('a slot is followed while it moves, and after', async () => {
    const source = await connect()
    const { type } = windowOn(source)
    const news = linkNews(source)
    const [moved, left] = ['{a}moved', '{a}left']
    const increase = () => source.transact(0, [Buffer.from(moved)], async () => [['INCR', moved]])
    await source.run(0, ['MSET', moved, 1, left, 1])
    const move = await cluster.startMove(moved, cluster.nodes[0])
    await move.migrate(moved)
    expect(await source.run(0, ['INCR', moved])).toBe(2)
    expect(await increase()).toEqual([3])
    expect(await type(`INCR ${moved}`, `GET ${left}`)).toEqual(['(integer) 4', '"1"'])
    expect(
      texts(
        await source.runAll(0, [
          ['GET', moved],
          ['GET', left],
        ]),
      ),
    ).toEqual(['4', '1'])
    expect(await scanAll(source)).toEqual([left, moved])
    const both = source.run(0, ['MGET', moved, left])
    await move.finish()
    expect(texts(await both)).toEqual(['4', '1'])
    expect(await increase()).toEqual([5])
    await expect.poll(() => news).toEqual(['slot-move'])
  })

  test.each(['finish', 'migrate'] as const)(
    'SCAN finds a key that goes to a primary it has passed (%s)',
    async (way) => {
      const source = await connect()
      const names = await fill(source, 300)
      const owners = await Promise.all(names.map(async (name) => (await cluster.locate(name)).owner))
      const wanderer = names[owners.indexOf(cluster.nodes[2])]!
      const move = await cluster.startMove(wanderer, cluster.nodes[0])
      expect(await scanAll(source, (step) => step === 6 && move[way](wanderer))).toEqual(names)
      await move.finish()
    },
  )

  test('a primary that is replaced in the middle of a SCAN loses it no key', async () => {
    const source = await connect()
    const names = await fill(source, 600)
    const news = linkNews(source)
    const found = await scanAll(source, async (step) => {
      if (step !== 4) return
      await cluster.failOver(cluster.nodes[0])
      await cluster.nodes[0].stop()
    })
    expect(found).toEqual(names)
    expect(
      await source.runAll(
        0,
        names.map((name) => ['DEL', name]),
      ),
    ).toEqual(names.map(() => 1))
    expect(news).toContain('failover')
    expect(source.link).toEqual({ state: 'open' })
  })
})
