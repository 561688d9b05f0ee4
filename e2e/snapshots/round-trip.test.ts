import { readdirSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { loadSnapshot } from '../../engine/persistence/testing/load'
import { createTestStore } from '../../engine/testing/test-store'
import type { Words } from '../../engine/testing/wire-client'
import { generateScript, type Family } from '../differential/family'
import { reference, startReference } from '../support/real-server'
import { SEED } from '../support/seed'
import { contentsOf } from '../support/server-contents'
import { exportToFile, useRealServer } from './support'

type TestStore = ReturnType<typeof createTestStore>

const STEPS = Number(process.env.KEYGLASS_STEPS ?? 1500)
const COMMANDS_BETWEEN_COPIES = 25
const DAY = 86_400_000

/** Its clock is a day ahead, so that nothing that it holds expires in a real server. */
function createStore(time = Date.now() + DAY) {
  const store = createTestStore()
  store.clock.time = time
  return store
}

const contentsIn = async (store: TestStore, options?: { encodings: boolean }) =>
  contentsOf(await store.listen(), options)

/** Runs a family's random commands, and keeps in database 9 the states that its keys pass through. */
async function storeAfter(name: string) {
  const { family } = (await import(`../differential/families/${name}.ts`)) as { family: Family }
  const store = createStore()
  for (const [index, command] of generateScript(family, SEED, STEPS).entries()) {
    store.call(command[0] === 'FLUSHALL' ? ['FLUSHDB'] : command)
    if (index % COMMANDS_BETWEEN_COPIES !== 0) continue
    store.clock.time += index % 2
    for (const key of ['a', 'b', 'c']) store.call(['COPY', key, `${key}${index}`, 'DB', 9])
  }
  return store
}

async function reloaded(path: string, time: number) {
  const copy = createStore(time)
  expect(await loadSnapshot(copy.engine.keyspace, path, { mode: 'merge' })).toMatchObject({ notices: [] })
  return copy
}

const families = readdirSync(new URL('../differential/families', import.meta.url))
  .map((file) => file.replace('.ts', ''))
  .filter((name) => name !== 'transactions')

test.each(families)('what the commands of %s leave behind is saved and loaded whole', async (family) => {
  const store = await storeAfter(family)
  const copy = await reloaded((await exportToFile(store.engine)).path, store.clock.time)
  expect(await contentsIn(copy)).toEqual(await contentsIn(store))
})

test('any bytes survive as key, value, member, field and score', async () => {
  const store = createStore()
  const text = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes).toString('latin1')),
    fc.bigInt({ min: -(2n ** 64n), max: 2n ** 64n }).map(String),
    fc.integer().map(String),
    fc
      .tuple(fc.string({ maxLength: 3 }), fc.constantFrom(21, 64, 4096, 16_378, 100_000))
      .map(([unit, times]) => unit.repeat(times)),
  )
  const score = fc.double({ noNaN: true }).map((value) => String(value).replace('Infinity', 'inf'))
  await fc.assert(
    fc.asyncProperty(text, fc.array(text, { minLength: 1 }), score, async (key, texts, score) => {
      store.call('FLUSHALL')
      for (const each of texts) {
        const commands: Words[] = [
          ['SET', key, each],
          ['RPUSH', `l${key}`, each],
          ['SADD', `s${key}`, each],
          ['HSET', `h${key}`, each, key],
          ['ZADD', `z${key}`, score, each],
          ['XADD', `x${key}`, '*', key, each],
        ]
        for (const command of commands) expect(store.call(command)).not.toHaveProperty('error')
      }
      const before = await contentsIn(store)
      await loadSnapshot(store.engine.keyspace, (await exportToFile(store.engine)).path, { mode: 'replace' })
      expect(await contentsIn(store)).toEqual(before)
    }),
    { numRuns: 25 },
  )
})

describe.skipIf(!reference)('with Redis 8.8', () => {
  const redis = useRealServer()

  test.each(families)(
    'what the commands of %s leave behind goes there and back in a file',
    async (family) => {
      const store = await storeAfter(family)
      const { path } = await exportToFile(store.engine)
      await redis.load(path)
      const expected = await contentsIn(store)
      expect(await redis.contents()).toEqual(expected)
      const encodings = { encodings: true }
      expect(await contentsIn(await reloaded(path, store.clock.time), encodings)).toEqual(
        await redis.contents(encodings),
      )
      expect(await contentsIn(await reloaded(await redis.save(), store.clock.time))).toEqual(expected)
    },
  )

  test.each(families)('what the commands of %s leave behind goes there and back by DUMP', async (family) => {
    const store = await storeAfter(family)
    // RESTORE drops a key whose time is this very millisecond.
    const copy = createStore(store.clock.time - 1)
    const client = redis.client()
    await client.pipeline([['FLUSHALL'], ['SELECT', 9]])
    for (const each of [store, copy]) each.call('SELECT 9')
    for (const key of store.call('KEYS *') as string[]) {
      const expiry = String(store.call(['PEXPIRETIME', key])).replace('-1', '0')
      const restore = (payload: unknown) => ['RESTORE', key, expiry, payload as string, 'ABSTTL']
      expect(await client.call(restore(store.call(['DUMP', key])))).toBe('OK')
      expect(copy.call(restore(await client.call(['DUMP', key])))).toBe('OK')
    }
    const expected = Object.fromEntries(
      Object.entries(await contentsIn(store)).filter(([name]) => name.startsWith('9:')),
    )
    expect(await redis.contents()).toEqual(expected)
    expect(await contentsIn(copy)).toEqual(expected)
  })

  test('a 16,378-byte value reads back there in every type', async () => {
    const store = createStore()
    const value = 'v'.repeat(16_378)
    for (const start of ['RPUSH l', 'SADD s', 'HSET h f', 'ZADD z 1', 'XADD x * f'])
      store.call([...start.split(' '), value])
    store.call('XADD x * f next')
    await redis.load((await exportToFile(store.engine)).path)
    expect(await redis.contents()).toEqual(await contentsIn(store))
  })
})

describe.skipIf(!reference)('with Valkey', () => {
  const valkey = useRealServer(() => startReference('valkey-server'))

  test('a file that is said to load there does', async () => {
    const store = createStore()
    const stream = [
      'XADD x 1-1 f v',
      'XADD x 2-1 f w',
      'XDEL x 2-1',
      'XGROUP CREATE x g 0',
      'XGROUP CREATECONSUMER x g c',
    ]
    for (const command of ['SET a 1', 'RPUSH l 1', 'SADD s x', 'HSET h f v', 'ZADD z 1.5 m', ...stream])
      store.call(command)
    const { path, readableBy } = await exportToFile(store.engine)
    expect(readableBy).toContain('Valkey')
    await valkey.load(path)
    expect(await contentsIn(await reloaded(await valkey.save(), store.clock.time))).toEqual(
      await contentsIn(store),
    )
  })
})
