import { describe, expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { createTestStore } from '../testing/test-store'

function listeningStore() {
  const store = createTestStore()
  const heard: string[] = []
  store.engine.onWrite({
    keyChanged: ({ db, key, effect, event }) => heard.push(`${db} ${key} ${effect} ${event}`),
    databaseChanged: (db) => heard.push(`${db} replaced`),
  })
  const changesOf = (command: string) => {
    heard.length = 0
    store.call(command)
    return [...heard]
  }
  return { ...store, heard, changesOf }
}

describe('the write gate', () => {
  test('tells a listener to one name of that name alone, in any database', () => {
    const { engine, call } = createTestStore()
    const heard = []
    engine.onWrite({ onlyKey: Bytes.of('a'), keyChanged: ({ db, event }) => heard.push(`${db} ${event}`) })
    for (const command of ['MSET a 1 b 2 aa 3', 'RENAME b a', 'MOVE a 1']) call(command)
    expect(heard).toEqual(['0 set', '0 rename_to', '0 move_from', '1 move_to'])
  })

  test('reports each change once, in order', () => {
    const { changesOf } = listeningStore()
    expect(changesOf('SET s 1 EX 10')).toEqual(['0 s created set', '0 s updated expire'])
    expect(changesOf('RPUSH a x')).toEqual(['0 a created rpush'])
    expect(changesOf('LMOVE a b LEFT LEFT')).toEqual([
      '0 b created lpush',
      '0 a updated lpop',
      '0 a removed del',
    ])
    expect(changesOf('RENAME b s')).toEqual(['0 b removed rename_from', '0 s updated rename_to'])
    expect(changesOf('MOVE s 2')).toEqual(['0 s removed move_from', '2 s created move_to'])
    expect(changesOf('SWAPDB 0 2')).toEqual(['0 replaced', '2 replaced'])
  })

  test.each([
    'SADD s m',
    'SREM s other',
    'SMOVE s new absent',
    'SETRANGE new 0 ""',
    'SETRANGE new 999999999 x',
    'LPUSH s x',
    'PERSIST s',
  ])('is silent about %s, which changes nothing', (command) => {
    const { call, changesOf } = listeningStore()
    call('SADD s m')
    expect(changesOf(command)).toEqual([])
    expect(call('KEYS *')).toEqual(['s'])
  })

  test('lets a listener see a key as it was before the change', () => {
    const { engine, call } = createTestStore()
    call('RPUSH list a b')
    const lengths = []
    const cellOf = (db, key) => engine.keyspace.databases[db].peek(key)
    const stop = engine.onWrite({ beforeKeyChange: (db, key) => lengths.push(cellOf(db, key)?.length) })
    call('RPUSH list c')
    call('SET list x')
    call('SET new x')
    stop()
    call('DEL new')
    expect(lengths).toEqual([2, 3, undefined])
  })
})

describe('expiry', () => {
  test('a key lives through its last millisecond, and a look after that removes it', () => {
    const { call, clock, changesOf } = listeningStore()
    call('SET k v PX 50')
    clock.time += 50
    expect([call('GET k'), call('PTTL k')]).toEqual(['v', 0])
    clock.time += 1
    expect(changesOf('EXISTS k')).toEqual(['0 k removed expired'])
    expect(call('DBSIZE')).toBe(0)
  })

  test('keys that nobody looks at go by themselves, in every database', () => {
    const { engine, call, clock } = createTestStore()
    for (let number = 0; number < 5000; number++) call(['SET', number, 'v', 'PX', 1 + (number % 90)])
    call('SET later v PX 101')
    call('COPY 1 copied DB 9')
    clock.advance(100)
    expect(engine.keyspace.size).toBe(1)
    expect(call('INFO stats')).toContain('expired_keys:5001\r')
  })

  test.each([
    ['KEYS *', []],
    ['SCAN 0', ['0', []]],
    ['RANDOMKEY', null],
  ])('%s never shows an expired key', (command, expected) => {
    const { call, clock } = createTestStore()
    call('SET k v PX 1')
    clock.time += 2
    expect(call(command)).toEqual(expected)
  })
})

test('SCAN returns every key that stays, once, while other keys come and go', () => {
  const { call } = createTestStore()
  const stable = Array.from({ length: 500 }, (_, number) => `stable:${number}`)
  for (const key of stable) call(['SET', key, 1])
  const seen = []
  let [cursor, round] = ['0', 0]
  do {
    const [next, keys] = call(['SCAN', cursor, 'COUNT', 20, 'MATCH', 'stable:*'])
    seen.push(...keys)
    cursor = next
    // The table grows for twenty rounds, then shrinks for twenty.
    for (let number = 0; number < 400; number++) {
      const key = `churn:${round % 20}:${number}`
      call(round % 40 < 20 ? ['SET', key, 1] : ['DEL', key])
    }
    round++
  } while (cursor !== '0')
  expect(round).toBeGreaterThan(40)
  expect(seen.sort()).toEqual(stable.sort())
})

test('looking through a local client moves no idle time and no statistic', async () => {
  const { call, clock, connect } = createTestStore()
  const app = await connect()
  await app.call('SET k v')
  clock.advance(5000)
  call('GET k')
  call('GET missing')
  expect(await app.call('OBJECT IDLETIME k')).toBe(5)
  expect(call('INFO stats')).toMatch(/total_commands_processed:2\r[^]*keyspace_hits:1\r\nkeyspace_misses:0\r/)
  await app.call('GET k')
  expect(await app.call('OBJECT IDLETIME k')).toBe(0)
})
