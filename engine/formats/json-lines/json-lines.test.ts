import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { START_TIME } from '../../testing/test-store'
import { createStoreWithFiles } from '../testing/text-files'

test('a small key is one line that reads plainly', async () => {
  const linesOf = async (...commands: string[]) => {
    const { call, exportTo } = createStoreWithFiles()
    commands.forEach((command) => call(command))
    return (await exportTo('a.jsonl')).contents.toString().split('\n')
  }
  expect(await linesOf('HSET user name Ada', 'PEXPIREAT user 9007199254740993')).toEqual([
    `{"keyglass":1,"savedAt":${START_TIME}}`,
    '{"db":0,"key":"user","type":"hash","expiresAt":"9007199254740993","value":{"name":"Ada"}}',
    '{"end":true}',
    '',
  ])
  expect((await linesOf('ZADD "\\xff" -inf 2 0.1 1'))[1]).toBe(
    '{"db":0,"key":{"base64":"/w=="},"type":"zset","value":[["2","-inf"],["1",0.1]]}',
  )
})

test('no line is long, however large the key or its elements', async () => {
  const [store, copy] = [createStoreWithFiles(), createStoreWithFiles()]
  const long = Buffer.from('€'.repeat(500_000)).toString('latin1')
  const members = Array.from({ length: 20_000 }, (_, i) => `member ${i}`)
  store.call(['SET', long, long])
  store.call(['RPUSH', 'list', ...members, long, 'last'])
  store.call(['HSET', 'hash', long, `\xff${long}`, ...members])
  store.call(['HPEXPIRE', 'hash', 5000, 'FIELDS', 1, long])
  const { contents, path } = await store.exportTo('large.jsonl')
  expect(
    Math.max(
      ...contents
        .toString()
        .split('\n')
        .map(({ length }) => length),
    ),
  ).toBeLessThan(100_000)
  await copy.importPath(path)
  expect(copy.digest()).toEqual(store.digest())
  expect(copy.call(['HPTTL', 'hash', 'FIELDS', 1, long])).toEqual([5000])
  expect(copy.call(['GET', long]) === long).toBe(true)
})

test('a file written by hand needs no header, and may be gzipped', async () => {
  const { importText, call } = createStoreWithFiles()
  const lines = [
    '\ufeff{"key":"h","type":"hash","value":{"__proto__":"x"},"expiresAt":null}',
    '',
    '{"key":"s","type":"stream","value":[{"id":"5-1","fields":{"f":"v"}}]}',
    '{"key":"z","type":"zset","value":{"m":"-0"}}',
    '{"key":"old","type":"string","value":"v","expiresAt":1}',
  ]
  const report = await importText('a.jsonl.gz', gzipSync(lines.join('\r\n')))
  expect(report).toMatchObject({ keys: 3, expired: 1, notices: [] })
  expect([call('HGET h __proto__'), call('XADD s 5-* f w'), call('ZSCORE z m')]).toEqual(['x', '5-2', '-0'])
})

test('a file without its last line is read with a notice', async () => {
  const { notices } = await createStoreWithFiles().importText('a.jsonl', '{"keyglass":1}\n')
  expect(notices).toEqual([expect.stringContaining('cut short')])
})

test.each([
  ['{"key":"k",', 'it is not one whole JSON value'],
  ['[1]', 'each line must be an object'],
  ['{"keyglass":2}', 'it is in format 2'],
  ['{"key":"k","type":"string","value":1.10}', '"value" must be text in quotes, not 1.1'],
  ['{"key":"k","type":"string","value":"v","ttl":5}', 'the line has the unknown property "ttl"'],
  [
    '{"key":"k","type":"string","value":"v","expiresAt":9007199254740993}',
    '"expiresAt" must be a whole number',
  ],
  ['{"key":"k","type":"string","value":"\\ud800"}', '"value" holds half of a surrogate pair'],
  ['{"key":"k","type":"list","value":["a",{"base64":"!"}]}', '"value"[1]."base64" must be base64'],
  ['{"key":"k","type":"list"}', '"value" is missing'],
  ['{"key":"k","type":"list","part":2,"value":["a"]}', 'part 1 of "k" is missing'],
  ['{"key":"k","type":"list","value":["a"],"more":true}', 'the file ends in the middle of "k"'],
  ['{"key":"k","type":"zset","value":{"m":1e999}}', '"value"."m" must be a number'],
  ['{"key":"k","type":"table","value":[]}', '"type" must be string, list'],
  ['{"db":16,"key":"k","type":"set","value":["a"]}', '"db" must be from 0 to 15'],
])('%s is refused by its line, and nothing is imported', async (line, why) => {
  const { importText, call } = createStoreWithFiles()
  const importing = importText('a.jsonl', `{"key":"first","type":"string","value":"v"}\n${line}`)
  await expect(importing).rejects.toThrow(`a.jsonl, line 2: ${why}`)
  expect(call('DBSIZE')).toBe(0)
})

test('a blob cannot be used twice', async () => {
  const lines = '{"blob":1,"data":"x"}\n{"key":"k","type":"list","value":[{"blob":1},{"blob":1}]}'
  await expect(createStoreWithFiles().importText('a.jsonl', lines)).rejects.toThrow('an unused blob')
})

test('what comes before the damage can be salvaged', async () => {
  const lines = '{"key":"k","type":"string","value":"v"}\n{"key":"l","type":"list","value":["a",2]}'
  const report = await createStoreWithFiles().importText('a.jsonl', lines, { salvage: true })
  expect(report).toMatchObject({ keys: 1, failure: { kind: 'damaged' } })
})
