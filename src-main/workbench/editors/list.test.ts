import { expect, test } from 'vitest'
import { bytes, createBench, firstRows, numbered, textOf } from './testing/bench'

async function benchAtIndex2(elements = 'x y x x') {
  const bench = createBench()
  bench.app(`RPUSH k ${elements}`)
  const row = (await bench.ask('list.page', { range: firstRows })).rows[2]!
  const place = { kind: 'element', index: row.index, layout: row.layout } as const
  return { ...bench, row, place, elements: () => bench.app('LRANGE k 0 -1') }
}

test('an edit goes by index, not by value', async () => {
  const { write, place, elements } = await benchAtIndex2()
  expect(await write(place, 'x', 'z')).toBe('ok')
  expect(elements()).toEqual(['x', 'y', 'z', 'x'])
})

test('a deletion goes by index, not by value', async () => {
  const { ask, row, elements } = await benchAtIndex2('x y x z x')
  await ask('list.delete', row)
  expect(elements()).toEqual(['x', 'y', 'z', 'x'])
})

test.each([
  ['LPOP k'],
  ['LPOP k', 'RPUSH k x'],
  ['LPUSH k w', 'LPUSH k w'],
  ['LMOVE k k LEFT RIGHT'],
  ['LREM k 1 y'],
  ['LSET k 2 w'],
  ['DEL k', 'RPUSH k x y x x'],
  ['FLUSHALL', 'RPUSH k x y x x'],
])(
  'after %s, an edit or a deletion is a conflict even if the index holds the same value',
  async (...commands) => {
    const { app, write, outcome, place, row, elements } = await benchAtIndex2()
    commands.forEach(app)
    const before = elements()
    expect([await write(place, 'x', 'z'), await outcome('list.delete', row)]).toEqual([
      'conflict',
      'conflict',
    ])
    expect(elements()).toEqual(before)
  },
)

test('pushes at the tail do not get in the way of an edit', async () => {
  const { app, write, place, elements } = await benchAtIndex2()
  app('RPUSH k new')
  expect(await write(place, 'x', 'z')).toBe('ok')
  expect(elements()).toEqual(['x', 'y', 'z', 'x', 'new'])
})

test('a push answers with the index of the new element', async () => {
  const { ask, elements } = await benchAtIndex2('a b c')
  expect(await ask('list.push', { end: 'head', value: bytes('first') })).toBe(0)
  expect(await ask('list.push', { end: 'tail', value: bytes('last') })).toBe(4)
  expect(elements()).toEqual(['first', 'a', 'b', 'c', 'last'])
})

test('long elements are read a few at a time, and cut', async () => {
  const { app, ask, commandsOf } = createBench()
  for (const name of numbered('e', 12)) app(['RPUSH', 'k', name.padEnd(1 << 20, '.')])
  const commands = await commandsOf(async () => {
    const { rows } = await ask('list.page', { range: firstRows })
    expect(rows.map(({ value }) => textOf(value))).toEqual(
      numbered('e', 12).map((name) => name.padEnd(256, '.')),
    )
  })
  expect(commands.filter((name) => name === 'LRANGE').length).toBeGreaterThanOrEqual(3)
})
