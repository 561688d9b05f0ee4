import { expect, test } from 'vitest'
import { bytes, createBench, firstRows, item, numbered, textOf } from './testing/bench'

const everything = { range: firstRows, filter: bytes('') }
const field = item('f')

test('Edit follows the row number: an edit stays with its field when an app adds one before it', async () => {
  const { app, write } = createBench()
  app('HSET k m 1')
  app('HSET k a 1')
  expect(await write({ kind: 'fieldValue', field: item('m') }, '1', '2')).toBe('ok')
  expect(app('HMGET k m a')).toEqual(['2', '1'])
})

test("Expiry lost or stretched: a field's expiry outlasts a new value, a replacement and a new name", async () => {
  const { app, ask, clock, write } = createBench()
  app('HSET k f 1')
  app('HEXPIRE k 600 FIELDS 1 f')
  const expiry = app('HPEXPIRETIME k FIELDS 1 f')
  clock.advance(1500)
  await write({ kind: 'fieldValue', field }, '1', '2')
  await ask('hash.add', { field: bytes('f'), value: bytes('3'), overwrite: true })
  await write({ kind: 'fieldName', field }, 'f', 'g')
  expect([app('HGETALL k'), app('HPEXPIRETIME k FIELDS 1 g')]).toEqual([['g', '3'], expiry])
})

test('a field that has expired is not brought back by an edit', async () => {
  const { app, clock, write } = createBench()
  app('HSET k f 1 other 2')
  app('HPEXPIRE k 10 FIELDS 1 f')
  clock.advance(11)
  expect(await write({ kind: 'fieldValue', field }, '1', '2')).toBe('conflict')
  expect(app('HKEYS k')).toEqual(['other'])
})

test('Silent overwrite: adding a field that exists asks first', async () => {
  const { app, outcome } = createBench()
  app('HSET k f 1')
  expect(await outcome('hash.add', { field: bytes('f'), value: bytes('2') })).toBe('exists')
  expect(app('HGET k f')).toBe('1')
})

test('an expiry is set, shown and removed, and never deletes the field', async () => {
  const { app, ask, outcome, clock } = createBench()
  app('HSET k f 1')
  await ask('hash.expire', { field, seen: null, expiry: { after: 90_000 } })
  const at = clock.now() + 90_000
  expect((await ask('hash.page', everything)).rows[0]!.expiry).toEqual({ at, remaining: 90_000 })
  expect(await outcome('hash.expire', { field, seen: null, expiry: null })).toBe('conflict')
  expect(await outcome('hash.expire', { field, seen: at, expiry: { at: clock.now() } })).toBe('invalid')
  await ask('hash.expire', { field, seen: at, expiry: null })
  expect(app('HPTTL k FIELDS 1 f')).toEqual([-1])
})

test('very long values are left unread until one is opened', async () => {
  const { app, ask, commandsOf } = createBench()
  for (const name of numbered('f', 5)) app(['HSET', 'k', name, 'v'.repeat(2 << 20)])
  const commands = await commandsOf(async () => {
    const { rows } = await ask('hash.page', everything)
    expect(rows.map(({ value }) => [value.head.length, value.length])).toEqual(Array(5).fill([0, 2 << 20]))
  })
  expect(commands).not.toContain('HMGET')
  const part = await ask('value.read', { place: { kind: 'fieldValue', field: item('f1') }, number: 0 })
  expect([part.bytes.length, part.parts]).toEqual([2 << 20, 1])
})

test('long names that start alike are told apart', async () => {
  const { app, ask } = createBench()
  const start = '[*\\\xfe'.repeat(100)
  app(['HSET', 'k', `${start}1`, 'one', `${start}2`, 'two'])
  const { rows } = await ask('hash.page', everything)
  expect(rows.map(({ value }) => textOf(value))).toEqual(['one', 'two'])
  await ask('hash.delete', { fields: [rows[1]!.field] })
  expect(app('HVALS k')).toEqual(['one'])
})

test.each([
  ['names', ['Lisbon']],
  ['values', ['city', 'notes']],
  ['both', ['city', 'Lisbon', 'notes']],
] as const)('a filter on %s finds %j', async (scope, expected) => {
  const { app, ask } = createBench()
  app([
    'HSET',
    'k',
    'city',
    'LISBON',
    'Lisbon',
    '1',
    'notes',
    `${'.'.repeat(200_000)}lisbon`,
    'name',
    'lis.on',
  ])
  const { rows } = await ask('hash.page', { range: firstRows, filter: bytes('lisbon'), scope })
  expect(rows.map(({ field }) => textOf(field))).toEqual(expected)
})

test('the values of a large hash are searched a stretch at a time', async () => {
  const { ask, fill } = createBench()
  fill(
    'HSET',
    numbered('f', 70_000).flatMap((name, nth) => [name, nth % 10_000 === 0 ? 'rare' : 'v']),
  )
  const search = () => ask('hash.page', { range: firstRows, filter: bytes('rare'), scope: 'values' })
  expect(await search()).toMatchObject({ searching: true })
  expect(await search()).toMatchObject({ searching: false, total: 7, rows: { length: 7 } })
})

test('several fields are deleted at once, long names too, and one that has gone is passed over', async () => {
  const { app, ask, outcome } = createBench()
  const long = numbered('n'.repeat(300), 3)
  app(['HSET', 'k', ...[...long, 'a', 'b'].flatMap((name) => [name, 1])])
  const fields = [long[0]!, long[2]!, `${long[1]!}gone`, 'a', 'gone'].map(item)
  await ask('hash.delete', { fields })
  expect((app('HKEYS k') as string[]).sort()).toEqual(['b', long[1]])
  expect(await outcome('hash.delete', { fields })).toBe('conflict')
})
