import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { createLoggingStore } from '../../testing/logging-store'
import { plain } from '../../testing/plain-reply'
import { createTestStore, START_TIME } from '../../testing/test-store'

const HOUR = 3_600_000
const LIBRARY = "#!lua name=shop\nredis.register_function('answer', function() return 42 end)"
const FIXTURE = [
  'SET plain a',
  'SET lock b PX 5000',
  'HSET user name Ada token t',
  'HPEXPIRE user 7000 FIELDS 1 token',
  'XADD jobs 1-1 n 1',
  'XGROUP CREATE jobs workers 0',
  'XREADGROUP GROUP workers w STREAMS jobs >',
  'SELECT 3',
  'RPUSH elsewhere x',
  'SELECT 0',
]

function filesOf(directory: string) {
  const folder = join(directory, 'keyglass-checkpoints')
  return readdirSync(folder).map((name) => join(folder, name))
}

describe.each([
  ['in memory', () => Promise.resolve(createTestStore())],
  ['in a data folder', () => createLoggingStore()],
])('%s', (_, createStore) => {
  test('a restore brings back every database, library, expiry and group, however much later', async () => {
    const { call, connect, clock, engine } = await createStore()
    const app = await connect()
    for (const line of [...FIXTURE, ['FUNCTION', 'LOAD', LIBRARY]]) call(line)
    clock.time += 1000
    expect(await app.call('KEYGLASS CHECKPOINT SAVE start')).toBe('OK')
    for (const line of ['FLUSHALL', 'FUNCTION FLUSH', 'SELECT 5', 'SET later 1', 'SELECT 0']) call(line)
    call(['FUNCTION', 'LOAD', LIBRARY.replace('shop', 'other')])
    clock.time += 24 * HOUR

    expect(await app.call('KEYGLASS CHECKPOINT RESTORE start')).toBe('OK')
    expect(engine.status().keyCounts.slice(0, 6)).toEqual([4, 0, 0, 1, 0, 0])
    expect([call('PTTL plain'), call('PTTL lock'), call('HPTTL user FIELDS 2 name token')]).toEqual([
      -1,
      4000,
      [-1, 6000],
    ])
    expect(call('XPENDING jobs workers - + 10')).toEqual([['1-1', 'w', 1000, 1]])
    expect(engine.keyspace.libraries.sources).toEqual([LIBRARY])
    expect(call('FCALL answer 0')).toBe(42)
  })

  test('commands in the same pipeline see the right state', async () => {
    const app = await (await createStore()).connect()
    const lines = [
      'SET k 1',
      'KEYGLASS CHECKPOINT SAVE a',
      'SET k 2',
      'KEYGLASS CHECKPOINT RESTORE a',
      'INCR k',
    ]
    const replies = await app.pipeline(lines.map((line) => line.split(' ')))
    expect(replies.map(plain)).toEqual(['OK', 'OK', 'OK', 'OK', 2])
  })

  test('a checkpoint is of one instant, while others go on writing', async () => {
    const { call, engine } = await createStore()
    for (let i = 0; i < 25_000; i++) call(['SET', `key:${i}`, 'old'])
    let written = 0
    const onProgress = () => call(['SET', `key:${written++}`, 'new'])
    expect(await engine.checkpoints.save('big', { onProgress })).toMatchObject({ keys: 25_000 })
    await engine.checkpoints.restore('big')
    expect(written).toBeGreaterThan(0)
    for (let i = 0; i < written; i++) expect(call(['GET', `key:${i}`])).toBe('old')
  })

  test('an automatic checkpoint is in no list, and keeps absolute deadlines', async () => {
    const { call, clock, engine } = await createStore()
    call('SET lock b PX 5000')
    const checkpoint = await engine.checkpoints.takeAutomatic()
    call('DEL lock')
    clock.time += 1000
    const other = createTestStore()
    await checkpoint.readInto(other.engine.keyspace, {})
    expect([engine.checkpoints.list(), other.call('PEXPIRETIME lock')]).toEqual([[], START_TIME + 5000])
  })
})

test('other apps lose their watches and caches, and are woken by data that comes back', async () => {
  const { call, connect, untilBlocked, engine } = createTestStore()
  const [watcher, cacher, waiter] = [await connect(), await connect(), await connect()]
  call('RPUSH queue job')
  call('SET cached 1')
  await engine.checkpoints.save('a')
  call('DEL queue')
  await watcher.call('WATCH absent')
  for (const line of ['HELLO 3', 'CLIENT TRACKING ON', 'GET cached']) await cacher.call(line)
  const popped = waiter.call('BLPOP queue 0')
  await untilBlocked(1)

  await engine.checkpoints.restore('a')
  expect(await popped).toEqual(['queue', 'job'])
  expect(plain(await cacher.next())).toEqual(['invalidate', null])
  await watcher.call('MULTI')
  expect(await watcher.call('EXEC')).toBeNull()
})

test('listeners at the write gate are told who restored what', async () => {
  const { call, connect, engine } = createTestStore()
  const app = await connect()
  call('SET k 1')
  await engine.checkpoints.save('a')
  const causes: unknown[] = []
  const stop = engine.onWrite({ databaseChanged: () => causes.push(engine.keyspace.cause) })
  await app.call('CLIENT SETNAME suite')
  await app.call('KEYGLASS CHECKPOINT RESTORE a')
  stop()
  expect(causes).toMatchObject([{ action: 'restore', checkpoint: 'a', client: { name: 'suite' } }])
  expect(engine.keyspace.cause).toBeUndefined()
})

test('bad requests are refused with their cause', async () => {
  const app = await createTestStore().connect()
  const errorOf = async (command) => (await app.call(command)).error
  expect(await errorOf('KEYGLASS CHECKPOINT RESTORE nope')).toBe('ERR There is no checkpoint named "nope".')
  for (const name of ['', 'x'.repeat(257), 'x'.repeat(100_000)])
    expect(await errorOf(['KEYGLASS', 'CHECKPOINT', 'SAVE', name])).toContain('1 to 256 bytes')
  expect(await errorOf(['KEYGLASS', 'CHECKPOINT', 'SAVE', '\xff'])).toContain('UTF-8')
  expect(await errorOf('KEYGLASS CHECKPOINT SAVE')).toContain('wrong number of arguments')
  expect(await errorOf('KEYGLASS CHECKPOINT FORGET a')).toBe('ERR syntax error')
  expect(await errorOf(['EVAL', "return redis.call('KEYGLASS', 'CHECKPOINT', 'LIST')", 0])).toContain(
    'not allowed from script',
  )
  await app.call('MULTI')
  expect(await errorOf('KEYGLASS CHECKPOINT SAVE a')).toContain('not allowed inside a transaction')
  await app.call('DISCARD')
  expect(await app.call('KEYGLASS CHECKPOINT LIST')).toEqual([])
})

test('past the most checkpoints, one can still be replaced', async () => {
  const { checkpoints } = createTestStore().engine
  for (let i = 0; i < 1000; i++) await checkpoints.save(String(i))
  await expect(checkpoints.save('more')).rejects.toMatchObject({ reason: 'too-many' })
  await checkpoints.save('7')
  expect(checkpoints.list().at(-1).name).toBe('7')
})

test('names are only text: they outlive a crash in private files, and automatic ones do not', async () => {
  const { engine, directory, clock, afterCrash } = await createLoggingStore()
  const names = ['../../escape', 'CON', 'con', 'a\r\nb\0', '发布前', '\u0001'.repeat(256)]
  for (const name of names) await engine.checkpoints.save(name).then(() => clock.time++)
  await engine.checkpoints.takeAutomatic()
  expect(filesOf(directory).map((path) => statSync(path).mode & 0o777)).toEqual(Array(7).fill(0o600))

  const restarted = await afterCrash()
  const app = await restarted.connect()
  const listed = await app.call('KEYGLASS CHECKPOINT LIST')
  expect(listed.map((name) => Buffer.from(name, 'latin1').toString())).toEqual(names)
  expect([
    await app.call('KEYGLASS CHECKPOINT DELETE con'),
    await app.call('KEYGLASS CHECKPOINT DELETE con'),
  ]).toEqual([1, 0])
  expect(filesOf(restarted.directory)).toHaveLength(5)
})

test.each([10, 30_000])('a restore of %i keys is what a crash brings back', async (count) => {
  const { call, engine, afterCrash } = await createLoggingStore()
  for (const line of [...FIXTURE, ['FUNCTION', 'LOAD', LIBRARY]]) call(line)
  call(['MSET', ...Array.from({ length: count }, (_, i) => [`key:${i}`, 'x'.repeat(40)]).flat()])
  await engine.checkpoints.save('a')
  for (const line of ['FLUSHALL', 'FUNCTION FLUSH', 'SET later 1']) call(line)
  await engine.checkpoints.restore('a')
  expect(engine.log.setbacks).toBe(count > 10 ? 1 : 0)

  const restarted = await afterCrash()
  expect(restarted.engine.status().keyCounts).toEqual(engine.status().keyCounts)
  for (const line of [
    'EXISTS later',
    'PTTL lock',
    'HPTTL user FIELDS 1 token',
    'XINFO GROUPS jobs',
    'FCALL answer 0',
  ])
    expect(restarted.call(line)).toEqual(call(line))
})

test.each([
  ['cut short', (path) => truncateSync(path, statSync(path).size - 12)],
  ['emptied', (path) => truncateSync(path, 0)],
  ['changed', (path) => writeFileSync(path, readFileSync(path, 'latin1').replace('Ada', 'Bob'), 'latin1')],
])('a checkpoint that was %s changes nothing, and can be deleted', async (_, damage) => {
  const first = await createLoggingStore()
  for (const line of FIXTURE) first.call(line)
  await first.engine.checkpoints.save('a')
  first.call('SET plain now')
  damage(filesOf(first.directory)[0])

  for (const { call, connect } of [await first.afterCrash(), first]) {
    const app = await connect()
    expect((await app.call('KEYGLASS CHECKPOINT RESTORE a')).error).toMatch(
      /cannot be read, so nothing was changed/,
    )
    expect([call('GET plain'), call('DBSIZE')]).toEqual(['now', 4])
    expect(await app.call('KEYGLASS CHECKPOINT DELETE a')).toBe(1)
  }
})
