import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { openSnapshot } from '../../open-snapshot'
import { RdbType } from '../../persistence/format'
import { fileOf } from '../../persistence/testing/files'
import { loadSnapshot } from '../../persistence/testing/load'
import { createLoggingStore } from '../../testing/logging-store'
import { plain } from '../../testing/plain-reply'
import { temporaryFolder } from '../../testing/temporary-folder'
import { createTestStore, START_TIME } from '../../testing/test-store'
import { encodeCommand } from '../../testing/wire-client'
import { DamagedLogError } from './open-log'

type Store = Awaited<ReturnType<typeof createLoggingStore>>

const LIBRARY = "#!lua name=lib\nredis.register_function('one', function() return 1 end)"
const inLog = ({ directory }: Store, name = '') => join(directory, 'appendonlydir', name)
const FIRST_FILE = 'appendonly.aof.1.incr.aof'

const untilInfo = ({ call }: Store, line: string) =>
  vi.waitFor(() => expect(call('INFO persistence')).toContain(`${line}\r`), { timeout: 60_000, interval: 2 })

function importInto({ engine }: Store) {
  const path = join(temporaryFolder(), 'given.rdb')
  writeFileSync(path, fileOf([RdbType.string, 'k', 'imported']))
  return loadSnapshot(engine.keyspace, path, { mode: 'replace' })
}

describe('a rewrite', () => {
  test('leaves a base and one file, with libraries and the writes made meanwhile', async () => {
    const store = await createLoggingStore()
    const app = await store.connect()
    store.call(['FUNCTION', 'LOAD', LIBRARY])
    expect(store.call('BGREWRITEAOF')).toBe('Background append only file rewriting started')
    expect(store.call('BGREWRITEAOF').error).toContain('already in progress')
    let count
    do count = await app.call('INCR n')
    while (store.call('INFO persistence').includes('aof_rewrite_in_progress:1'))
    expect(readdirSync(inLog(store))).toEqual([
      'appendonly.aof.1.base.rdb',
      'appendonly.aof.2.incr.aof',
      'appendonly.aof.manifest',
    ])
    expect(['GET n', 'FCALL one 0'].map((await store.afterCrash()).call)).toEqual([String(count), 1])
  })

  test('starts by itself once the log has grown', async () => {
    const store = await createLoggingStore()
    store.call('CONFIG SET auto-aof-rewrite-min-size 1kb')
    for (let left = 100; left > 0; left--) store.call('INCR n')
    await untilInfo(store, 'aof_rewrites:1')
    expect(store.call('INFO persistence')).toMatch(/aof_current_size:\d\d\r/)
  })

  test('also starts, and `always` also syncs, after a write too large to wait for its commit', async () => {
    const { call } = await createLoggingStore()
    call('CONFIG SET auto-aof-rewrite-min-size 1kb appendfsync always')
    call(['SET', 'k', 'x'.repeat(2 ** 20)])
    expect(call('WAITAOF 0 0 0')).toEqual([1, 0])
    expect(call('INFO persistence')).toContain('aof_rewrite_in_progress:1')
  })

  test('that fails leaves a whole log, and writes go on', async () => {
    const store = await createLoggingStore()
    mkdirSync(inLog(store, 'appendonly.aof.1.base.rdb/in the way'), { recursive: true })
    store.call('INCR n')
    store.call('BGREWRITEAOF')
    await untilInfo(store, 'aof_last_bgrewrite_status:err')
    store.call('INCR n')
    rmSync(inLog(store, 'appendonly.aof.1.base.rdb'), { recursive: true })
    expect((await store.afterCrash()).call('GET n')).toBe('2')
  })
})

describe('an import', () => {
  test('holds writes back until it is on the disk, and lets reads through', async () => {
    const store = await createLoggingStore()
    const app = await store.connect()
    store.call('RPUSH k before')
    await importInto(store)
    expect([store.call('GET k'), store.call('DEL k').error]).toEqual([
      'imported',
      expect.stringMatching(/^TRYAGAIN/),
    ])
    await app.call('APPEND k !')
    expect((await store.afterCrash()).call('GET k')).toBe('imported!')
  })

  test('that cannot be saved refuses writes until it can', async () => {
    const store = await createLoggingStore()
    const obstacle = inLog(store, 'appendonly.aof.2.incr.aof')
    mkdirSync(obstacle)
    await importInto(store)
    await expect(store.engine.log!.sync()).rejects.toThrow('directory')
    expect((await (await store.connect()).call('SET a 1')).error).toMatch(/^MISCONF/)
    rmSync(obstacle, { recursive: true })
    store.clock.advance(5000)
    await untilInfo(store, 'aof_last_write_status:ok')
    store.call('SET a 1')
    expect((await store.afterCrash()).call('MGET k a')).toEqual(['imported', '1'])
  })
})

describe('a start', () => {
  test('cuts a torn tail, says so, and goes on from there', async () => {
    const store = await createLoggingStore()
    store.call('SET a 1')
    appendFileSync(inLog(store, FIRST_FILE), '*1\r\n$5\r\nMULTI\r\n*2\r\n$4\r\nINCR\r\n$1\r\na\r\n*1\r')
    const second = await store.afterCrash()
    expect(second.notices).toEqual([expect.stringMatching(/1\.incr\.aof .* last 39 bytes .* at byte 50\.$/)])
    second.call('APPEND a !')
    const third = await second.afterCrash()
    expect([third.notices, third.call('GET a')]).toEqual([[], '1!'])
  })

  test('evicts nothing until the whole log has been read', async () => {
    const store = await createLoggingStore()
    store.call('RPUSH list a')
    appendFileSync(
      inLog(store, FIRST_FILE),
      encodeCommand(['LSET', 'list', 0, 'b']).toString().repeat(20_000),
    )
    const { engine, clock, call } = createTestStore()
    call('CONFIG SET maxmemory-policy allkeys-random maxmemory 1')
    const upkeep = setInterval(() => clock.advance(100))
    const opening = engine.replay(inLog(store)).finally(() => clearInterval(upkeep))
    expect((await opening).commands).toBe(20_002)
  })

  test('stops at other damage, and on request goes on from what precedes it and keeps a copy', async () => {
    const store = await createLoggingStore()
    const { directory } = store
    for (const command of ['SET a 1', 'SET b 2', 'SET c 3']) store.call(command)
    const contents = readFileSync(inLog(store, FIRST_FILE)).fill('?', 50, 51)
    writeFileSync(inLog(store, FIRST_FILE), contents)
    await expect(createTestStore({ directory }).engine.openLog()).rejects.toEqual(
      new DamagedLogError(`${FIRST_FILE} is damaged: a command should start here (at byte 50).`),
    )
    const recovered = await createTestStore({ directory }).engine.openLog({ recover: true })
    await recovered.abandon()
    const [, copy] = /kept in (.+)\.$/.exec(recovered.notices[0]!)!
    expect(readFileSync(join(copy!, FIRST_FILE))).toEqual(contents)
    expect((await store.afterCrash()).call('KEYS *')).toEqual(['a'])
  })
})

describe('syncing', () => {
  test('happens each second, on WAITAOF, or before each reply', async () => {
    const { connect, clock } = await createLoggingStore()
    const app = await connect()
    const afterWrite = async (wait: string) => (await app.call('INCR n'), app.call(wait))
    expect(await afterWrite('WAITAOF 0 0 0')).toEqual([0, 0])
    clock.advance(1000)
    await vi.waitFor(async () => expect(await app.call('WAITAOF 0 0 0')).toEqual([1, 0]), { timeout: 60_000 })
    expect(await afterWrite('WAITAOF 1 0 0')).toEqual([1, 0])
    await app.call('CONFIG SET appendfsync always')
    expect(await afterWrite('WAITAOF 0 0 0')).toEqual([1, 0])
  })

  test('the settings say whether there is a log, and where', async () => {
    const { call, directory } = await createLoggingStore()
    expect(call('CONFIG GET appendonly dir')).toEqual(['appendonly', 'yes', 'dir', directory])
    expect([call('CONFIG SET appendonly yes'), call('CONFIG SET dir /').error]).toEqual([
      'OK',
      expect.stringContaining('immutable'),
    ])
    expect(call('CONFIG SET appendonly no').error).toContain('--memory')
  })
})

describe('dump.rdb', () => {
  const saved = async ({ directory }: Store) => {
    const { engine } = await openSnapshot(join(directory, 'dump.rdb'))
    return plain(engine.connect().call(['GET', 'n']))
  }

  test('is there when SAVE replies', async () => {
    const store = await createLoggingStore()
    store.call('SET n 1')
    store.clock.time += 5000
    expect(await (await store.connect()).call('SAVE')).toBe('OK')
    expect([await saved(store), store.call('LASTSAVE')]).toEqual(['1', START_TIME / 1000 + 5])
    expect(store.call('INFO persistence')).toContain('rdb_changes_since_last_save:0\r')
  })

  test.each([
    [['INCR n', 'BGSAVE', 'INCR n'], '1'],
    [['MULTI', 'INCR n', 'BGSAVE', 'INCR n', 'EXEC'], '2'],
  ])('holds the store as of BGSAVE, and no half transaction: %j', async (commands, expected) => {
    const store = await createLoggingStore()
    commands.forEach(store.call)
    expect(store.call('BGSAVE').error).toBe('ERR Background save already in progress')
    await untilInfo(store, 'rdb_saves:1')
    expect(await saved(store)).toBe(expected)
  })

  test('that cannot be written is an error that names the cause', async () => {
    const store = await createLoggingStore()
    mkdirSync(join(store.directory, 'dump.rdb/in the way'), { recursive: true })
    expect((await (await store.connect()).call('SAVE')).error).toMatch(
      /^ERR Cannot write .*dump\.rdb: .*directory/,
    )
    expect(store.call('INFO persistence')).toContain('rdb_last_bgsave_status:err')
  })
})

describe('a stuck script', () => {
  const script = (loop: string) => `redis.call('INCR', 'n') redis.call('SWAPDB', 0, 1) ${loop}`
  const YIELDING = script("while true do redis.call('INCR', 'spin') end")
  const UNYIELDING = script('table.sort({1, 2}, function() while true do end end)')

  async function setUp(onStuck: (stop: () => void) => void) {
    const stopSignal = new Int32Array(new SharedArrayBuffer(4))
    const store = await createLoggingStore({
      stopSignal,
      onStuckScript: (stuck) =>
        stuck?.hasWritten && onStuck(() => Atomics.store(stopSignal, 0, stuck.ticket)),
    })
    store.call('CONFIG SET busy-reply-threshold 1')
    store.call(['FUNCTION', 'LOAD', LIBRARY])
    store.call('SET n 10')
    const inTransaction = async (source: string) =>
      (await store.connect()).pipeline([
        ['MULTI'],
        ['INCR', 'n'],
        ['EVAL', source, 0],
        ['INCR', 'n'],
        ['EXEC'],
      ])
    return { store, inTransaction }
  }

  test.each([
    [YIELDING, setImmediate],
    [UNYIELDING, (stop: () => void) => stop()],
  ])('that is stopped leaves nothing, and its transaction goes on (%#)', async (source, onStuck) => {
    const { store, inTransaction } = await setUp(onStuck)
    const replies = await inTransaction(source)
    expect(plain(replies.at(-1)!)).toEqual([11, { error: expect.stringContaining('stopped by user') }, 12])
    for (const { call } of [store, await store.afterCrash()])
      expect([call('GET n'), call('INFO keyspace').match(/db\d+/g), call('FCALL one 0')]).toEqual([
        '12',
        ['db0'],
        1,
      ])
  })

  test('leaves nothing of its transaction after a crash, or after a quit', async () => {
    const { store, inTransaction } = await setUp(() => undefined)
    const other = await store.connect()
    inTransaction(YIELDING).catch(() => undefined)
    await vi.waitFor(async () => expect((await other.call('GET n')).error).toMatch(/^BUSY/), {
      timeout: 60_000,
    })
    expect((await store.afterCrash()).call('GET n')).toBe('10')
    await store.engine.close()
    await store.engine.closeLog()
    const next = await store.afterCrash()
    expect([next.notices, next.call('GET n')]).toEqual([[], '10'])
  })
})
