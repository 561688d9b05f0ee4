import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Jobs } from '../jobs'
import { noFilter } from '../keys/key-filter'
import { bytes, createTestWindow, text } from '../testing/test-window'
import { searchHandlers } from '.'
import { chunkBytes, TextFinder } from './text-finder'
import { mostMatches, mostPerKey } from './value-search'

const partsOf = ({ bytes, marks }) => [0, ...marks].map((from, at) => bytes.subarray(from, marks[at]))
const marked = (excerpt) =>
  partsOf(excerpt)
    .map((part, at) => (at % 2 ? `[${text(part)}]` : text(part)))
    .join('')

function createSearch() {
  const jobs = new Jobs()
  const window = createTestWindow((sources) => searchHandlers(sources, jobs))
  async function search(typed, more = {}) {
    const query = { source: 'local', db: 0, text: bytes(typed), matchCase: false, filter: noFilter, ...more }
    const outcome = await window.ask('search.run', { job: 'job', ...query })
    const page = await window.ask('search.matches', { range: { start: 0, count: 500 } })
    const lines = page.rows.map((row) => `${row.db} ${text(row.key)} ${row.place.in} ${marked(row.excerpt)}`)
    return { outcome, ...page, lines: lines.sort() }
  }
  return { ...window, jobs, search }
}

test('text is found in every part of every type, and never in a name or a score', async () => {
  const { call, search } = createSearch()
  call('MSET s "a 7X b 7x" 7x no')
  call('RPUSH l no 7x')
  call('SADD e 7x no')
  call('ZADD z 7 no 1 a7x')
  call('HSET h 7x no f 7x')
  call('XADD x 1-1 7x no f 7x')
  call('XADD x 18446744073709551615-18446744073709551615 f no')
  const { lines, tally, rows } = await search('7x')
  expect(lines).toEqual([
    '0 e member [7x]',
    '0 h field [7x]',
    '0 h value [7x]',
    '0 l element [7x]',
    '0 s string a [7X] b [7x]',
    '0 x entry-field [7x]',
    '0 x entry-value [7x]',
    '0 z member a[7x]',
  ])
  expect(tally).toMatchObject({ searched: 7, matching: 6 })
  expect(rows.find(({ type }) => type === 'list').place.index).toBe(1)
  expect((await search('7X', { matchCase: true })).lines).toEqual(['0 s string a [7X] b 7x'])
})

test('the database, the key pattern and the type narrow a search', async () => {
  const { call, search } = createSearch()
  for (const command of ['MSET a:1 v b:1 v', 'SADD a:2 v', 'SELECT 9', 'SET a:3 v']) call(command)
  const filter = { text: bytes('a:*'), glob: true, type: 'string' }
  expect((await search('v', { filter })).lines).toEqual(['0 a:1 string [v]'])
  expect((await search('v', { filter, db: null })).lines).toEqual(['0 a:1 string [v]', '9 a:3 string [v]'])
})

test('a match is found wherever it lies about the boundary of two chunks', async () => {
  const { call, search } = createSearch()
  for (const offset of [-7, -6, -3, -1, 0, 1, 100].map((shift) => 2 * chunkBytes + shift)) {
    for (const tail of [0, 2 * chunkBytes]) {
      const value = `${'-'.repeat(offset)}needle${'-'.repeat(tail)}`
      call(['SET', 'string', value])
      call(['HSET', 'hash', 'f', value])
      const { rows } = await search('NEEDLE')
      expect(rows.find(({ type }) => type === 'string').place.offset).toBe(offset)
      const expected = [`${'-'.repeat(32)}[needle]${'-'.repeat(tail && 160)}`, true, tail > 0]
      expect(rows.map(({ excerpt }) => [marked(excerpt), excerpt.isCutBefore, excerpt.isCutAfter])).toEqual([
        expected,
        expected,
      ])
    }
  }
})

test('collections are read to their end', async () => {
  const { call, search } = createSearch()
  for (let n = 1; n <= 1024; n++) {
    const item = `item${n}`
    for (const words of [
      ['RPUSH', 'l'],
      ['SADD', 'e'],
      ['ZADD', 'z', n],
      ['HSET', 'h', n],
      ['XADD', 'x', '*', 'f'],
    ])
      call([...words, item])
  }
  expect((await search('item102')).total).toBe(5 * 6)
})

test('a search says where it left matches out', async () => {
  const { call, search } = createSearch()
  const fill = (key, length) => call(['RPUSH', key, ...Array(length).fill('v')])
  fill('crowded', mostPerKey + 1)
  for (let n = 1; n < mostMatches / mostPerKey; n++) fill(n, mostPerKey)
  expect(await search('v')).toMatchObject({ outcome: 'complete', total: mostMatches, tally: { crowded: 1 } })
  fill('more', 1)
  expect(await search('v')).toMatchObject({ outcome: 'full', total: mostMatches })
  await expect(search('v'.repeat(1025))).rejects.toThrow('1,024 bytes')
})

test('a cancelled search keeps what it has found', async () => {
  const { ask, call, jobs, search, window } = createSearch()
  call('SET first v')
  call('SELECT 1')
  call('SETBIT long 2000000000 1')
  const searching = search('v', { db: null })
  const found = async () => (await ask('search.matches', { range: { start: 0, count: 1 } })).total
  while ((await found()) === 0) await new Promise(setImmediate)
  jobs.cancel('job', window)
  await expect(searching).rejects.toMatchObject({ code: 'cancelled' })
  expect(await found()).toBe(1)
})

test('the text stands for itself, in either case of any alphabet', () => {
  const unit = fc.constantFrom(...'aAéÉжЖ中.*[\\')
  fc.assert(
    fc.property(
      fc.string({ unit, maxLength: 60, size: 'max' }),
      fc.string({ unit, minLength: 1, maxLength: 2 }),
      fc.boolean(),
      (value, typed, matchCase) => {
        const fold = (text) => (matchCase ? text : text.toLowerCase())
        const excerpt = new TextFinder(Buffer.from(typed), matchCase).findIn(Buffer.from(value))
        expect(excerpt !== null).toBe(fold(value).includes(fold(typed)))
        if (!excerpt) return
        const parts = partsOf(excerpt).map((part) => Buffer.from(part).toString())
        expect(value).toContain(parts.join(''))
        expect(fold(parts[1])).toBe(fold(typed))
      },
    ),
  )
  expect(marked(new TextFinder(bytes('\xfeA'), false).findIn(bytes('\xdea\xfea')))).toBe('\xdea[\xfea]')
})
