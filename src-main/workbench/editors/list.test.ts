import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bytes, createBench, firstRows, numbered, textOf } from './testing/bench'

async function benchAtIndex2(elements = 'x y x x') {
  const bench = createBench()
  bench.app(`RPUSH k ${elements}`)
  const row = (await bench.ask('list.page', { range: firstRows })).rows[2]!
  const place = { kind: 'element', index: row.index, layout: row.layout } as const
  return { ...bench, row, place, elements: () => bench.app('LRANGE k 0 -1') }
}

test('Editing by value: an edit goes by index', async () => {
  const { write, place, elements } = await benchAtIndex2()
  expect(await write(place, 'x', 'z')).toBe('ok')
  expect(elements()).toEqual(['x', 'y', 'z', 'x'])
})

test('a deletion goes by index, not by value', async () => {
  const { ask, row, elements } = await benchAtIndex2('x y x z x')
  await ask('list.delete', { rows: [row] })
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
  'Stale edit: after %s, an edit, an insertion or a deletion is a conflict even if the index holds the same value',
  async (...commands) => {
    const { app, write, outcome, place, row, elements } = await benchAtIndex2()
    commands.forEach(app)
    const before = elements()
    expect([
      await write(place, 'x', 'z'),
      await outcome('list.insert', { row, side: 'after', value: bytes('z') }),
      await outcome('list.delete', { rows: [row] }),
    ]).toEqual(['conflict', 'conflict', 'conflict'])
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

test('several elements are deleted by index, or none if one has changed', async () => {
  const { app, ask, outcome, elements } = await benchAtIndex2('x y x z x')
  const { rows } = await ask('list.page', { range: firstRows })
  app('LSET k 3 w')
  expect(await outcome('list.delete', { rows: [rows[2]!, rows[3]!] })).toBe('conflict')
  await ask('list.delete', { rows: [rows[4]!, rows[1]!] })
  expect(elements()).toEqual(['x', 'x', 'w'])
})

test.each([
  ['before', 2, 'x y new x x'],
  ['after', 3, 'x y x new x'],
] as const)('an insertion %s a row goes by index, and keeps the expiry', async (side, index, expected) => {
  const { app, ask, row, elements } = await benchAtIndex2()
  app('PEXPIRE k 5000')
  expect(await ask('list.insert', { row, side, value: bytes('new') })).toBe(index)
  expect([elements(), app('PTTL k')]).toEqual([expected.split(' '), 5000])
})

test('a pop answers with what it took', async () => {
  const { ask, outcome } = await benchAtIndex2('a b c')
  const pop = async (end: 'head' | 'tail') => textOf(await ask('list.pop', { end }))
  expect([await pop('tail'), await pop('head'), await pop('head')]).toEqual(['c', 'a', 'b'])
  expect(await outcome('list.pop', { end: 'head' })).toBe('gone')
})

describe('a trim', () => {
  test('counts and leaves what LTRIM would', async () => {
    const { app, ask } = createBench()
    const index = fc.integer({ min: -8, max: 8 })
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 6 }), index, index, async (length, start, stop) => {
        app('FLUSHALL')
        for (const name of ['k', 'model']) app(['RPUSH', name, ...numbered('e', length)])
        app(['LTRIM', 'model', start, stop])
        const trim = await ask('list.planTrim', { start, stop })
        expect(length - trim.head - trim.tail).toBe(app('LLEN model'))
        await ask('list.trim', { trim })
        expect(app('LRANGE k 0 -1')).toEqual(app('LRANGE model 0 -1'))
      }),
    )
  })

  test.each([
    [0, 1, 'LPUSH k new', 'ok', 'new a b'],
    [-2, -1, 'RPUSH k new', 'ok', 'c d new'],
    [0, 1, 'RPUSH k new', 'conflict', 'a b c d new'],
    [-2, -1, 'LPOP k', 'conflict', 'b c d'],
    [-2, -1, 'RPOP k 2', 'conflict', 'a b'],
    [1, 0, 'RPUSH k new', 'ok', 'new'],
  ])(
    'to %i..%i after %s is %s, and never takes what was not counted',
    async (start, stop, command, result, left) => {
      const { app, ask, outcome, elements } = await benchAtIndex2('a b c d')
      const trim = await ask('list.planTrim', { start, stop })
      app(command)
      expect([await outcome('list.trim', { trim }), elements()]).toEqual([result, left.split(' ')])
    },
  )
})

describe('a filter', () => {
  test('is plain text in either case, sees past the excerpt, and gives rows that can be edited', async () => {
    const { app, ask, write, elements } = await benchAtIndex2('row7 Row[7] other')
    const page = () => ask('list.page', { range: firstRows, filter: bytes('row[7]') })
    await page()
    app(['LPUSH', 'k', `${'.'.repeat(1000)}row[7]`])
    const { rows, total, length } = await page()
    expect([rows.map(({ index }) => index), total, length]).toEqual([[0, 2], 2, 4])
    expect(await write({ kind: 'element', ...rows[1]! }, 'Row[7]', 'z')).toBe('ok')
    expect((elements() as string[]).slice(1)).toEqual(['row7', 'z', 'other'])
  })

  test('goes through a long list a stretch at a time, and shows no row that has stopped matching', async () => {
    const { app, ask, fill, rest } = createBench()
    fill('RPUSH', ['rare1', ...numbered('n', 70_000), 'rare2'])
    async function search() {
      const page = await ask('list.page', { range: firstRows, filter: bytes('rare') })
      return { ...page, indexes: page.rows.map(({ index }) => index) }
    }
    expect(await search()).toMatchObject({ indexes: [0], searching: true, askAgainIn: 0 })
    expect(await search()).toMatchObject({ indexes: [0, 70_001], searching: false, askAgainIn: null })
    app('LPOP k')
    expect(await search()).toMatchObject({ indexes: [], total: 0, askAgainIn: 500 })
    rest()
    await search()
    expect(await search()).toMatchObject({ indexes: [70_000], askAgainIn: null })
  })
})
