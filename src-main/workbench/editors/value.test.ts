import { describe, expect, test } from 'vitest'
import { bytes, createBench, firstRows, item } from './testing/bench'

const string = { kind: 'string' } as const

describe('a string', () => {
  test('Expiry lost or stretched: keeps its expiry to the millisecond when it is edited', async () => {
    const { app, clock, write } = createBench()
    app('SET k a PX 900500')
    const expiry = app('PEXPIRETIME k')
    clock.advance(1234)
    expect(await write(string, 'a', 'b\xfe\r\n')).toBe('ok')
    expect([app('GET k'), app('PEXPIRETIME k')]).toEqual(['b\xfe\r\n', expiry])
  })

  test.each(['b', 'ab', ''])('is not written over once an app has changed it to "%s"', async (changed) => {
    const { app, write } = createBench()
    app(['SET', 'k', changed])
    expect(await write(string, 'a', 'mine')).toBe('conflict')
    expect(app('GET k')).toBe(changed)
  })

  test('of 20 MB is read in parts, and editing one leaves all the others', async () => {
    const { app, ask } = createBench()
    const value = '0123456789'.repeat(2 << 20)
    app(['SET', 'k', value])
    const seen = await ask('value.read', { place: string, number: 3 })
    expect([seen.bytes.length, seen.offset, seen.parts]).toEqual([65_536, 196_608, 320])
    await ask('value.write', { place: string, seen, bytes: bytes('short') })
    expect(app('GET k') === `${value.slice(0, 196_608)}short${value.slice(262_144)}`).toBe(true)
  })

  test('that has shrunk answers with its last part', async () => {
    const { app, ask } = createBench()
    app('SET k ""')
    expect(await ask('value.read', { place: string, number: 7 })).toMatchObject({
      number: 0,
      parts: 1,
      length: 0,
    })
  })
})

describe.each([
  ['field', 'HSET k left 1 right 2', 'HGETALL k', { kind: 'fieldName', field: item('left') }, ['right', '1']],
  ['set member', 'SADD k left right', 'SMEMBERS k', { kind: 'setMember', member: item('left') }, ['right']],
  [
    'ranked member',
    'ZADD k 1.1 left 2 right',
    'ZRANGE k 0 -1 WITHSCORES',
    { kind: 'rankedMember', member: item('left') },
    ['right', '1.1'],
  ],
] as const)('renaming a %s', (_, create, read, place, merged) => {
  test('Silent overwrite: onto another asks first, and leaves both until then', async () => {
    const { app, write } = createBench()
    app(create)
    const before = app(read)
    expect(await write(place, 'left', 'right')).toBe('exists')
    expect(app(read)).toEqual(before)
    expect(await write(place, 'left', 'right', true)).toBe('ok')
    expect(app(read)).toEqual(merged)
  })

  test('to its own name loses nothing', async () => {
    const { app, write } = createBench()
    app(create)
    const before = app(read)
    expect(await write(place, 'left', 'left', true)).toBe('ok')
    expect(app(read)).toEqual(before)
  })

  test("that is the only one keeps the key's expiry, and cannot be done twice", async () => {
    const { app, write } = createBench()
    app(create.replace(/ (2 )?right( 2)?/, ''))
    app('PEXPIRE k 5000')
    expect(await write(place, 'left', 'new')).toBe('ok')
    expect(await write(place, 'left', 'newer')).toBe('conflict')
    expect(app('PTTL k')).toBe(5000)
    expect(app(read)).toContain('new')
  })
})

describe.each([
  ['has gone', [], 'none'],
  ['has another type', ['SET k 1'], 'string'],
])('no edit recreates a key that %s', (_, setUp, type) => {
  const x = bytes('x')
  test.each([
    ['list.push', { end: 'tail', value: x }],
    ['set.add', { member: x }],
    ['hash.add', { field: x, value: x, overwrite: true }],
    ['zset.add', { member: x, score: '1', overwrite: true }],
    ['zset.setScore', { member: item('x'), seen: '1', score: '2' }],
    ['zset.increment', { member: item('x'), by: '1' }],
    ['stream.add', { id: '*', fields: [[x, x]] }],
    ['stream.addGroup', { group: x, from: 'end' }],
    ['hash.page', { range: firstRows, filter: x }],
  ] as const)('%s', async (name, request) => {
    const { app, outcome } = createBench()
    setUp.forEach(app)
    expect(await outcome(name, request)).toBe('gone')
    expect(app('TYPE k')).toBe(type)
  })
})

test('an empty string that has expired is not recreated', async () => {
  const { app, clock, write } = createBench()
  app('SET k "" PX 10')
  clock.advance(11)
  expect(await write(string, '', 'b')).toBe('gone')
  expect(app('EXISTS k')).toBe(0)
})
