import { expect, test } from 'vitest'
import { bytes, createBench, firstRows, item, numbered, textOf } from './testing/bench'

const everything = { range: firstRows, filter: bytes('') }
const field = item('f')

test('an edit follows its field when an app adds one before it', async () => {
  const { app, write } = createBench()
  app('HSET k m 1')
  app('HSET k a 1')
  expect(await write({ kind: 'fieldValue', field: item('m') }, '1', '2')).toBe('ok')
  expect(app('HMGET k m a')).toEqual(['2', '1'])
})

test("a field's expiry outlasts a new value, a replacement and a new name", async () => {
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

test('adding a field that exists asks first', async () => {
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
  expect([part.bytes.length, part.parts]).toEqual([65_536, 32])
})

test('long names that start alike are told apart', async () => {
  const { app, ask } = createBench()
  const start = '[*\\\xfe'.repeat(100)
  app(['HSET', 'k', `${start}1`, 'one', `${start}2`, 'two'])
  const { rows } = await ask('hash.page', everything)
  expect(rows.map(({ value }) => textOf(value))).toEqual(['one', 'two'])
  await ask('hash.delete', { field: rows[1]!.field })
  expect(app('HVALS k')).toEqual(['one'])
})
