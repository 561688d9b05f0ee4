import { expect, test } from 'vitest'
import { createDesk } from './testing/desk'

const scores = 'ZRANGE k 0 -1 WITHSCORES'

test.each([
  ['plain', 'player,won\nAda,1.5\nBo,20\n'],
  ['no header', 'Ada,1.5\nBo,20'],
  ['a byte order mark and CRLF', '\ufeffplayer,won\r\nAda,1.5\r\nBo,20\r\n'],
  ['carriage returns alone', 'player,won\rAda,1.5\rBo,20\r'],
  ['Unicode text from Excel', Buffer.from('\ufeffplayer\twon\r\nAda\t1.5\r\nBo\t20\r\n', 'utf16le')],
  ['semicolons and decimal commas', 'player;won\nAda;1,5\nBo;20,0\n'],
  ['the same without a header', 'Ada;1,5\nBo;20,0\n'],
  ['quoted decimal commas', 'player,won\nAda,"1,5"\nBo,20\n'],
  ['bars', 'player|won\nAda|1.5\nBo|20\n'],
  ['a sep= line', 'sep=:\nplayer:won\nAda:1.5\nBo:20\n'],
  ['a title', 'Results, 2030\nby Ada\n\nplayer;won\nAda;1,5\nBo;20\n'],
  ['a title padded to the width', 'Results,\n,\nplayer,won\nAda,1.5\nBo,20\n'],
  ['empty rows and columns', '\n,player,won,\n,Ada,1.5,\n,,,\n"","","",""\n \n,Bo,20,\n\n'],
  ['spaces after the commas', 'player, won\nAda, 1.5\nBo, "20"\n'],
  ['a total', 'player,won\nAda,1.5\nBo,20\nTotal,21.5\n'],
  ['other columns', 'id,score,team,name\n1,1.5,x,Ada\n2,2E+01,y,Bo\n'],
])('a file with %s gives the same sorted set', async (_, content) => {
  const { write, importAs, call } = createDesk()
  write(content)
  await importAs('zset')
  expect(call(scores)).toEqual(['Ada', '1.5', 'Bo', '20'])
})

test.each([
  [['1.234', '2,5'], null, ['2.5', '1234']],
  [['1.234', '2.5'], null, ['1.234', '2.5']],
  [['1,234', '1,234,567'], null, ['1234', '1234567']],
  [['0,125', '1\u202f234,5', '−3'], null, ['-3', '0.125', '1234.5']],
  [['1,234'], ',', ['1.234']],
  [['1,234'], '.', ['1234']],
])('the scores %j with the decimal mark %j are %j', async (cells, decimalMark, expected) => {
  const { write, importAs, call } = createDesk()
  write(`name;score\n${cells.map((cell, nth) => `m${nth};${cell}\n`).join('')}`)
  await importAs('zset', { layout: { decimalMark } })
  expect(call(scores).filter((_, at) => at % 2)).toEqual(expected)
})

test.each([
  [
    'zset',
    'name;score\n"a\r\nb";2\nc;1,234\n',
    /^Line 4 has the score "1,234", which is 1234 .* 1.234 .* Choose the decimal mark/,
  ],
  ['zset', 'name,score\na,1\nb,2\nc,n/a\n', /^Line 4 has "n\/a" where a score should be/],
  ['zset', 'name,score\na,1\nb,1e999\n', /^Line 3 has "1e999"/],
  ['zset', 'name,score\na,1\nb,\n', /^Line 3 has no score/],
  ['zset', 'name,score\na,1\nb,2\nc,1,5\n', /^Line 4 has 3 cells, and line 1 has 2/],
  ['hash', 'field,value\na,1\nb\n', /^Line 3 ends before column 2/],
  ['hash', 'field,value\na,1\nb,"open\nc,3\n', /^Line 3 has a quote that is not closed/],
  ['hash', 'field,value,expires_at\na,1,01/02/2031\n', /^Line 2 has "01\/02\/2031" where an expiry/],
  ['hash', 'field,value,expires_at\na,1,2001-01-01T00:00Z\n', /^Every field has expired/],
  [
    'hash',
    Buffer.from('field,value\na,caf\xe9\n', 'latin1'),
    /^Line 2 is not UTF-8 text. Save the file as "CSV UTF-8"/,
  ],
  ['set', 'member\n\n', /no rows/],
  ['set', '', /no rows/],
])('as a %s, %j is refused and nothing is written', async (type, content, message) => {
  const { write, importAs, call } = createDesk()
  write(content)
  await expect(importAs(type)).rejects.toThrow(message)
  expect(call('DBSIZE')).toBe(0)
})

test("another program's cells are taken as they are written", async () => {
  const { write, importAs, call } = createDesk()
  write(`path,C:\\xdata\nsum,'=1\ndisk,5" wide\nzip,007\n`)
  await importAs('hash')
  expect(call('HGETALL k')).toEqual(['path', 'C:\\xdata', 'sum', "'=1", 'disk', '5" wide', 'zip', '007'])
})

test('a title above a table of text is left out, and a total can be kept', async () => {
  const { write, importAs, call } = createDesk()
  write('Words,\n\nyes,ja\nTotal,Summe\n')
  expect(await importAs('hash')).toMatchObject({ totalLine: 4 })
  expect(call('HGETALL k')).toEqual(['yes', 'ja', 'Total', 'Summe'])
})

test('a rehearsal counts what an import would do, and writes nothing', async () => {
  const { write, rehearse, importAs, call } = createDesk()
  call('HSET k a old own 1')
  write('field,value,expires_at\na,1,\nb,2,\na,3,\nc,4,2001-01-01T00:00:00Z\n')
  const effect = { items: 2, repeated: 1, totalLine: null, expired: 1, held: 2, overlapping: 1 }
  expect(await rehearse('hash')).toEqual(effect)
  expect(call('HGETALL k')).toEqual(['a', 'old', 'own', '1'])
  expect(await importAs('hash')).toEqual(effect)
  expect(call('HGETALL k')).toEqual(['a', '3', 'own', '1', 'b', '2'])
})

test('a list is appended to or replaced, and keeps its expiry', async () => {
  const { write, importAs, call } = createDesk()
  call('RPUSH k old')
  call('PEXPIRE k 5000')
  write('x\ny\nx\n')
  await importAs('list')
  expect(call('LRANGE k 0 -1')).toEqual(['old', 'x', 'y', 'x'])
  await importAs('list', { replace: true })
  expect([call('LRANGE k 0 -1'), call('PTTL k')]).toEqual([['x', 'y', 'x'], 5000])
})

test('a key of another type is left alone', async () => {
  const { write, importAs, call } = createDesk()
  call('SET k mine')
  write('a\n')
  await expect(importAs('set', { replace: true })).rejects.toThrow('That key is a string.')
  expect(call('GET k')).toBe('mine')
})

test('a fault in the last of many rows leaves the key as it was', async () => {
  const { write, importAs, call } = createDesk()
  call('ZADD k 1 mine')
  write(`${Array.from({ length: 30_000 }, (_, n) => `member ${n},${n}\n`).join('')}last,x\n`)
  await expect(importAs('zset', { replace: true })).rejects.toThrow(/^Line 30,001 /)
  expect(call(scores)).toEqual(['mine', '1'])
})
