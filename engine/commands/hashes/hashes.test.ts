import { describe, expect, test } from 'vitest'
import { createTestStore, START_TIME } from '../../testing/test-store'

describe.each([
  ['listpack', 512],
  ['hashtable', 0],
])('a hash that starts as a %s', (_, entries) => {
  function storeWithHash() {
    const store = createTestStore()
    store.call(`CONFIG SET hash-max-listpack-entries ${entries}`)
    store.call('HSET h a 1 b 2 c 3')
    const events: string[] = []
    store.engine.keyspace.gate.subscribe({ keyChanged: ({ event }) => events.push(event) })
    return { ...store, events }
  }

  test('keeps a field through its last millisecond, and no command sees it afterwards', () => {
    const { call, clock } = storeWithHash()
    call('HPEXPIRE h 100 FIELDS 1 a')
    clock.time += 100
    expect([call('HGET h a'), call('HPTTL h FIELDS 1 a')]).toEqual(['1', [0]])
    clock.time += 1
    expect([call('HLEN h'), call('HGET h a'), call('HINCRBY h a 5')]).toEqual([2, null, 5])
    expect(call('HTTL h FIELDS 1 a')).toEqual([-1])
  })

  test('loses due fields unasked, and its key with the last', () => {
    const { call, clock, events } = storeWithHash()
    call('HEXPIRE h 1 FIELDS 2 a b')
    call('HEXPIRE h 5 FIELDS 1 c')
    clock.advance(2000)
    expect(events).toEqual(['hexpire', 'hexpire', 'hexpired'])
    clock.advance(4000)
    expect(events.slice(3)).toEqual(['hexpired', 'del'])
    expect(call('INFO stats')).toContain('expired_subkeys:3\r')
  })

  test.each([
    ['RENAME h g', 0, 'g'],
    ['COPY h g DB 1', 1, 'g'],
    ['MOVE h 1', 1, 'h'],
    ['SWAPDB 0 1', 1, 'h'],
  ])('goes on expiring after %s', (command, db, key) => {
    const { call, clock } = storeWithHash()
    call('HEXPIRE h 1 FIELDS 3 a b c')
    call(command)
    call(`SELECT ${db}`)
    expect(call(`HPEXPIRETIME ${key} FIELDS 1 a`)).toEqual([START_TIME + 1000])
    clock.advance(2000)
    expect(call('DBSIZE')).toBe(0)
  })

  test.each(['HSET h a 9', 'HPERSIST h FIELDS 1 a', 'HDEL h a', 'SET h text'])(
    'has no expiry left after %s',
    (command) => {
      const { call, clock, events } = storeWithHash()
      call('HEXPIRE h 1 FIELDS 1 a')
      call(command)
      events.length = 0
      clock.advance(2000)
      expect(events).toEqual([])
    },
  )

  // The events are Redis 8.8's keyspace notifications for the same commands.
  test.each([
    ['HMSET h a 1', ['hset']],
    ['HSETNX h d 1', ['hset']],
    ['HINCRBYFLOAT h a 1', ['hincrbyfloat']],
    ['HGETDEL h FIELDS 3 a b c', ['hdel', 'del']],
    ['HPEXPIREAT h 1 FIELDS 1 a', ['hdel']],
    ['HGETEX h EX 10 FIELDS 1 a', ['hexpire']],
    ['HSETEX h EX 10 FIELDS 1 a 1', ['hset', 'hexpire']],
    ['HSETEX new EX 0 FIELDS 1 a 1', ['hset', 'hdel', 'del']],
    ['HSETNX h a 1', []],
    ['HDEL h d', []],
    ['HEXPIRE h 10 XX FIELDS 2 a d', []],
    ['HPERSIST h FIELDS 1 a', []],
    ['HGETEX h PERSIST FIELDS 1 a', []],
    ['HSETEX new FXX FIELDS 1 a 1', []],
  ])('reports %s as %j', (command, expected) => {
    const { call, events } = storeWithHash()
    expect(call(command)).not.toHaveProperty('error')
    expect(events).toEqual(expected)
  })

  test('fails a transaction that watched it while a field expired', () => {
    const { call, clock } = storeWithHash()
    call('HEXPIRE h 1 FIELDS 1 a')
    call('WATCH h')
    clock.time += 2000
    call('MULTI')
    call('PING')
    expect(call('EXEC')).toBeNull()
  })

  test('refuses a count of picks that no reply could hold', () => {
    const { call } = storeWithHash()
    expect(call('HRANDFIELD h -9223372036854775807')).toHaveProperty('error')
    expect(call('HRANDFIELD h 9223372036854775807')).toHaveLength(3)
  })

  test('gives every field its turn in HRANDFIELD', () => {
    const { call } = storeWithHash()
    expect(new Set(Array.from({ length: 60 }, () => call('HRANDFIELD h')))).toEqual(new Set(['a', 'b', 'c']))
  })
})

test('HSCAN returns each lasting field once while the hash grows', () => {
  const { call } = createTestStore()
  const lasting = Array.from({ length: 600 }, (_, index) => `lasting${index}`)
  call(['HSET', 'h', ...lasting.flatMap((field) => [field, 1])])
  const seen: string[] = []
  let cursor = '0'
  do {
    const page = call(`HSCAN h ${cursor} MATCH lasting* NOVALUES`) as [string, string[]]
    cursor = page[0]
    seen.push(...page[1])
    for (let index = 0; index < 8; index++) call(`HSET h ${cursor}:${index} 1`)
  } while (cursor !== '0')
  expect(seen.sort()).toEqual(lasting.sort())
})

test('fields that HSETEX stores with a past time do not pile up towards the listpack limit', () => {
  const { call } = createTestStore()
  call('CONFIG SET hash-max-listpack-entries 2')
  call('HSET h a 1')
  call('HSETEX h EXAT 1 FIELDS 2 b 2 c 3')
  expect([call('HKEYS h'), call('OBJECT ENCODING h')]).toEqual([['a'], 'listpackex'])
})
