import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { CommandLacking, type RemoteSource } from '../../src-main/sources/remote'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone, type TestServer } from '../support/remote-servers'
import { open, scanAll, texts, unlocked } from './sources'

describe.runIf(hasPrograms('redis-server'))('a standalone server', () => {
  let server: TestServer
  beforeAll(async () => void (server = await startStandalone(['--databases', '12'])))
  afterAll(() => server.stop())
  beforeEach(async () => void (await server.admin.flushall()))

  const key = Buffer.from('k')
  const setKey = (source: RemoteSource, meanwhile?: () => Promise<unknown>) =>
    source.transact(0, [key], async () => (await meanwhile?.(), [['SET', key, 'ours']]))

  test('is described, and our connections have a name', async () => {
    const source = await open(server)
    const version = /redis_version:(.*)/.exec(await server.admin.info())![1]
    expect(source.server).toEqual({ product: 'Redis', version, topology: 'standalone', databases: 12 })
    expect(source.link).toEqual({ state: 'open' })
    expect(source.notifications).toBeUndefined()
    expect(String(await source.nodes()[0]!.run(0, ['CLIENT', 'GETNAME']))).toBe('keyglass')
  })

  test('bytes, large integers and the shapes of replies come back as they are', async () => {
    const source = await unlocked(server)
    const binary = new Uint8Array([9, 0, 255, 13, 10]).subarray(1)
    const answers = await source.runAll(3, [
      ['hset', binary, '__proto__', binary],
      ['hgetall', binary],
      ['INCRBY', 'n', 2n ** 53n + 1n],
      ['DECRBY', 'm', 2n ** 63n - 1n],
      ['GET', 'none'],
      ['ZADD', 'z', 1.5, 'a'],
      ['ZRANGE', 'z', 0, -1, 'WITHSCORES'],
    ])
    const [field, value, a, score] = ['__proto__', binary, 'a', '1.5'].map((word) =>
      Buffer.from(word as string),
    )
    expect(answers).toEqual([1, [field, value], 2n ** 53n + 1n, 1n - 2n ** 63n, null, 1, [a, score]])
    expect([await source.run(3, ['DBSIZE']), await source.run(0, ['DBSIZE'])]).toEqual([4, 0])
    await expect(
      source.runAll(3, [
        ['GET', 'n'],
        ['GET', 'z'],
      ]),
    ).rejects.toThrow(/^WRONGTYPE/)
  })

  test('SCAN walks every key', async () => {
    const names = Array.from({ length: 300 }, (_, at) => `key:${at}`)
    await server.admin.mset(names.flatMap((name) => [name, '']))
    expect(await scanAll(await open(server))).toEqual(names.sort())
  })

  test('nothing runs in another database than was meant', async () => {
    const source = await unlocked(server)
    await expect(source.run(12, ['SET', 'k', 'v'])).rejects.toThrow('has no database 12')
    await expect(
      source.runAll(0, [
        ['SELECT', 12],
        ['SET', 'k', 'v'],
      ]),
    ).rejects.toThrow('out of range')
    await source.runAll(0, [
      ['SELECT', 2],
      ['SET', 'k', 'v'],
    ])
    expect(await source.transact(0, [], async () => [['DBSIZE']])).toEqual([0])
    expect([await source.run(0, ['DBSIZE']), await source.run(2, ['DBSIZE'])]).toEqual([0, 1])
    expect(source.link.state).toBe('open')
  })

  test('a transaction writes only if its keys are as they were', async () => {
    const source = await unlocked(server)
    expect(await setKey(source, () => source.run(0, ['SET', 'k', 'theirs']))).toBeNull()
    expect(await server.admin.get('k')).toBe('theirs')
    expect(texts(await setKey(source, () => source.run(0, ['GET', 'k'])))).toEqual(['OK'])
  })

  test.each([
    'SET k v',
    'FLUSHALL',
    'SHUTDOWN NOSAVE',
    'PUBLISH c m',
    'EVAL return 0',
    'FCALL f 0',
    'PFCOUNT h',
    'TOUCH k',
    'GETEX k',
    'SORT k',
    'BGSAVE',
    'SYNC',
    'CLIENT KILL ID 1',
    'CLIENT PAUSE 1',
    'SLOWLOG RESET',
    'MEMORY PURGE',
    'SCRIPT FLUSH',
    'ACL SETUSER x',
    'ACL LOG RESET',
    'XGROUP DESTROY s g',
    'DEBUG SLEEP 0',
    'NONSENSE',
    'constructor',
  ])('while read-only, %s never reaches the server', async (line) => {
    const blind = await addUser(server, 'blind', '+@all -command ~* &*')
    for (const source of [await open(server), await open(blind)]) {
      await server.admin.config('RESETSTAT')
      const command = line.split(' ')
      const refusal = /^READONLY|has no .* command/
      await expect(source.run(0, command)).rejects.toThrow(refusal)
      await expect(source.runAll(0, [['PING'], command])).rejects.toThrow(refusal)
      await expect(source.nodes()[0]!.run(0, command)).rejects.toThrow(refusal)
      await expect(source.transact(0, [], async () => [command])).rejects.toThrow(refusal)
      expect(await server.admin.info('commandstats', 'errorstats')).not.toMatch(
        /(cmdstat_(?!config)|errorstat_)/,
      )
    }
  })

  test('while read-only it reads, with or without COMMAND', async () => {
    await server.admin.set('k', 'v')
    for (const login of [server, await addUser(server, 'blind', '+@all -command ~*')]) {
      const source = await open(login)
      const reads = [
        ['GET', 'k'],
        ['OBJECT', 'ENCODING', 'k'],
        ['EVAL_RO', 'return "x"', 0],
      ]
      expect(texts(await source.runAll(0, reads))).toEqual(['v', 'embstr', 'x'])
      expect(source.lacks('HPTTL')).toMatch(/Redis 7.0.* has no HPTTL/)
      expect(source.lacks('CLIENT NO-TOUCH')).toMatch(/has no/)
      expect(source.lacks('OBJECT ENCODING')).toBeNull()
      await expect(source.run(0, ['HPTTL', 'k', 'FIELDS', 1, 'f'])).rejects.toThrow(CommandLacking)
    }
  })

  test('locking stops a transaction that is being planned', async () => {
    const source = await unlocked(server)
    await expect(setKey(source, async () => source.setReadOnly(true))).rejects.toThrow(/^READONLY/)
    expect(await server.admin.exists('k')).toBe(0)
  })

  test.each(['KEYS *', 'config set maxmemory 1', 'CONFIG REWRITE', 'MULTI', 'SUBSCRIBE c'])(
    'unlocked, %s is still only for the console',
    async (line) => {
      await expect((await unlocked(server)).run(0, line.split(' '))).rejects.toThrow('in the console')
    },
  )

  test('a user who may only read some keys gets pipelines, and reasons for the rest', async () => {
    await server.admin.mset('app:a', '1', 'app:b', '2', 'other', '3')
    const source = await open(await addUser(server, 'reader', '+@read -memory ~app:*'))
    expect(source.server).toMatchObject({ version: expect.stringMatching(/^\d/), databases: 1 })
    expect(
      texts(
        await source.runAll(0, [
          ['GET', 'app:a'],
          ['GET', 'app:b'],
        ]),
      ),
    ).toEqual(['1', '2'])
    expect(source.lacks('INFO')).toBe('The server does not let this user run INFO.')
    await expect(source.run(0, ['MEMORY', 'USAGE', 'app:a'])).rejects.toThrow(CommandLacking)
    expect(source.lacks('MEMORY USAGE')).toMatch('does not let')
    await expect(source.run(0, ['GET', 'other'])).rejects.toThrow(/^NOPERM/)
    expect(source.lacks('GET')).toBeNull()
  })

  test.each(['multi', 'exec', 'watch'])(
    'without %s, a checked write is refused and not made',
    async (name) => {
      const source = await unlocked(await addUser(server, 'writer', `+@all -${name} ~*`))
      await expect(setKey(source)).rejects.toThrow(CommandLacking)
      expect(
        await source.runAll(0, [
          ['EXISTS', 'k'],
          ['INCR', 'n'],
        ]),
      ).toEqual([0, 1])
    },
  )

  test('without CONFIG, the databases are counted by trying', async () => {
    expect((await open(await addUser(server, 'hosted', '+@all -config ~*'))).server.databases).toBe(12)
  })

  test('closing leaves no connection behind', async () => {
    const source = await unlocked(server)
    await setKey(source)
    source.close()
    await expect.poll(() => server.admin.client('LIST')).not.toContain('keyglass')
    await expect(source.run(0, ['PING'])).rejects.toThrow('has been closed')
  })
})
