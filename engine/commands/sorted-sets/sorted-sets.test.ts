import { describe, expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

/** Starts each command on a connection of its own, in order, and returns the replies to come. */
async function block(store, ...commands) {
  const replies = []
  for (const command of commands) {
    replies.push((await store.connect()).call(command))
    await store.untilBlocked(replies.length)
  }
  return replies
}

describe('blocked clients', () => {
  test('are served in the order they came, each from its own end', async () => {
    const store = createTestStore()
    const replies = await block(store, 'BZPOPMAX z 0', 'BZMPOP 0 2 y z MIN COUNT 2', 'BZPOPMIN z 0')
    expect(store.call('ZADD z 1 a 2 b 3 c')).toBe(3)
    expect(await replies[0]).toEqual(['z', 'c', '3'])
    expect((await replies[1]).flat(2)).toEqual(['z', 'a', '1', 'b', '2'])
    expect(store.call('EXISTS z')).toBe(0)
    store.call('ZINCRBY z 1.5 d')
    expect(await replies[2]).toEqual(['z', 'd', '1.5'])
  })

  test('give up when their time has passed', async () => {
    const store = createTestStore()
    const [early, late] = await block(store, 'BZPOPMIN z 1', 'BZMPOP 1.5 1 z MAX')
    store.clock.advance(1001)
    expect(await early).toBeNull()
    store.call('ZADD z 1 a')
    expect(await late).toEqual(['z', [['a', '1']]])
  })

  test.each([
    ['a transaction, once it has ended', ['MULTI', 'ZADD z 0 gone', 'DEL z', 'ZADD z 1 a', 'EXEC']],
    ['RENAME', ['ZADD y 1 a', 'RENAME y z']],
    ['SWAPDB', ['SELECT 1', 'ZADD z 1 a', 'SWAPDB 0 1']],
    ['ZUNIONSTORE', ['SADD s a', 'ZUNIONSTORE z 1 s']],
    ['a sorted set, and not by another type', ['SET z x', 'ZADD y 1 a', 'ZRANGESTORE z y 0 -1']],
  ])('are woken by %s', async (_, commands) => {
    const store = createTestStore()
    const [reply] = await block(store, 'BZPOPMIN z 0')
    for (const command of commands) store.call(command)
    expect(await reply).toEqual(['z', 'a', '1'])
  })
})

describe.each(['listpack', 'skiplist'])('as a %s', (encoding) => {
  function storeWithMembers() {
    const store = createTestStore()
    if (encoding === 'skiplist') store.call('CONFIG SET zset-max-listpack-entries 0')
    store.call('ZADD z 1 a 2 b')
    expect(store.call('OBJECT ENCODING z')).toBe(encoding)
    return store
  }

  test.each([
    ['ZADD z 1 a', []],
    ['ZADD z GT 0 a', []],
    ['ZADD new XX 1 a', []],
    ['ZADD z 3 c nan d', []],
    ['ZINCRBY z 0 a', []],
    ['ZREM z c', []],
    ['ZPOPMIN z 0', []],
    ['ZREMRANGEBYSCORE z 5 6', []],
    ['ZINTERSTORE new 2 z missing', []],
    ['ZADD z 5 a 3 c', ['zadd z']],
    ['ZADD z INCR 1 a', ['zincr z']],
    ['ZINCRBY z 1 a', ['zincr z']],
    ['ZREM z a b', ['zrem z', 'del z']],
    ['ZREMRANGEBYRANK z 0 0', ['zremrangebyrank z']],
    ['BZPOPMIN z 0', ['zpopmin z']],
    ['ZMPOP 1 z MAX COUNT 9', ['zpopmax z', 'del z']],
    ['ZRANGESTORE z z 0 0', ['zrangestore z']],
    ['ZDIFFSTORE z 2 z z', ['del z']],
    ['GEOADD z 1 1 c', ['zadd z']],
    ['GEORADIUSBYMEMBER z a 1 km STORE new', ['georadiusstore new']],
    ['GEOSEARCHSTORE new z FROMMEMBER a BYRADIUS 1 km', ['geosearchstore new']],
  ])('%s announces %j', (command, expected) => {
    const { call, engine } = storeWithMembers()
    const events = []
    engine.keyspace.gate.subscribe({ keyChanged: ({ event, key }) => events.push(`${event} ${key}`) })
    call(command)
    expect(events).toEqual(expected)
  })

  test('a change keeps the expiry, and a store drops it', () => {
    const { call, clock } = storeWithMembers()
    call('COPY z stored')
    for (const key of ['z', 'stored']) call(['PEXPIRE', key, 10])
    call('ZADD z 3 c')
    call('ZUNIONSTORE stored 1 z')
    clock.advance(11)
    expect([call('ZCARD z'), call('ZCARD stored')]).toEqual([0, 3])
  })

  test('random picks reach every member, and an impossible count is refused', () => {
    const { call } = storeWithMembers()
    expect(new Set(call('ZRANDMEMBER z -50'))).toEqual(new Set(['a', 'b']))
    expect(call('ZRANDMEMBER z -9000000000')).toEqual({ error: expect.stringContaining('reply is larger') })
  })
})

test('ZSCAN returns every member that stays while others come', () => {
  const { call } = createTestStore()
  const members = Array.from({ length: 500 }, (_, index) => `m${index}`)
  call(['ZADD', 'z', ...members.flatMap((member) => [1, member])])
  const seen = []
  let cursor = '0'
  do {
    const [next, page] = call(['ZSCAN', 'z', cursor, 'MATCH', 'm*'])
    seen.push(...page.filter((_, index) => index % 2 === 0))
    call(['ZADD', 'z', ...[1, 2, 3, 4, 5, 6].flatMap((score) => [score, `${score}:${next}`])])
    cursor = next
  } while (cursor !== '0')
  expect(seen.sort()).toEqual(members.sort())
})

test('STOREDIST stores distances in the unit of the search', () => {
  const { call } = createTestStore()
  call('GEOADD sicily 13.361389 38.115556 Palermo')
  call('GEOSEARCHSTORE near sicily FROMLONLAT 13 38 BYRADIUS 100 km STOREDIST')
  expect(Number(call('ZSCORE near Palermo'))).toBeCloseTo(34.1601, 4)
})

test('ZRANGESTORE keeps a score of -0 only once its destination is a skiplist', () => {
  const { call } = createTestStore()
  call(['ZADD', 'z', 1, 'x'.repeat(65), '-0', 'zero'])
  call('ZRANGESTORE up z 0 -1')
  call('ZRANGESTORE down z 0 -1 REV')
  expect([call('ZSCORE up zero'), call('ZSCORE down zero')]).toEqual(['0', '-0'])
})
