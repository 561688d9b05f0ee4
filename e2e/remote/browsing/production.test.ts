import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest'
import { noFilter } from '../../../src-main/workbench/keys/key-filter'
import { hasPrograms } from '../../support/real-server'
import { startStandalone, until, type TestServer } from '../../support/remote-servers'
import { open, unlocked } from '../sources'
import { browse, bytes, containing } from './browser'
import { fill, inspect, tour } from './tour'

describe.runIf(hasPrograms('redis-server'))('browsing a server', () => {
  let server: TestServer
  beforeAll(async () => void (server = await startStandalone(['--enable-debug-command', 'yes'])))
  afterAll(() => server.stop())
  beforeEach(async () => {
    await server.admin.flushall()
    await server.admin.config('SET', 'notify-keyspace-events', '')
  })

  /** What the server runs meanwhile. */
  async function monitored(work: () => Promise<unknown>) {
    const monitor = await server.admin.monitor()
    const commands: string[][] = []
    monitor.on('monitor', (_, words: string[]) => commands.push(words))
    await work()
    await server.admin.echo('done')
    await until(() => commands.some(([, word]) => word === 'done'))
    monitor.disconnect()
    return commands
  }
  const populate = (count: number, prefix: string) => server.admin.call('DEBUG', 'POPULATE', count, prefix)
  const statistic = async (section: string, name: string) =>
    Number(new RegExp(`${name}[:=](\\d+)`).exec(await server.admin.info(section))?.[1] ?? 0)
  const scans = () => statistic('commandstats', 'cmdstat_scan:calls')

  test('every view works while locked, changes nothing, and reads big values only in bounded pieces', async () => {
    const size = 20_000
    await fill(server.admin, size)
    await server.admin.eval("for i=1,200 do redis.call('rpush','list',string.rep('x',1000)) end", 0)
    for (let n = 0; n < 8; n++) await server.admin.hset('heavy', `f${n}`, 'v'.repeat(2 << 20))
    const changes = await statistic('persistence', 'rdb_changes_since_last_save')
    await server.admin.config('RESETSTAT')
    const browser = browse(await open(server))

    const commands = await monitored(async () => {
      expect(await tour(browser)).toMatchObject({ combined: { count: size }, pendingRows: size / 2 })
      expect(await inspect(browser)).toMatchObject({ keys: 9 })
      const before = await statistic('stats', 'total_net_output_bytes')
      expect((await browser.ask('hash.page', { key: 'heavy' })).rows).toHaveLength(8)
      expect((await statistic('stats', 'total_net_output_bytes')) - before).toBeLessThan(1 << 20)
    })

    const after = (words: string[], option: string) => Number(words[words.lastIndexOf(option) + 1])
    const span = ([, , first, last]: string[]) => (Number(last) < 0 ? Infinity : Number(last) - Number(first))
    const counted = (words: string[]) => words.includes('COUNT') && after(words, 'COUNT') <= 2001
    const bounds: [RegExp, (words: string[]) => boolean][] = [
      [
        /^(MULTI|EXEC|WATCH|PING|INFO|CLIENT|TIME|DBSIZE|TYPE|EXISTS|PTTL|PEXPIRETIME|OBJECT|ECHO)$/,
        () => true,
      ],
      [/^(STRLEN|[LHX]LEN|[SZ]CARD|HSTRLEN|LINDEX|ZCOUNT|ZSCORE|Z(REV)?RANK|XINFO)$/, () => true],
      [/^MEMORY$/, (words) => words.length === 3 || after(words, 'SAMPLES') === 2000],
      [/^([HSZ]?SCAN|GEOSEARCH)$/, counted],
      [/^X(REV)?RANGE$/, (words) => counted(words) || words[2] === words[3]],
      [/^XPENDING$/, (words) => words.length === 3 || Number(words[5]) <= 256],
      [/^(LRANGE|ZRANGE|ZREVRANGE)$/, (words) => span(words) < 1000],
      [/^Z(REV)?RANGEBYSCORE$/, (words) => words.join(' ').includes('LIMIT 0 1')],
      [/^(GETRANGE|BITCOUNT)$/, (words) => span(words) <= 4 << 20],
      [/^BITPOS$/, (words) => span(words.slice(1)) < 1 << 20],
      [/^(HMGET|SMISMEMBER|ZMSCORE)$/, (words) => words.length < 1100 && words[1] !== 'heavy'],
      // Whole, once their size is known to be small.
      [/^HGET$/, ([, key]) => key === 'hash'],
      [/^HKEYS$/, ([, key]) => key === 'heavy'],
      [/^DUMP$/, ([, key]) => key !== 'string' && key !== 'heavy'],
    ]
    const isBounded = (words: string[]) =>
      bounds.some(([name, holds]) => name.test(words[0]!.toUpperCase()) && holds(words))
    expect(commands.length).toBeGreaterThan(500)
    expect(commands.filter((words) => !isBounded(words)).map((words) => words.slice(0, 8).join(' '))).toEqual(
      [],
    )
    expect(await statistic('persistence', 'rdb_changes_since_last_save')).toBe(changes)
    expect(await server.admin.info('commandstats')).not.toMatch(/config\|set|cmdstat_keys/)
  })

  test('counts are partial until the scan ends, and no filter, search or sort by name scans again', async () => {
    await populate(30_000, 'noise')
    await populate(25, 'rare')
    const { ask, page, rows, poll } = browse(await open(server))
    expect(await page()).toMatchObject({ state: 'counting' })
    expect((await poll())[0]).toMatchObject({ by: 'polling', scan: { isFirst: true } })
    await rows()
    expect(await page()).toMatchObject({ keys: 30_025 })

    const before = await scans()
    for (const typed of ['r', 'ra', 'rar']) expect(await rows(containing(typed))).toHaveLength(25)
    expect(await rows(noFilter, { separator: bytes(':') })).toMatchObject([{ keys: 30_000 }, { keys: 25 }])
    expect((await ask('keys.find', { text: bytes('rare:2'), limit: 9 })).keys).toHaveLength(6)
    expect((await poll())[0]).toEqual({ by: 'polling', scan: null })
    expect(await scans()).toBe(before)
  })

  test("the user's own writes show at once with no scan, an app's when asked for, and a preview is exact", async () => {
    await populate(3000, 'noise')
    const source = await unlocked(server)
    const { ask, names, poll, plan } = browse(source)
    const mine = () => names(containing('my:'))
    await mine()
    const before = await scans()
    await ask('key.create', { key: 'my:a', content: { type: 'list', value: bytes('x') }, expiry: null })
    await ask('key.duplicate', { key: 'my:a', to: { db: 0, key: bytes('my:b') }, overwrite: false })
    await ask('key.rename', { key: 'my:a', to: bytes('my:c'), overwrite: false })
    expect(await mine()).toEqual(['my:b', 'my:c'])
    await ask('list.pop', { key: 'my:b', end: 'head' })
    const session = source.openSession({ name: 'test', onMessages() {}, onClosed() {} })
    for (const words of [['MULTI'], ['SET', 'my:d', '1'], ['EXEC']]) {
      await session.send(0, words)
      await mine()
    }
    session.close()
    expect(await mine()).toEqual(['my:c', 'my:d'])
    expect(await scans()).toBe(before)

    await server.admin
      .multi()
      .rename('my:c', 'other')
      .rename('noise:1', 'my:e')
      .rename('noise:2', 'my:f')
      .exec()
    expect(await plan('my:')).toMatchObject({ count: 3 })
    await poll(true)
    await expect.poll(mine, { timeout: 30_000 }).toEqual(['my:d', 'my:e', 'my:f'])
  })

  test("polling finds an app's changes to the open key, to the rows on screen and to the count", async () => {
    await populate(3000, 'z')
    await server.admin.mset('a', 'one', 'b', 'two')
    const { ask, rows, names, poll, events } = browse(await open(server))
    await rows()
    await ask('key.watch', { key: 'a' })
    await poll()
    await vi.waitFor(() => expect(events.flat()).toContain('key.changed'), 30_000)
    await poll()
    expect((await rows()).filter(({ version }) => version > 0)).toEqual([])

    events.length = 0
    await server.admin.multi().set('a', 'uno').expire('b', 100).set('c', 'new').exec()
    await poll()
    expect((await rows()).slice(0, 2)).toMatchObject([{ version: 1 }, { version: 1 }])
    await vi.waitFor(() => expect(events.flat()).toContain('key.changed'), 30_000)
    await expect.poll(() => poll().then(() => names()), { timeout: 30_000 }).toContain('c')
  })

  test('where notifications are on, changes come with no polling, and a flush is noticed all the same', async () => {
    await server.admin.config('SET', 'notify-keyspace-events', 'EA')
    await server.admin.set('old', '1')
    const source = await open(server)
    const { names, poll } = browse(source)
    await names()
    await source.notifications!.whenLive!()
    await server.admin.multi().rename('old', 'new').sadd('set', 'x').srem('set', 'x').exec()
    await expect.poll(names, { timeout: 30_000 }).toEqual(['new'])
    expect((await poll())[0]).toMatchObject({ by: 'notifications' })
    await server.admin.flushdb()
    await expect.poll(() => poll().then(() => names()), { timeout: 30_000 }).toEqual([])
  })

  test('one huge value among small ones is never read by polling', async () => {
    await server.admin.hset('h', 'huge', 'x'.repeat(8 << 20), ...Array.from({ length: 1000 }, (_, n) => n))
    const { ask, poll } = browse(await open(server))
    const before = await statistic('stats', 'total_net_output_bytes')
    await ask('key.watch', { key: 'h' })
    await poll()
    expect((await ask('hash.page', { key: 'h' })).total).toBe(501)
    expect((await statistic('stats', 'total_net_output_bytes')) - before).toBeLessThan(1 << 20)
  })

  test('an edit of a list that has turned over at the same length is a conflict', async () => {
    await server.admin.rpush('q', 'x', 'y', 'x', 'x')
    const { ask } = browse(await unlocked(server))
    const { rows } = await ask('list.page', { key: 'q' })
    await server.admin.lmove('q', 'q', 'LEFT', 'RIGHT')
    await expect(ask('list.delete', { key: 'q', rows: [rows[2]!] })).rejects.toMatchObject({
      code: 'conflict',
    })
  })

  test('what would hold up the server is refused, and so is a change of its settings', async () => {
    await server.admin.setrange('long', 20 << 20, 'x')
    await server.admin.eval("for i=1,110000 do redis.call('sadd','set',i) end", 0)
    const { ask } = browse(await unlocked(server))
    const to = { db: 0, key: bytes('copy') }
    await expect(ask('key.duplicate', { key: 'long', to, overwrite: false })).rejects.toThrow('16 MB')
    const union = { key: 'set', type: 'set', operation: 'unite', agreed: null } as const
    await expect(ask('combine.store', { ...union, others: [bytes('set')], target: to.key })).rejects.toThrow(
      '200,000',
    )
    const setting = { name: 'set-max-intset-entries', seen: '512', value: '1' } as const
    await expect(ask('encoding.changeSetting', setting)).rejects.toThrow('CONFIG SET')
    expect(await server.admin.dbsize()).toBe(2)
  })
})
