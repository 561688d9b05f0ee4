import { describe, expect, test } from 'vitest'
import { bytes, createBench, firstRows, item, numbered, reaches, textOf } from './testing/bench'

describe.each(['set', 'hash'] as const)('the names of a %s', (type) => {
  const scan = type === 'set' ? 'SSCAN' : 'HSCAN'

  function benchWith(names: string[], reach?: (typeof reaches)[number]) {
    const bench = createBench(reach)
    const add = (added: string[]) =>
      type === 'set'
        ? bench.fill('SADD', added)
        : bench.fill(
            'HSET',
            added.flatMap((name) => [name, 'v']),
          )
    add(names)

    async function page(
      range = firstRows,
      filter = '',
      anchor: { index: number; total: number } | null = null,
    ) {
      const answer = await bench.ask(`${type}.page`, { range, anchor, filter: bytes(filter) })
      return { ...answer, names: answer.rows.map((row) => textOf('field' in row ? row.field : row)) }
    }

    /** Pages start `step` rows apart. */
    async function scrollThrough(step: number, filter = '') {
      const seen: string[] = []
      for (let start = 0, total = 1; start < total; start += step) {
        const answer = await page({ start, count: 200 }, filter)
        total = answer.total
        expect(answer.names.length).toBe(Math.min(200, total - start))
        seen.push(...answer.names)
      }
      return seen
    }

    const remove = (removed: string[]) => bench.fill(type === 'set' ? 'SREM' : 'HDEL', removed)
    const scansOf = async (work: () => Promise<unknown>) =>
      (await bench.commandsOf(work)).filter((name) => name === scan).length
    return { ...bench, add, remove, page, scrollThrough, scansOf }
  }

  test('are in a natural order while they are few, and follow writes', async () => {
    const { add, page } = benchWith(['item10', 'b', '10', '-5', 'k\xff', 'item2', '9', 'k\xfe', '-10', 'B'])
    await page()
    add(['a'])
    expect((await page()).names).toEqual([
      '-10',
      '-5',
      '9',
      '10',
      'a',
      'b',
      'B',
      'item2',
      'item10',
      'k\xfe',
      'k\xff',
    ])
  })

  test.each([
    ['row[7]', ['row[7]']],
    ['ROW7', ['row7']],
    ['*', ['job*']],
    ['?', []],
    ['\\', ['a\\b']],
    ['\xfe', ['k\xfe']],
  ])('are filtered by the text %s, which is no pattern', async (filter, expected) => {
    const { page } = benchWith(['row[7]', 'row7', 'job*', 'a\\b', 'k\xfe'])
    expect(await page(firstRows, filter)).toMatchObject({
      names: expected,
      total: expected.length,
      length: 5,
    })
  })

  test('show their first page without a scan of the rest', async () => {
    const { page, scansOf } = benchWith(numbered('n', 50_000))
    expect(await scansOf(page)).toBeLessThan(4)
    expect(await page()).toMatchObject({ total: 50_000, names: { length: 100 } })
  })

  test('each have exactly one row, however many they are', async () => {
    const names = numbered('n', 9000)
    expect((await benchWith(names).scrollThrough(200)).sort()).toEqual(names.sort())
  })

  // The second is in the middle of a resize.
  test.each([9000, 12_350])('are found at any row of %i without a scan of those before', async (length) => {
    const { app, page, scansOf } = benchWith(numbered('n', length))
    const [, all] = app([
      scan,
      'k',
      0,
      'COUNT',
      length + 1,
      ...(type === 'hash' ? ['NOVALUES'] : []),
    ]) as string[][]
    for (const start of [length >> 1, length - 100, 2501, 1, length - 777]) {
      const range = { start, count: 100 }
      expect(await scansOf(() => page(range))).toBeLessThan(4)
      expect((await page(range)).names).toEqual(all!.slice(start, start + 100))
    }
  })

  test.each(reaches)('stay on their page while an app adds others, by %s', async (reach) => {
    const { add, page } = benchWith(numbered('n', 20_000), reach)
    const range = { start: 14_960, count: 120 }
    const before = await page(range)
    add(numbered('new', 1000))
    const after = await page(range, '', { index: 15_000, total: before.total })
    expect(after.start).toBe(15_710)
    expect(after.names).toEqual(expect.arrayContaining(before.names.slice(40, 70)))
  })

  test.each(reaches)(
    'can all be reached after writes, with no second scan of the whole, by %s',
    async (reach) => {
      const { add, remove, page, scrollThrough, scansOf } = benchWith(numbered('n', 20_000), reach)
      await page({ start: 19_900, count: 100 })
      add(numbered('new', 1500))
      remove(numbered('n', 500))
      expect(await scansOf(() => page({ start: 15_000, count: 100 }))).toBeLessThan(5)
      expect(await scansOf(() => page({ start: 20_900, count: 100 }))).toBeLessThan(8)
      expect(new Set(await scrollThrough(100)).size).toBe(21_000)
    },
  )

  test('are searched a stretch at a time, and again only after a rest', async () => {
    const { add, remove, page, rest, scansOf } = benchWith([...numbered('n', 70_000), 'rare1', 'rare2'])
    const search = () => page(firstRows, 'rare')
    expect(await search()).toMatchObject({ searching: true, askAgainIn: 0 })
    expect(await search()).toMatchObject({ searching: false, askAgainIn: null, names: ['rare1', 'rare2'] })

    add(['rare3'])
    remove(['rare1'])
    expect(await scansOf(search)).toBe(0)
    expect(await search()).toMatchObject({ names: ['rare2'], total: 1, askAgainIn: 500 })
    rest()
    expect(await search()).toMatchObject({ names: ['rare2'], searching: false, askAgainIn: 0 })
    expect(await search()).toMatchObject({ names: ['rare2', 'rare3'], askAgainIn: null })
  })

  test('that match a filter each have a row, also when they are too many to keep', async () => {
    const matches = numbered('hit', 3000)
    const { scrollThrough } = benchWith([...matches, ...numbered('n', 6000)])
    expect((await scrollThrough(200, 'hit')).sort()).toEqual(matches.sort())
  })

  test('are deleted one at a time, never as patterns', async () => {
    const { outcome, page } = benchWith(['job*', 'job1'])
    const remove = () =>
      type === 'set'
        ? outcome('set.delete', { members: [item('job*')] })
        : outcome('hash.delete', { fields: [item('job*')] })
    expect([await remove(), await remove()]).toEqual(['ok', 'conflict'])
    expect((await page()).names).toEqual(['job1'])
  })
})
