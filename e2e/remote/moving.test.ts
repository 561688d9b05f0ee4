import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { openSnapshot } from '../../engine'
import { SnapshotSource } from '../../src-main/sources/snapshot-source'
import { temporaryFolder } from '../cli/support'
import { startFaultyProxy } from '../support/faulty-proxy'
import { hasPrograms, hasReference } from '../support/real-server'
import {
  addUser,
  startCluster,
  startNewest,
  startStandalone,
  type TestServer,
} from '../support/remote-servers'
import { contentsOf } from '../support/server-contents'
import { fill, windowOn } from './moving-window'
import { open, unlocked } from './sources'

const noFailures = { count: 0, keys: [] }
const allSame = (same: number) => ({ same, changed: 0, added: 0, removed: 0 })
const causes = ({ failures }) => failures.keys.map(({ name, cause }) => `${Buffer.from(name.head)}: ${cause}`)
const hour = 3_600_000

/** Without what differs between versions, and the times that commands cannot carry to the millisecond. */
async function essenceOf(...ports: number[]) {
  const contents = Object.assign({}, ...(await Promise.all(ports.map((port) => contentsOf(port)))))
  const pick = (facts, names: string[]) => names.map((name) => facts[facts.indexOf(name) + 1])
  for (const key of Object.values(contents).filter(({ type }) => type === 'stream')) {
    const facts = key.value.flat()
    key.value = [
      pick(facts, ['entries', 'last-generated-id', 'max-deleted-entry-id', 'entries-added']),
      pick(facts, ['groups'])[0].map((group) => [
        pick(group, ['name', 'last-delivered-id', 'entries-read']),
        pick(group, ['pending'])[0].map(([id, owner, , deliveries]) => [id, owner, deliveries]),
        pick(group, ['consumers'])[0].map((consumer) => pick(consumer, ['name'])),
      ]),
    ]
  }
  return contents
}

/** Pushes every type, and pulls it back into another store while the connection is locked. */
async function goBothWays(login, ports: number[] | null, fieldExpiries = false) {
  const server = await unlocked(login)
  const [sender, receiver] = [await windowOn(server), await windowOn(server)]
  const keys = await fill(sender.local, { fieldExpiries })
  const sent = await essenceOf(sender.port)
  expect(await sender.push()).toMatchObject({ written: keys, failures: noFailures, stopped: null })
  if (ports) expect(await essenceOf(...ports)).toEqual(sent)
  server.setReadOnly(true)
  expect(await receiver.pull()).toMatchObject({ keys, failures: noFailures })
  expect(await essenceOf(receiver.port)).toEqual(sent)
  expect(await sender.compare()).toEqual(allSame(keys))
}

describe.runIf(hasPrograms('redis-server'))('with Redis 7.0', () => {
  let server: TestServer
  beforeAll(async () => void (server = await startStandalone()))
  afterAll(() => server.stop())
  beforeEach(async () => void (await server.admin.flushall()))

  test('every type goes both ways, and no large value is read whole', async () => {
    await server.admin.config('RESETSTAT')
    await goBothWays(server, null)
    const stats = await server.admin.info('commandstats')
    expect(stats).not.toMatch(/cmdstat_(keys|get|hgetall|smembers):/)
    // The eight small keys, for the pull and for the comparison.
    expect(stats).toContain('cmdstat_dump:calls=16,')
    expect(await server.admin.dbsize()).toBe(14)
  })

  test('every type goes both ways where DUMP and RESTORE are forbidden', async () => {
    await goBothWays(await addUser(server, 'plain', '~* +@all -dump -restore'), [server.port])
  })

  test('every type goes both ways on a server that lacks the newer commands, and DUMP, RESTORE and TIME', async () => {
    const missing = ['DUMP', 'RESTORE', 'PEXPIRETIME', 'GETEX', 'UNLINK', 'TIME']
    const old = await startStandalone(missing.flatMap((name) => ['--rename-command', name, '']))
    onTestFinished(old.stop)
    const source = await unlocked(old)
    const [sender, receiver] = [await windowOn(source, hour), await windowOn(source, hour)]
    const keys = await fill(sender.local)
    expect(await sender.push()).toMatchObject({ written: keys, failures: noFailures })
    expect(await old.admin.ttl('small:list')).toBeCloseTo(5000, -3)
    await receiver.pull()
    expect([await sender.compare(), await receiver.compare()]).toEqual([allSame(keys), allSame(keys)])
  })

  test('a user who can only read pulls every type, and hears of the keys that are not theirs', async () => {
    const keys = await fill(server.admin)
    const user = await addUser(server, 'reader', '~*:* ~empty ~bin* +@read -dump -memory')
    const { pull, compare, local } = await windowOn(await open(user))
    const reading = await pull()
    expect(causes(reading)).toEqual([expect.stringMatching(/^: NOPERM/)])
    await local.set('', 'other')
    expect(await compare()).toEqual(allSame(keys - 1))
  })

  test('expiries keep their time to live across clocks, and their copies compare as the same', async () => {
    const { engine, local, push, pull, compare } = await windowOn(await unlocked(server), 5 * hour)
    await engine.clock.advance(24 * hour)
    await local.set('out', 1, 'EX', 1000)
    await local.multi().rpush('list', 1).expire('list', 1000).exec()
    await server.admin.set('in', 1, 'EX', 2000)
    await push()
    await pull('in')
    for (const key of ['out', 'list']) expect(await server.admin.ttl(key)).toBeCloseTo(1000, -2)
    expect(await local.ttl('in')).toBeCloseTo(2000, -2)
    expect(await compare()).toEqual(allSame(3))
    await local.expire('in', 1900)
    expect(await compare()).toMatchObject({ same: 2, changed: 1 })
  })

  test('a push needs the lock open, skips by default, and replaces only the keys that it counted', async () => {
    const source = await open(server)
    const { local, plan, ask, push } = await windowOn(source)
    await local.mset('a', 'mine', 'b', 'mine', 'c', 'mine')
    await local.multi().hset('h', 'f', 1).call('HEXPIRE', 'h', 100, 'FIELDS', 1, 'f').exec()
    await server.admin.set('a', 'theirs')
    expect(await plan()).toMatchObject({
      sample: { count: 4 },
      existing: { count: 1 },
      misfits: [{ kind: 'field-expiry', names: ['"h"'] }],
    })
    await expect(ask('push.run', { existing: 'skip' })).rejects.toThrow('read-only')
    source.setReadOnly(false)
    await plan()
    await server.admin.set('b', 'theirs')
    expect(await ask('push.run', { existing: 'replace' })).toMatchObject({ written: 3, skipped: 1 })
    expect(await server.admin.mget('a', 'b', 'c')).toEqual(['mine', 'theirs', 'mine'])
    expect(await push()).toMatchObject({ written: 0, skipped: 4 })
  })

  test('a write whose reply is lost is reported and not repeated, and half a value never gets its name', async () => {
    const proxy = await startFaultyProxy(server.port)
    onTestFinished(proxy.stop)
    const small = await windowOn(await unlocked(proxy))
    await small.local.rpush('small', 1)
    await server.admin.config('RESETSTAT')
    proxy.dropReplyTo(/RESTORE/)
    expect(causes(await small.push('replace'))).toEqual([expect.stringContaining('may or may not')])
    expect(await server.admin.info('commandstats')).toContain('cmdstat_restore:calls=1,')

    const large = await windowOn(await unlocked(proxy))
    await large.local.set('large', Buffer.alloc(2 << 20))
    await server.admin.set('large', 'old')
    proxy.dropReplyTo(/APPEND[^]*|EXEC/)
    expect(causes(await large.push('replace'))).toEqual([expect.stringContaining('left as it is')])
    expect(await server.admin.get('large')).toBe('old')
  })

  /** Calls `act` before each batch that has this command. */
  function interfering(source, command: string, act: () => unknown) {
    const runAll = source.runAll.bind(source)
    source.runAll = async (db, commands) => {
      if (commands.some(([name]) => String(name) === command)) await act()
      return runAll(db, commands)
    }
    return source
  }

  test('a push that is cancelled, or whose draft is evicted, leaves nothing', async () => {
    let act: () => unknown
    const window = await windowOn(interfering(await unlocked(server), 'APPEND', () => act()))
    await window.local.set('large', Buffer.alloc(1 << 20))
    act = window.cancel
    expect(await window.push()).toMatchObject({ written: 0, stopped: { left: 1 } })
    expect(await server.admin.dbsize()).toBe(0)
    act = () => server.admin.flushall()
    expect(causes(await window.push())).toEqual([expect.stringContaining('evicted')])
    expect(await server.admin.dbsize()).toBe(0)
  })

  test.each(['+@all', '+@all -watch'])(
    'a large key that changes is read again, then reported: %s',
    async (rights) => {
      let changes = 0
      const change = () => changes-- > 0 && server.admin.setrange('large', 0, String(changes).padStart(5))
      const user = await addUser(server, 'busy', `~* ${rights}`)
      const { local, pull } = await windowOn(interfering(await open(user), 'GETRANGE', change))
      await server.admin.set('large', 'x'.repeat(600_000))
      changes = 1000
      expect(causes(await pull())).toEqual([expect.stringContaining('three times')])
      expect(await local.dbsize()).toBe(0)
      changes = 2
      await pull()
      expect((await local.get('large')) === (await server.admin.get('large'))).toBe(true)
    },
  )

  test('a pull outlasts a connection that drops in the middle of a large key', async () => {
    const proxy = await startFaultyProxy(server.port)
    onTestFinished(proxy.stop)
    await fill(server.admin)
    let steps = 0
    const source = interfering(await open(proxy), 'HSCAN', () => ++steps === 3 && proxy.cut())
    const { local, pull } = await windowOn(source)
    expect(await pull('{large}:hash')).toMatchObject({ keys: 1, failures: noFailures })
    expect(await local.hgetall('{large}:hash')).toEqual(await server.admin.hgetall('{large}:hash'))
  })

  test('a large stream that grows meanwhile arrives as it was', async () => {
    await fill(server.admin)
    const key = '{large}:stream'
    const length = await server.admin.xlen(key)
    const grow = () => server.admin.xadd(key, '*', 'f', 'v')
    const { local, pull } = await windowOn(interfering(await open(server), 'XRANGE', grow))
    await pull(key)
    expect(await local.xlen(key)).toBe(length)
  })

  test('a pull that is cancelled, or too large, changes nothing and keeps no memory', async () => {
    await fill(server.admin)
    let act = (): unknown => window.cancel()
    const window = await windowOn(interfering(await open(server), 'HSCAN', () => act()))
    const { heap } = window.engine.keyspace.space
    const before = heap.allocatedBytes
    await expect(window.pull()).rejects.toMatchObject({ code: 'cancelled' })
    act = () => undefined
    await window.local.config('SET', 'maxmemory', 500_000)
    await expect(window.pull()).rejects.toThrow('maxmemory')
    expect([await window.local.dbsize(), heap.allocatedBytes]).toEqual([0, before])
  })

  test.each(['rdb', 'jsonl', 'resp'])(
    'a server is exported as .%s, which can be compared and pushed',
    async (extension) => {
      const keys = await fill(server.admin)
      await server.admin.call(
        'FUNCTION',
        'LOAD',
        'REPLACE',
        "#!lua name=l\nredis.register_function('f', function() end)",
      )
      await server.admin.copy('small:set', 'elsewhere', 'DB', 3)
      const source = await open(server)
      const { ask, files, sources, compare, plan } = await windowOn(source)
      const path = join(temporaryFolder(), `out.${extension}`)
      const choices = { scope: { source: 'server' }, format: extension === 'resp' ? 'commands' : extension }
      await ask('export.read', choices)
      expect(await ask('export.write', { ...choices, file: files.grant(path), accepted: [] })).toMatchObject({
        keys: keys + 1,
      })
      sources.add('file', new SnapshotSource((await openSnapshot(path)).engine))
      expect(await ask('compare.run', { before: 'file', after: 'server' })).toMatchObject({
        counts: allSame(keys + 1),
        librariesDiffer: false,
      })
      await server.admin.del('small:hash', 'small:stream')
      source.setReadOnly(false)
      await plan('small:*', 'file')
      expect(await ask('push.run', { existing: 'skip' })).toMatchObject({ written: 2, skipped: 3 })
      expect(await compare('file', 'server')).toEqual(allSame(keys + 1))
    },
  )

  test('a cluster takes and gives every type, by payloads and by commands', async () => {
    const cluster = await startCluster()
    onTestFinished(async () => void (await cluster.stop()))
    await goBothWays(cluster, null)
    const users = await Promise.all(
      cluster.nodes.map((node) => addUser(node, 'plain', '~* +@all -dump -restore')),
    )
    await Promise.all(cluster.nodes.map(({ admin }) => admin.flushall()))
    await goBothWays(users[0], null)
  })
})

describe.runIf(hasReference()).each(['redis-server', 'valkey-server'] as const)(
  'with the newest %s',
  (program) => {
    test('every type goes both ways, with the expiries of fields, by payloads and by commands', async () => {
      const server = await startNewest(program)
      onTestFinished(server.stop)
      await goBothWays(server, [server.port], true)
      await server.admin.flushall()
      await goBothWays(await addUser(server, 'plain', '~* +@all -dump -restore'), null, true)
    })
  },
)
