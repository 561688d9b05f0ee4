import { readdirSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { START_TIME } from '../../../engine/testing/test-store'
import { bytes } from '../testing/test-window'
import { fromCell, toCell } from './cells'
import { createDesk } from './testing/desk'

const everything = bytes('')
const ranking = { descending: true, min: '', max: '' }
const numbered = (count) => Array.from({ length: count }, (_, n) => `n${n}`)

const awkwardPieces = [...`=+-@'",;|\t\r\n \\x41\0é＝\ufeff\ufffd`, 'sep=', 'member', '1,5', '\\x41']
const awkward = fc.oneof(
  fc.array(fc.constantFrom(...awkwardPieces), { maxLength: 6 }).map((pieces) => Buffer.from(pieces.join(''))),
  fc.uint8Array({ maxLength: 6 }).map((array) => Buffer.from(array)),
)

test('a cell turns back into its bytes, and no piece of it starts as a formula does', () => {
  fc.assert(
    fc.property(awkward, (value) => {
      const cell = toCell(value)
      expect(fromCell(cell)).toEqual(value)
      if (Number.isNaN(Number(cell))) expect(cell).not.toMatch(/(^|[;\t\r\n])[" ]*[-=+@]/)
    }),
    { numRuns: 2000 },
  )
})

test.each([
  ['=1+1', "'=1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['-2+3', "'-2+3"],
  ['-inf', "'-inf"],
  ['-2.5', '-2.5'],
  ["'=1", "''=1"],
  ["it's", "it's"],
  ['a;=1', "a;'=1"],
  ['caf\xc3\xa9\xfe', 'café\\xfe'],
])('%j is written as %j', (value, cell) => expect(toCell(bytes(value))).toBe(cell))

test.each([
  [
    'hash',
    { kind: 'fields', filter: everything },
    ([a, b]) => ['HSET', 'k', a, b],
    (key) => `HGETALL ${key}`,
  ],
  ['set', { kind: 'members', filter: everything }, ([a]) => ['SADD', 'k', a], (key) => `SORT ${key} ALPHA`],
  ['list', { kind: 'elements' }, ([a]) => ['RPUSH', 'k', a], (key) => `LRANGE ${key} 0 -1`],
  [
    'zset',
    { kind: 'leaderboard', ranking },
    ([a, , score]) => ['ZADD', 'k', score, a],
    (key) => `ZRANGE ${key} 0 -1 WITHSCORES`,
  ],
])('an exported %s imports back the same', async (type, grid, add, read) => {
  const { call, exportGrid, importAs } = createDesk()
  const text = awkward.map((value) => value.toString('latin1'))
  const score = fc
    .oneof(fc.double({ noNaN: true }), fc.constant(1.234))
    .map((n) => String(n).replace('Infinity', 'inf'))
  const contents = (key) => {
    const flat = call(read(key))
    return type === 'hash'
      ? new Map(flat.flatMap((field, at) => (at % 2 ? [] : [[field, flat[at + 1]]])))
      : flat
  }
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(text, text, score), { minLength: 1, maxLength: 6 }), async (rows) => {
      call('FLUSHALL')
      for (const row of rows) call(add(row))
      await exportGrid(grid)
      await importAs(type, { key: 'back' })
      expect(contents('back')).toEqual(contents('k'))
    }),
    { numRuns: 25 },
  )
})

test("a field's expiry is exported and imported", async () => {
  const { call, exportGrid, importAs, lines } = createDesk()
  call('HSET k a 1 b 2')
  call('HPEXPIRE k 1500 FIELDS 1 b')
  await exportGrid({ kind: 'fields', filter: everything })
  expect(lines()).toEqual(['field,value,expires_at', 'a,1,', 'b,2,2030-01-01T00:00:01.500Z'])
  await importAs('hash', { key: 'back' })
  expect(call('HPEXPIRETIME back FIELDS 2 a b')).toEqual([-1, START_TIME + 1500])
})

test('every row that the filter lets through is exported once, with its whole value', async () => {
  const { call, exportGrid, lines } = createDesk()
  const long = 'v'.repeat(300_000)
  call(['HSET', 'k', 'N[', long, ...numbered(5000).flatMap((name) => [name, 1]), 'other', 1])
  expect(await exportGrid({ kind: 'fields', filter: bytes('n') })).toEqual({
    rows: 5001,
    changedMeanwhile: false,
  })
  expect(new Set(lines().slice(1))).toEqual(
    new Set([`N[,${long},`, ...numbered(5000).map((name) => `${name},1,`)]),
  )
})

test('a leaderboard is exported in its direction and range, with ranks among all members', async () => {
  const { call, exportGrid, lines } = createDesk()
  call('ZADD k -inf a -2.5 b 3 c 4 d')
  await exportGrid({ kind: 'leaderboard', ranking: { ...ranking, max: '3' } })
  expect(lines()).toEqual(['rank,member,score', '2,c,3', '3,b,-2.5', "4,a,'-inf"])
})

test("a stream's grids are exported, with a column for each field", async () => {
  const { call, clock, exportGrid, lines } = createDesk()
  const last = '18446744073709551615-18446744073709551615'
  call('XADD k 1-0 a 1 a 2')
  call('XADD k * =b "" a 3')
  call(`XADD k ${last} c 4`)
  call('XGROUP CREATE k g 0')
  call('XREADGROUP GROUP g ada COUNT 1 STREAMS k >')
  clock.advance(40)
  const exported = async (grid) => exportGrid(grid).then(lines)
  const group = bytes('g')
  expect(await exported({ kind: 'entries', newestFirst: false })).toEqual([
    "id,time,a,a,'=b,c",
    '1-0,,1,2,,',
    `${START_TIME}-0,2030-01-01T00:00:00.000Z,3,,"",`,
    `${last},,,,,4`,
  ])
  expect((await exported({ kind: 'entries', newestFirst: true })).map((line) => line.slice(0, 3))).toEqual([
    'id,',
    '184',
    '189',
    '1-0',
  ])
  expect(await exported({ kind: 'entry', id: '1-0' })).toEqual(['field,value', 'a,1', 'a,2'])
  expect((await exported({ kind: 'groups' }))[1]).toBe('g,1,1,2,1-0')
  expect((await exported({ kind: 'consumers', group }))[1]).toBe('ada,1,40')
  expect((await exported({ kind: 'pending', group }))[1]).toBe('1-0,ada,40,1')
})

test('an export says when the key was written meanwhile, and a cancelled one leaves the old file', async () => {
  const { call, source, exportGrid, cancel, lines, folder } = createDesk()
  call(['RPUSH', 'k', ...numbered(1000)])
  const run = source.run.bind(source)
  let meanwhile = () => call('LSET k 0 first')
  vi.spyOn(source, 'run').mockImplementation((db, command) => (meanwhile(), run(db, command)))
  expect(await exportGrid({ kind: 'elements' })).toEqual({ rows: 1000, changedMeanwhile: true })
  meanwhile = () => setImmediate(cancel)
  await expect(exportGrid({ kind: 'elements' })).rejects.toMatchObject({ code: 'cancelled' })
  expect(lines()).toHaveLength(1001)
  expect(readdirSync(folder)).toEqual(['rows.csv'])
})
