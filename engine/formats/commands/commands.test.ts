import { expect, test } from 'vitest'
import { createStoreWithFiles, resp } from '../testing/text-files'

test.each(['\n', '\r\n', '\r'])(
  'commands are read as people type them, with lines ending in %j',
  async (ending) => {
    const { importText, call } = createStoreWithFiles()
    const lines = [
      '\ufeff# people',
      `  hSet user name "Zoë \\"Z\\"\\x00" tag '#'`,
      '',
      '// and more',
      'sadd\ttags #redis',
      'multi',
      'INCR n',
      'exec',
      'MULTI',
      'INCR n',
      'DISCARD',
      'EXPIRE n 60',
      'GET user',
    ]
    expect(await importText('a.txt', lines.join(ending))).toMatchObject({ keys: 3, notices: [] })
    expect(call('HMGET user name tag')).toEqual(['Zo\xc3\xab "Z"\0', '#'])
    expect([call('SMEMBERS tags'), call('GET n'), call('TTL n')]).toEqual([['#redis'], '1', 60])
  },
)

test('a pasted session runs without its prompts and replies, in the database that the prompt shows', async () => {
  const { importText, call } = createStoreWithFiles()
  const lines = ['127.0.0.1:6379> SADD s a', '(integer) 1', 'redis> TYPE s', 'set', '> SMEMBERS s', '1) "a"']
  await importText('a.redis', [...lines, '127.0.0.1:6379[2]> SET k v', 'OK', '127.0.0.1:6379[2]>'].join('\n'))
  expect([call('KEYS *'), call('SELECT 2'), call('KEYS *')]).toEqual([['s'], 'OK', ['k']])
})

test.each([
  ['SETT a 1', '"SETT" is no command that Keyglass knows'],
  ['GET', 'GET has the wrong number of arguments'],
  ['SET a "1', 'a quote is not closed'],
  ['LPUSH first x', 'LPUSH fails with "WRONGTYPE'],
  ['RPUSH l a # the first', '# may start a comment or be data'],
  ['RPUSH l a\xc2\xa0b', 'it has a no-break space'],
  ['MULTI\nSET a 1', 'this MULTI has no EXEC'],
  ['SET caf\xe9 1', 'it is not UTF-8 text'],
  ['CONFIG SET maxmemory 1', 'CONFIG SET is no data command'],
  ['SHUTDOWN', 'SHUTDOWN is no data command'],
  ['DEBUG SLEEP 0', 'DEBUG SLEEP is no data command'],
  ['EVAL "return 1" 0', 'EVAL is no data command'],
  ['EVAL_RO "return 1" 0', 'EVAL_RO is no data command'],
  ['SUBSCRIBE c', 'SUBSCRIBE is no data command'],
])('%j is refused by its line, and nothing is imported', async (line, why) => {
  const { importText, call } = createStoreWithFiles()
  const importing = importText('a.txt', Buffer.from(`SET first v\r\n${line}\r\n`, 'latin1'))
  await expect(importing).rejects.toThrow(`a.txt, line 2: ${why}`)
  expect(call('DBSIZE')).toBe(0)
})

test('an error inside a transaction names the line of its command', async () => {
  const importing = createStoreWithFiles().importText('a.txt', 'SET a x\nMULTI\nINCR a\nEXEC')
  await expect(importing).rejects.toThrow('line 3: INCR fails')
})

test('a line is read up to 4 MB, and refused beyond', async () => {
  const { importText, call } = createStoreWithFiles()
  await importText('a.txt', `SET a "${'x\\n'.repeat(1_390_000)}"\nSET b "${'x'.repeat(4_190_000)}"`)
  expect([call('STRLEN a'), call('STRLEN b')]).toEqual([2_780_000, 4_190_000])
  await expect(importText('a.txt', 'x'.repeat(5e6))).rejects.toThrow('line 1: the line is longer than 4 MB')
})

test("a file's commands neither see nor remove the store's keys, and never block", async () => {
  const { importText, call } = createStoreWithFiles()
  call('MSET mine 1 n 5')
  const { notices } = await importText('a.txt', 'FLUSHALL\nDEL mine\nBLPOP none 0\nINCR n')
  expect(call('MGET mine n')).toEqual(['1', '1'])
  expect(notices).toEqual(['These commands removed only keys that the file itself had made: FLUSHALL.'])
})

test.each([
  ['a.resp', 1],
  ['a.aof', 0],
])("a flush gets a notice unless the file is a server's log: %s", async (name, count) => {
  const { importText } = createStoreWithFiles()
  const { notices } = await importText(name, resp('SET a 1', 'FLUSHALL', 'SET b 2'))
  expect(notices).toHaveLength(count)
})

test('in a log, nothing expires before its end', async () => {
  const { importText, call } = createStoreWithFiles()
  const log = resp('SET kept v PXAT 5', 'PERSIST kept', 'SET gone 1 PXAT 5', 'INCR gone')
  expect(await importText('a.aof', log)).toMatchObject({ keys: 1, expired: 1 })
  expect(call('KEYS *')).toEqual(['kept'])
})

test("a torn end is a notice in a server's log, and an error in a command file", async () => {
  const { importText } = createStoreWithFiles()
  const torn = resp('SET a 1', 'SET b 2').slice(0, -3)
  await expect(importText('a.resp', torn)).rejects.toThrow('a.resp is truncated')
  expect(await importText('a.aof', torn)).toMatchObject({
    keys: 1,
    notices: [expect.stringContaining('byte 27')],
  })
})

test.each(['a.resp', 'a.jsonl'])(
  'an empty %s is refused, and the export of an empty store is not',
  async (name) => {
    const { importText, importPath, exportTo } = createStoreWithFiles()
    await expect(importText(name, '')).rejects.toThrow('the file is empty')
    expect(await importPath((await exportTo(name)).path)).toMatchObject({ keys: 0 })
  },
)

test('a command file whose line endings were changed is called that', async () => {
  const importing = createStoreWithFiles().importText('a.resp', resp('SET a 1').replaceAll('\r', ''))
  await expect(importing).rejects.toThrow('RESP needs CRLF')
})

test('a large collection goes in many commands, and sending the file twice changes nothing', async () => {
  const [store, copy] = [createStoreWithFiles(), createStoreWithFiles()]
  store.call(['RPUSH', 'list', ...Array.from({ length: 2500 }, (_, i) => i)])
  const { contents } = await store.exportTo('a.resp')
  expect(contents.toString().match(/RPUSH/g)).toHaveLength(3)
  await copy.importText('twice.resp', Buffer.concat([contents, contents]))
  expect(copy.call('LRANGE list 0 -1')).toEqual(store.call('LRANGE list 0 -1'))
})

test('a folder without a log is not called damaged', async () => {
  const { importPath, folder } = createStoreWithFiles()
  await expect(importPath(folder)).rejects.toThrow(
    'is not an RDB snapshot: it is a folder with no log in it. Of a data folder, name appendonlydir or dump.rdb.',
  )
})
