import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bytes, createBench, firstRows, reaches, textOf } from '../testing/bench'

const lastId = '18446744073709551615-18446744073709551615'
const ids = (from: number, to: number) => Array.from({ length: to - from }, (_, n) => `${from + n}-1`)

describe.each([true, false])('with newestFirst %s', (newestFirst) => {
  function benchWith(initial: string[], reach: (typeof reaches)[number]) {
    const bench = createBench(reach)
    const add = (added: string[]) => added.forEach((id) => bench.app(['XADD', 'k', id, 'f', 'v']))
    add(initial)
    async function page(start: number, anchor: { index: number; id: string } | null = null, count = 100) {
      const answer = await bench.ask('stream.page', { range: { start, count }, newestFirst, anchor })
      return { ...answer, ids: answer.rows.map(({ id }) => id) }
    }
    const inOrder = (all: string[]) => (newestFirst ? all.toReversed() : all)
    const readsOf = async (work: () => Promise<unknown>) =>
      (await bench.commandsOf(work)).filter((name) => String(name).endsWith('RANGE')).length
    return { ...bench, add, page, inOrder, readsOf }
  }

  test.each(reaches)('any page is exact while entries are added and trimmed, by %s', async (reach) => {
    const { app, add, page, inOrder } = benchWith(ids(1, 6000), reach)
    let [first, next] = [1, 6000]
    const step = fc.record({
      added: fc.nat(700),
      trimmed: fc.nat(700),
      where: fc.nat(100),
      anchored: fc.boolean(),
    })
    await fc.assert(
      fc.asyncProperty(step, async ({ added, trimmed, where, anchored }) => {
        const index = Math.floor(((next - first - 1) * where) / 100)
        const id = inOrder(ids(first, next))[index]!
        add(ids(next, (next += added)))
        first = Math.min(first + trimmed, next - 3000)
        app(['XTRIM', 'k', 'MINID', first])
        const all = inOrder(ids(first, next))
        first = parseInt(inOrder(all)[0]!)
        const anchor = anchored && all.includes(id) ? { index, id } : null
        const start = anchor ? all.indexOf(id) : index
        expect(await page(index, anchor)).toMatchObject({
          start,
          total: all.length,
          ids: all.slice(start, start + 100),
        })
      }),
      { numRuns: 60, endOnFailure: true },
    )
  })

  test('both ends show at once, and a write does not have the middle counted again', async () => {
    const { add, page, readsOf, rest } = benchWith(ids(1, 30_001), 'commands')
    expect(await readsOf(() => page(0))).toBe(1)
    expect(await readsOf(() => page(29_900))).toBe(1)
    await page(20_000)
    add(ids(30_001, 30_011))
    rest()
    expect(await readsOf(() => page(20_000))).toBeLessThan(8)
  })

  test('deletions ahead of the page leave its anchor in it, and its number is right after a rest', async () => {
    const { app, page, inOrder, rest } = benchWith(ids(1, 8001), 'commands')
    const all = inOrder(ids(1, 8001))
    await page(5000)
    app(['XDEL', 'k', ...all.slice(1000, 1300), ...all.slice(4800, 4990)])
    const anchor = { index: 5000, id: all[5000]! }
    expect((await page(5000, anchor)).ids[0]).toBe(anchor.id)
    rest()
    expect(await page(5000, anchor)).toMatchObject({ start: 4510, ids: all.slice(5000, 5100) })
  })

  test('in this process, any page takes one read and is exact right after deletions', async () => {
    let all = ids(1, 3000)
    const { app, page, inOrder, readsOf } = benchWith(all, 'structures')
    await fc.assert(
      fc.asyncProperty(fc.nat(1500), fc.nat(120), fc.nat(2500), async (from, deleted, index) => {
        const id = inOrder(all)[index] ?? lastId
        app(['XDEL', 'k', '0-1', ...all.slice(from, from + deleted)])
        all = all.toSpliced(from, deleted)
        const rows = inOrder(all)
        const start = rows.filter(
          (each) => (parseInt(each) - parseInt(id)) * (newestFirst ? -1 : 1) < 0,
        ).length
        expect(await page(index, { index, id })).toMatchObject({
          start,
          total: rows.length,
          ids: rows.slice(start, start + 100),
        })
        expect(await readsOf(() => page(index))).toBe(index < rows.length ? 1 : 0)
      }),
      { numRuns: 30, endOnFailure: true },
    )
  })

  test.each(reaches)('the least and the greatest ID keep every digit, by %s', async (reach) => {
    const { page, inOrder } = benchWith(['0-1', lastId], reach)
    expect(await page(0, { index: 0, id: lastId })).toMatchObject({
      start: newestFirst ? 0 : 1,
      ids: { 0: lastId },
    })
    expect((await page(0)).ids).toEqual(inOrder(['0-1', lastId]))
  })
})

test('an entry is added with its fields in order, read back in full and deleted', async () => {
  const { app, ask, outcome } = createBench()
  app('XADD k 1-1 f v')
  const fields = Array.from({ length: 30 }, (_, n): [Buffer, Buffer] => [bytes('same'), bytes(`v${n}`)])
  const id = await ask('stream.add', { id: '5-*', fields })
  const [row] = (await ask('stream.page', { range: firstRows, newestFirst: true, anchor: null })).rows
  expect(row).toMatchObject({ id: '5-0', fieldCount: 30, fields: { length: 24 } })
  const rest = await ask('stream.fields', { id, range: { start: 28, count: 10 } })
  expect(rest.rows.map(({ value }) => textOf(value))).toEqual(['v28', 'v29'])
  expect([
    await outcome('stream.delete', { ids: [id] }),
    await outcome('stream.delete', { ids: [id] }),
  ]).toEqual(['ok', 'conflict'])
  expect(app('XLEN k')).toBe(1)
})

test('an ID is never read as an option', async () => {
  const { app, outcome } = createBench()
  app('XADD k 1-1 f v')
  const fields: [Buffer, Buffer][] = [
    [bytes('0'), bytes('*')],
    [bytes('f'), bytes('v')],
  ]
  expect(await outcome('stream.add', { id: 'MAXLEN', fields })).toBe('invalid')
  expect(app('XLEN k')).toBe(1)
})

test.each([true, false])('a time or an ID is found at its row, with newestFirst %s', async (newestFirst) => {
  const { app, ask, clock } = createBench()
  const now = clock.now()
  for (let nth = 0; nth < 3000; nth++) app(`XADD k ${now - 30_000 + 10 * nth}-1 f v`)
  const rowOf = (nth: number) => ({
    index: newestFirst ? 2999 - nth : nth,
    id: `${now - 30_000 + 10 * nth}-1`,
  })
  const find = (moment: { id: string } | { ago: number }) => ask('stream.find', { moment, newestFirst })
  expect(await find({ ago: 15_005 })).toEqual({ ...rowOf(1500), isPastEnd: false })
  expect(await find({ id: rowOf(7).id })).toMatchObject(rowOf(7))
  expect(await find({ id: '0-0' })).toMatchObject(rowOf(0))
  expect(await find({ ago: 0 })).toEqual({ ...rowOf(2999), isPastEnd: true })
})
