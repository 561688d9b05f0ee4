import { expect, test } from 'vitest'
import { createTestStore } from '../testing/test-store'
import { isReversible, type Change } from './change'
import { Reversal } from './reversal'

function capturing(store: ReturnType<typeof createTestStore>, options = {}) {
  const changes: Change[] = []
  const sizes: number[] = []
  store.engine.changes.listen({
    limit: 4096,
    bulkLimit: 16_384,
    onChange(change, bytes) {
      changes.push(change)
      sizes.push(bytes)
    },
    ...options,
  })
  return { changes, sizes }
}

const causeOf = ({ origin, command }: Change) => `${origin.kind} ${origin.name} ${command}`
const many = (make: (nth: number) => unknown[]) => Array.from({ length: 5000 }, (_, nth) => make(nth)).flat()

test.each([
  [['HSET', 'k', ...many((nth) => [`f${nth}`, nth])], 'HSET k f7 new'],
  [['SADD', 'k', ...many((nth) => [`m${nth}`])], 'SREM k m7'],
  [['ZADD', 'k', ...many((nth) => [nth, `m${nth}`])], 'ZINCRBY k 2 m7'],
  [['RPUSH', 'k', ...many((nth) => [nth])], 'LSET k 2500 new'],
  [['RPUSH', 'k', ...many((nth) => [nth])], 'LREM k 1 2500'],
  [['XADD', 'k', '1-1', ...many((nth) => [`f${nth}`, nth])], 'XADD k 2-1 f v'],
  [['SETBIT', 'k', 8_000_000, 1], 'SETBIT k 4000000 1'],
  [['SETBIT', 'k', 8_000_000, 1], 'SETBIT k 16000000 1'],
  [['SETBIT', 'k', 8_000_000, 1], 'APPEND k tail'],
  [['PFADD', 'k', ...many((nth) => [nth])], 'PFADD k a b c'],
  [['HSET', 'k', ...many((nth) => [`f${nth}`, nth])], 'RENAME k other'],
])('a small change to a huge value makes a small record (%#)', (fill, command) => {
  const store = createTestStore()
  store.call(fill)
  const { changes, sizes } = capturing(store)
  store.call(command)
  expect(changes.map(isReversible)).toEqual([true])
  expect(sizes[0]).toBeLessThan(400)
})

test('names the client as it was called then, and the script around a command', async () => {
  const store = createTestStore()
  const { changes } = capturing(store)
  const app = await store.connect()
  await app.pipeline([
    ['CLIENT', 'SETNAME', 'first'],
    ['SET', 'a', 1],
    ['CLIENT', 'SETNAME', 'second'],
    ['MULTI'],
    ['INCR', 'a'],
    ['EXEC'],
    ['EVAL', "return redis.call('RPUSH', KEYS[1], 'x')", 1, 'list'],
  ])
  const waiter = await store.connect()
  await waiter.call(['CLIENT', 'SETNAME', 'worker'])
  const popped = waiter.call(['BLPOP', 'jobs', 0])
  await store.untilBlocked(1)
  store.call('LPUSH jobs one')
  await popped
  expect(changes.map(causeOf)).toEqual([
    'app first set',
    'app second incr',
    'app second rpush',
    'window  lpush',
    'app worker blpop',
  ])
  expect(changes[0].origin.address).toMatch(/^127\.0\.0\.1:\d+$/)
  expect(changes[2].origin.script).toEqual({ command: 'eval', name: expect.stringMatching(/^[0-9a-f]{40}$/) })
})

test('tells apart the scripts of one client, the commands that ran them, and its own writes', async () => {
  const store = createTestStore()
  const { changes } = capturing(store)
  const app = await store.connect()
  const sources = ["return redis.call('INCR', 'n')", "return redis.call('DECR', 'n')"]
  const [up, down] = sources.map((source) => store.call(['SCRIPT', 'LOAD', source]))
  await app.pipeline([
    ['EVALSHA', up, 0],
    ['EVALSHA', down, 0],
    ['EVAL', sources[0], 0],
    ['INCR', 'n'],
    ['CLIENT', 'SETNAME', 'renamed'],
    ['EVAL', sources[0], 0],
  ])
  expect(changes.map(({ origin }) => [origin.name, origin.script?.command, origin.script?.name])).toEqual([
    ['', 'evalsha', up],
    ['', 'evalsha', down],
    ['', 'eval', up],
    ['', undefined, undefined],
    ['renamed', 'eval', up],
  ])
})

test("expiry and eviction are the store's doing, even inside a command", () => {
  const store = createTestStore()
  store.call('SET lock me PX 10')
  store.call('HSETEX h PX 10 FIELDS 1 f v')
  const { changes } = capturing(store)
  store.clock.time += 11
  store.call('SET lock you')
  store.clock.advance(100)
  store.call('CONFIG SET maxmemory-policy allkeys-random maxmemory 1')
  store.clock.advance(100)
  expect(changes.map(causeOf)).toEqual(['store  expired', 'window  set', 'store  expired', 'store  evicted'])
  expect(changes[2]).toMatchObject({ after: undefined, steps: [{ kind: 'field' }] })
})

test('each subscriber has its own limit and its own choice of clients', async () => {
  const store = createTestStore()
  const everyone = capturing(store)
  const window = capturing(store, { limit: 2 ** 20, takes: ({ kind }) => kind === 'window' })
  await (await store.connect()).call(['RPUSH', 'list', ...many((nth) => [nth])])
  store.call('DEL list')
  expect(everyone.changes.map(isReversible)).toEqual([false, false])
  expect(Math.max(...everyone.sizes)).toBeLessThan(5000)
  expect(window.changes.map(isReversible)).toEqual([true])
  expect(() => new Reversal(store.engine.keyspace).takeBack(everyone.changes[1])).toThrow('Too little')
})

test('a flush names its keys only within the bulk limit', () => {
  const store = createTestStore()
  store.call('MSET a 1 b 2')
  const { changes } = capturing(store)
  store.call('FLUSHALL')
  expect(changes).toMatchObject([
    { isPart: true },
    { isPart: true },
    { kind: 'flush', keys: 2, isItemized: true },
  ])
  store.call(['MSET', ...many((nth) => [nth, nth])])
  changes.length = 0
  store.call('FLUSHALL')
  expect(changes).toMatchObject([{ kind: 'flush', keys: 5000, isItemized: false }])
})

test('no password reaches a record', async () => {
  const store = createTestStore()
  const pages: Buffer[] = []
  let records = 0
  store.engine.changes.subscribe({
    limit: 4096,
    bulkLimit: 0,
    newPage: (bytes) => pages[pages.push(Buffer.alloc(bytes)) - 1],
    onRecord: () => records++,
  })
  const app = await store.connect()
  await app.pipeline([
    ['CONFIG', 'SET', 'requirepass', 'hunter2'],
    ['AUTH', 'hunter2'],
    ['HELLO', 2, 'AUTH', 'default', 'hunter2'],
    ['EVAL', "redis.call('SET', 'k', 'v') -- hunter2", 0, 'hunter2'],
  ])
  expect(records).toBe(1)
  expect(Buffer.concat(pages).includes('hunter2')).toBe(false)
})
