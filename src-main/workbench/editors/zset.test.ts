import { expect, test } from 'vitest'
import { bytes, createBench, firstRows, item, numbered, textOf } from './testing/bench'

const top = { descending: true, min: '', max: '' }

function benchWithScores() {
  const bench = createBench()
  bench.app('ZADD k -inf floor 1 a 2 b 3 c 4 d inf ceiling')
  return bench
}

test.each([
  [top, '1 ceiling,2 d,3 c,4 b,5 a,6 floor', { low: 1, high: 4 }],
  [{ descending: true, min: '2', max: '(4' }, '3 c,4 b', { low: 2, high: 3 }],
  [{ descending: false, min: '(1', max: '' }, '3 b,4 c,5 d,6 ceiling', { low: 2, high: 4 }],
  [{ descending: false, min: '4', max: '1' }, '', null],
])('members keep their overall rank in the range %j', async (ranking, expected, extent) => {
  const page = await benchWithScores().ask('zset.page', { range: firstRows, ranking, anchor: null })
  expect(page.rows.map(({ rank, member }) => `${rank} ${textOf(member)}`).join()).toBe(expected)
  expect(page).toMatchObject({ total: page.rows.length, length: 6, extent })
})

test("a member's rank is found, inside the range or not", async () => {
  const { ask } = benchWithScores()
  const find = (member: string) => ask('zset.find', { ranking: { ...top, max: '3' }, member: bytes(member) })
  expect(await find('b')).toEqual({ rank: 4, score: '2', index: 1 })
  expect(await find('d')).toEqual({ rank: 2, score: '4', index: null })
  expect(await find('nobody')).toBeNull()
})

test('a page moves along with its anchor, but does not chase a changed score', async () => {
  const { app, ask, fill } = createBench()
  fill(
    'ZADD',
    numbered('m', 1000).flatMap((member, score) => [score, member]),
  )
  const anchor = { index: 499, member: item('m500'), score: '500' }
  const start = async () =>
    (await ask('zset.page', { range: { start: 490, count: 20 }, ranking: top, anchor })).start
  fill(
    'ZADD',
    numbered('new', 200).flatMap((member) => [5000, member]),
  )
  expect(await start()).toBe(690)
  app('ZADD k 9999 m500')
  expect(await start()).toBe(490)
})

test('a score is set only if it is still the one that was seen', async () => {
  const { app, outcome } = benchWithScores()
  const set = (seen: string) => outcome('zset.setScore', { member: item('a'), seen, score: '1,234.5' })
  expect([await set('7'), app('ZSCORE k a')]).toEqual(['conflict', '1'])
  expect([await set('1'), app('ZSCORE k a')]).toEqual(['ok', '1234.5'])
})

test.each(['', 'abc', 'nan', '1,5', '0,500', '1e999', 'INCR'])(
  '"%s" is refused as a score',
  async (score) => {
    const { app, outcome } = benchWithScores()
    expect(await outcome('zset.setScore', { member: item('a'), seen: '1', score })).toBe('invalid')
    expect(app('ZSCORE k a')).toBe('1')
  },
)

test('an increment adds to the present score, and brings no member back', async () => {
  const { app, ask, outcome } = benchWithScores()
  expect(await ask('zset.increment', { member: item('b'), by: '-0.5' })).toBe('1.5')
  expect(await outcome('zset.increment', { member: item('ceiling'), by: '-inf' })).toBe('refused')
  await ask('zset.delete', { members: [item('b')] })
  expect(await outcome('zset.increment', { member: item('b'), by: '1' })).toBe('conflict')
  expect(app('ZSCORE k b')).toBeNull()
})

test('Silent overwrite: adding a member that exists asks first', async () => {
  const { app, outcome } = benchWithScores()
  expect(await outcome('zset.add', { member: bytes('a'), score: '9' })).toBe('exists')
  expect(app('ZSCORE k a')).toBe('1')
})
