import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'
import { EVICTION_POLICIES } from './eviction'

const VALUE = 'x'.repeat(200)
const names = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, number) => `${prefix}:${number}`)

/** 300 `cold` and 300 `warm` keys that expire and 300 `lasting` ones that do not, with no room for more. */
async function fullStore(policy: string) {
  const store = createTestStore()
  const app = await store.connect()
  await app.call(['CONFIG', 'SET', 'maxmemory-policy', policy, 'lfu-log-factor', 0])
  await app.pipeline(names('cold', 300).map((key) => ['SET', key, VALUE, 'EX', 1000]))
  await app.pipeline(names('warm', 300).map((key) => ['SET', key, VALUE, 'EX', 2000]))
  await app.pipeline(names('lasting', 300).map((key) => ['SET', key, VALUE]))
  const limit = store.engine.status().memoryBytes
  await app.call(['CONFIG', 'SET', 'maxmemory', limit])
  store.clock.advance(10_000)
  const surviving = (prefix: string) => store.call(['EXISTS', ...names(prefix, 300)])
  return { ...store, app, limit, surviving }
}

test.each(EVICTION_POLICIES.filter((policy) => policy !== 'noeviction'))(
  '%s stays within maxmemory and takes the right keys',
  async (policy) => {
    const { app, engine, limit, surviving, call } = await fullStore(policy)
    const use = (key: string) =>
      policy.endsWith('lrm') ? ['SET', key, VALUE, 'XX', 'KEEPTTL'] : ['GET', key]
    await app.pipeline(
      [...names('warm', 300), ...(policy.startsWith('allkeys') ? names('lasting', 300) : [])].map(use),
    )
    if (policy.endsWith('lrm')) await app.pipeline(names('cold', 300).map((key) => ['GET', key]))
    const replies = await app.pipeline(names('new', 100).map((key) => ['SET', key, VALUE]))

    expect(replies.filter(({ type }) => type === 'error')).toEqual([])
    expect(engine.status().memoryBytes).toBeLessThan(limit + 512)
    const evicted = 1000 - call('DBSIZE')
    expect(call('INFO stats')).toContain(`evicted_keys:${evicted}\r`)
    if (policy.startsWith('volatile')) expect(surviving('lasting')).toBe(300)
    if (policy.endsWith('random')) expect(surviving('warm')).toBeLessThan(295)
    else expect(surviving('warm')).toBeGreaterThanOrEqual(295)
  },
)

test('noeviction refuses what would add data, and lets the rest through', async () => {
  const { app } = await fullStore('noeviction')
  const outOfMemory = { error: "OOM command not allowed when used memory > 'maxmemory'." }
  expect(await app.call('SET new 1')).toEqual(outOfMemory)
  expect([await app.call('MULTI'), await app.call('GET cold:0'), await app.call('DISCARD')]).toEqual([
    'OK',
    outOfMemory,
    'OK',
  ])
  expect([await app.call('GET cold:0'), await app.call('DEL cold:0'), await app.call('SET new 1')]).toEqual([
    VALUE,
    1,
    'OK',
  ])
})

test('a volatile policy refuses writes once no key has an expiry', async () => {
  const { app, call, clock, surviving } = await fullStore('volatile-lru')
  call('CONFIG SET maxmemory 1000')
  clock.advance(100)
  expect([call('DBSIZE'), surviving('lasting')]).toEqual([300, 300])
  expect(await app.call('SET new 1')).toEqual({ error: expect.stringMatching(/^OOM/) })
})

test('a write too large ever to fit is refused without evicting anything', async () => {
  const { app, call, limit } = await fullStore('allkeys-lru')
  expect(await app.call(['SET', 'huge', 'x'.repeat(limit + 1)])).toEqual({
    error: expect.stringMatching(/^OOM/),
  })
  expect(call('DBSIZE')).toBeGreaterThan(895)
})

test('the use count grows with use and decays with idle minutes', async () => {
  const { connect, clock } = createTestStore()
  const app = await connect()
  await app.call('CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0')
  await app.pipeline([
    ['SET', 'k', 1],
    ['GET', 'k'],
    ['INCR', 'k'],
  ])
  expect(await app.call('OBJECT FREQ k')).toBe(7)
  clock.advance(3 * 60_000)
  expect(await app.call('OBJECT FREQ k')).toBe(4)
})
