import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { noFilter } from '../../../src-main/workbench/keys/key-filter'
import { startOldRedisProxy } from '../../support/old-redis-proxy'
import { hasPrograms, hasReference } from '../../support/real-server'
import { addUser, startNewest, startStandalone, type TestServer } from '../../support/remote-servers'
import { open, unlocked } from '../sources'
import { windowOn } from '../window'
import { browse, bytes } from './browser'
import { fill, inspect, tour } from './tour'

describe.runIf(hasPrograms('redis-server'))('older and restricted servers', () => {
  let server: TestServer
  beforeAll(async () => void (server = await startStandalone()))
  afterAll(() => server.stop())
  beforeEach(async () => {
    await server.admin.flushall()
    await fill(server.admin, 400)
  })

  async function asRedis5() {
    const proxy = await startOldRedisProxy(server.port)
    onTestFinished(() => {
      proxy.stop()
      expect(proxy.rejected).toEqual([])
    })
    return proxy
  }

  test('Redis 5 shows all that a newer server does', async () => {
    const browser = browse(await open(await asRedis5()))
    expect(await tour(browser)).toEqual(await tour(browse(await open(server))))
    expect(await inspect(browser)).toMatchObject({ keys: 8 })
    expect(await browser.ask('encoding.explain', { key: 'stream' })).toMatchObject({ name: 'stream' })
    expect((await browser.ask('hash.page', { key: 'hash' })).expiriesLacking).toBe(
      'This server (Redis 5.0.14) has no HPEXPIRETIME command.',
    )
  })

  test.runIf(hasReference()).each(['redis-server', 'valkey-server'] as const)(
    'so does the newest %s',
    async (program) => {
      const newest = await startNewest(program)
      onTestFinished(newest.stop)
      await fill(newest.admin, 400)
      const browser = browse(await open(newest))
      expect(await tour(browser)).toEqual(await tour(browse(await open(server))))
      expect(await inspect(browser)).toMatchObject({ keys: 8 })
    },
  )

  test('the console completes only the commands that Redis 5 has', async () => {
    const { ask } = windowOn(await open(await asRedis5()))
    expect(await ask('console.suggest', { db: 0, text: 'CLIENT GET' })).toMatchObject({
      completions: [{ text: 'GETNAME' }],
    })
  })

  test('edits on Redis 5 use the older forms, and keep expiries', async () => {
    const { admin } = server
    const { ask } = browse(await unlocked(await asRedis5()))
    await admin.multi().set('s', 'old', 'EX', 900).sadd('out', 'x').expire('out', 900).exec()
    const seen = { bytes: bytes('old'), offset: 0, length: 3 }
    await ask('value.write', { key: 's', place: { kind: 'string' }, seen, bytes: bytes('newer') })
    await ask('key.duplicate', { key: 's', to: { db: 0, key: bytes('copy') }, overwrite: false })
    const union = { key: 'set', type: 'set', operation: 'unite', agreed: 'replace' } as const
    await ask('combine.store', { ...union, others: [bytes('out')], target: bytes('out') })
    expect([await admin.mget('s', 'copy'), await admin.scard('out')]).toEqual([['newer', 'newer'], 401])
    for (const key of ['s', 'copy', 'out']) expect(await admin.ttl(key)).toBeCloseTo(880, -2)
    expect((await ask('key.asText', { key: 'copy', format: 'commands' })).text).toMatch(
      /^SET copy newer[^]*\d{13}/,
    )

    const cut = await ask('stream.split', { key: 'stream', cut: { id: '101-0' } })
    await ask('stream.addGroup', { key: 'stream', group: bytes('late'), from: cut })
    await admin.xadd('stream', '*', 'f', 'v')
    expect(await ask('stream.trim', { key: 'stream', through: cut.through, life: cut.life })).toBe(100)
    await ask('hash.add', { key: 'hash', field: bytes('f1'), value: bytes('new'), overwrite: true })
    expect(await admin.hget('hash', 'f1')).toBe('new')
    expect(await ask('source.lacks', { command: 'XAUTOCLAIM' })).toContain('has no XAUTOCLAIM')
  })

  test("encodings are explained by an older server's own rules and names", async () => {
    await server.admin.multi().hset('zip:h', 'f', 'value').rpush('short', 'x').exec()
    const { ask } = browse(await open(await asRedis5()))
    expect(await ask('encoding.explain', { key: 'zip:h' })).toMatchObject({
      name: 'ziplist',
      gauges: [
        { used: 1, limit: 512 },
        { used: 5, limit: 64 },
      ],
      settings: [{ olderName: 'hash-max-ziplist-entries' }, { olderName: 'hash-max-ziplist-value' }],
    })
    expect((await ask('encoding.explain', { key: 'short' }))?.why).toContain('every list')
  })

  test('a RedisJSON value is shown, unless it is too large to read', async () => {
    await server.admin.mset('json:small', '{"id":9007199254740993}', 'json:large', 'x'.repeat(9 << 20))
    const { ask } = browse(await unlocked(await asRedis5()))
    const { json } = await ask('opaque.read', { key: 'json:small', number: 0 })
    expect(json?.text).toBe('{\n  "id": 9007199254740993\n}')
    await expect(ask('opaque.read', { key: 'json:large', number: 0 })).rejects.toThrow('over 8 MB')
  })

  test('a forbidden command takes away its own feature, and says why', async () => {
    const rules =
      '~* +@all -@dangerous -@admin -memory -dump -time -dbsize -pexpiretime -smismember -geosearch'
    const browser = browse(await open(await addUser(server, 'reader', rules)))
    const { ask, rows } = browser
    expect(await tour(browser)).toEqual(await tour(browse(await open(server))))
    expect(await ask('key.describe', { key: 'set' })).toMatchObject({ length: 400, memoryBytes: null })
    expect((await ask('encoding.explain', { key: 'set' }))?.why).toContain('CONFIG GET')
    const reason = 'does not let this user run MEMORY USAGE'
    await expect(ask('memory.analyze', { separator: bytes(':') })).rejects.toThrow(reason)
    await expect(rows(noFilter, { by: 'size', descending: true })).rejects.toThrow(reason)
  })

  test('a user who may only read, and only some keys, sees the others as forbidden', async () => {
    const { ask, rows, plan } = browse(await open(await addUser(server, 'some', '~s* +@read +@connection')))
    const shown = (await rows()).map(({ type, isForbidden }) => (isForbidden ? '-' : type))
    expect(shown).toEqual(['-', '-', '-', '-', 'set', 'stream', 'string', '-'])
    expect(await rows(noFilter, { by: 'size', descending: true })).toHaveLength(8)
    expect(await ask('memory.analyze', { db: null, separator: bytes(':') })).toMatchObject({ keys: 3 })
    await ask('search.run', { text: bytes('needle'), matchCase: true, filter: noFilter })
    expect(await ask('search.matches')).toMatchObject({ total: 1, tally: { searched: 3, unreadable: 5 } })
    expect(
      await ask('csv.export', { key: 'set', grid: { kind: 'members', filter: bytes('') } }),
    ).toMatchObject({ rows: 400 })
    expect(await plan('s')).toMatchObject({ count: 3 })
    await expect(ask('key.describe', { key: 'hash' })).rejects.toThrow('NOPERM')
  })
})
