import { readdirSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { writeDataFile } from '../../formats/data-file'
import { StagedImport } from '../../formats/staged-import'
import { createLoggingStore } from '../../testing/logging-store'
import { plain } from '../../testing/plain-reply'
import { temporaryFolder } from '../../testing/temporary-folder'
import { createTestStore, START_TIME } from '../../testing/test-store'

const HOUR = 3_600_000

/** Has 5 s, 7 s and 0 s on its three timers. */
function fill({ call }) {
  call('SET lock b PX 5000')
  call('HSET user name Ada token t')
  call('HPEXPIRE user 7000 FIELDS 1 token')
  call('XADD jobs * n 1')
  call('XGROUP CREATE jobs workers 0')
  call('XREADGROUP GROUP workers w STREAMS jobs >')
}

function timers({ call }) {
  return [call('PTTL lock'), call('HPTTL user FIELDS 1 token')[0], call('XPENDING jobs workers - + 1')[0][2]]
}

test('the clock freezes, jumps, resumes and resets, and TIME follows it', async () => {
  const { clock, connect } = createTestStore()
  const app = await connect()
  const status = () => app.call('KEYGLASS CLOCK')
  expect(await app.call('KEYGLASS CLOCK FREEZE')).toBe('OK')
  clock.advance(3000)
  expect(await status()).toEqual(['mode', 'frozen', 'now', START_TIME, 'lead', -3000])
  await app.call('KEYGLASS CLOCK ADVANCE 10000')
  await app.call('KEYGLASS CLOCK RESUME')
  clock.advance(1000)
  expect(await status()).toEqual(['mode', 'shifted', 'now', START_TIME + 11_000, 'lead', 7000])
  const time = [String(START_TIME / 1000 + 11), '0']
  expect([await app.call('TIME'), await app.call(['EVAL', "return redis.call('TIME')", 0])]).toEqual([
    time,
    time,
  ])
  await app.call('KEYGLASS CLOCK RESET')
  expect(await status()).toEqual(['mode', 'real', 'now', START_TIME + 4000, 'lead', 0])
  for (const ms of ['-1', '1.5', '9007199254740991'])
    expect(await app.call(`KEYGLASS CLOCK ADVANCE ${ms}`)).toHaveProperty('error')
})

test('a jump has expired all that it reaches when it replies, with notifications', async () => {
  const store = createTestStore()
  const [app, listener] = [await store.connect(), await store.connect()]
  fill(store)
  for (let i = 0; i < 5000; i++) store.call(['SET', `session:${i}`, 1, 'PX', 6000])
  await app.call('CONFIG SET notify-keyspace-events Kxh')
  await listener.call('SUBSCRIBE __keyspace@0__:lock __keyspace@0__:user')
  await listener.next()
  await app.call('KEYGLASS CLOCK ADVANCE 7000')
  expect(store.engine.status().keyCounts[0]).toBe(2)
  expect([plain(await listener.next())[2], plain(await listener.next())[2]]).toEqual(['expired', 'hexpired'])
})

test('the preview of a jump is what the jump then does', async () => {
  const expiry = fc.option(fc.integer({ min: 1, max: 20 }))
  const hashes = fc.array(fc.tuple(expiry, fc.array(expiry, { minLength: 1, maxLength: 3 })), {
    maxLength: 6,
  })
  const { call, engine, clock } = createTestStore()
  const lengths = () => new Map(call('KEYS *').map((key) => [key, call(['HLEN', key])]))
  const agrees = fc.asyncProperty(hashes, fc.nat(5), fc.nat(20), async (hashes, wait, ms) => {
    call('FLUSHALL')
    for (const [key, [ttl, fields]] of hashes.entries()) {
      for (const field of fields.keys()) call(['HSET', key, field, 1])
      for (const [field, ttl] of fields.entries()) if (ttl) call(['HPEXPIRE', key, ttl, 'FIELDS', 1, field])
      if (ttl) call(['PEXPIRE', key, ttl])
    }
    clock.time += wait
    const preview = await engine.clock.preview(ms)
    const before = lengths()
    await engine.clock.advance(ms)
    const after = lengths()
    const fields = [...after].reduce((sum, [key, length]) => sum + before.get(key) - length, 0)
    expect(preview).toEqual({ keys: before.size - after.size, fields })
  })
  await fc.assert(agrees, { seed: 6379, numRuns: 150 })
})

test('a wait ends by jumps and by real time, even on a frozen clock', async () => {
  const { engine, clock, connect, untilBlocked, call } = createTestStore()
  const [short, long] = [await connect(), await connect()]
  await engine.clock.freeze()
  const [first, second] = [short.call('BLPOP q 10'), long.call('BLPOP q 12')]
  await untilBlocked(2)
  await engine.clock.advance(10_000)
  expect(call('INFO clients')).toContain('blocked_clients:1\r')
  expect(await first).toBeNull()
  await engine.clock.reset()
  await engine.clock.freeze()
  clock.advance(2000)
  expect(await second).toBeNull()
})

test('a jump hands an idle entry to a consumer that waits to claim it', async () => {
  const store = createTestStore()
  fill(store)
  const claimed = (await store.connect()).call(
    'XREADGROUP GROUP workers v BLOCK 0 CLAIM 60000 STREAMS jobs >',
  )
  await store.untilBlocked(1)
  await store.engine.clock.advance(60_000)
  expect((await claimed)[0][1]).toHaveLength(1)
})

test('connections, uptime and syncing go by real time', async () => {
  const { engine, clock, connect, call } = await createLoggingStore()
  const app = await connect()
  await app.call('CONFIG SET timeout 60')
  await engine.clock.advance(HOUR)
  await engine.clock.freeze()
  call('SET k 1')
  clock.advance(1000)
  await vi.waitFor(() => expect(call('WAITAOF 0 0 0')).toEqual([1, 0]))
  expect(call('CLIENT LIST')).toContain('age=1 idle=1')
  expect(call('INFO server')).toContain('uptime_in_seconds:1\r')
})

test('a reset keeps what is left of every timer, and stream IDs never go back', async () => {
  const store = createTestStore()
  const { call, engine } = store
  await engine.clock.advance(HOUR)
  fill(store)
  call('SET far 1 PXAT 9223372036854775807')
  call('HSET order a 1 b 2 c 3')
  call('HPEXPIRE order 9000 FIELDS 3 a b c')
  const order = call('HKEYS order')
  await engine.clock.advance(2000)
  await engine.clock.reset()
  expect(call('OBJECT IDLETIME lock')).toBe(2)
  expect(timers(store)).toEqual([3000, 5000, 2000])
  expect(call('XINFO CONSUMERS jobs workers')[0]).toEqual([
    'name',
    'w',
    'pending',
    1,
    'idle',
    2000,
    'inactive',
    2000,
  ])
  expect(call('PEXPIRETIME far')).toBe(9223372036854775807n - BigInt(HOUR + 2000))
  expect(call('HKEYS order')).toEqual(order)
  expect(call('XADD jobs * n 2')).toBe(`${START_TIME + HOUR}-1`)
})

test.each([
  ['running', [], 1000],
  ['frozen', ['KEYGLASS CLOCK FREEZE'], 0],
  ['reset', ['KEYGLASS CLOCK RESET'], 1000],
  ['rewritten', ['BGREWRITEAOF'], 1000],
  ['frozen and rewritten', ['KEYGLASS CLOCK FREEZE', 'BGREWRITEAOF'], 0],
  [
    'restored',
    ['KEYGLASS CHECKPOINT SAVE a', 'KEYGLASS CLOCK ADVANCE 99999', 'KEYGLASS CHECKPOINT RESTORE a'],
    1000,
  ],
])('a restart returns a clock that was moved and %s to real time', async (_, lines, counted) => {
  const store = await createLoggingStore()
  const app = await store.connect()
  store.call('SET gone 1 PX 1000')
  await app.call(`KEYGLASS CLOCK ADVANCE ${HOUR}`)
  fill(store)
  for (const line of lines) await app.call(line)
  await vi.waitFor(() => expect(store.call('INFO persistence')).toContain('aof_rewrite_in_progress:0'))

  const second = await store.afterCrash(1000)
  await second.engine.log.sync()
  for (const restarted of [second, await second.afterCrash()]) {
    expect([restarted.engine.clock.state.mode, restarted.call('EXISTS gone')]).toEqual(['real', 0])
    expect(timers(restarted)).toEqual([5000 - counted, 7000 - counted, counted])
  }
})

test('a reset that a crash cut short leaves the same timers', async () => {
  const store = await createLoggingStore()
  await store.engine.clock.advance(HOUR)
  fill(store)
  await store.engine.clock.reset()
  const folder = join(store.directory, 'appendonlydir')
  const log = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.aof')),
  )
  truncateSync(log, statSync(log).size - 5)
  expect(timers(await store.afterCrash())).toEqual([5000, 7000, 0])
})

test.each(['rdb', 'jsonl', 'resp'])(
  'a .%s file has real times, whatever the clocks at both ends',
  async (extension) => {
    const [source, target] = [createTestStore(), createTestStore()]
    await source.engine.clock.advance(HOUR)
    fill(source)
    await source.engine.clock.advance(2000)
    const path = join(temporaryFolder(), `export.${extension}`)
    await writeDataFile(source.engine.keyspace, path, { permissions: 0o600 })

    await target.engine.clock.advance(24 * HOUR)
    const staged = await StagedImport.read(target.engine, path)
    await staged.commit({
      mode: 'merge',
      collisions: 'overwrite',
      database: null,
      pattern: null,
      revive: false,
    })
    expect(target.call('OBJECT IDLETIME lock')).toBe(0)
    expect(timers(target)).toEqual([3000, 5000, 2000])
  },
)
