import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { RdbType } from '../../persistence/format'
import { SnapshotError } from '../../persistence/snapshot-error'
import { fileOf } from '../../persistence/testing/files'
import { temporaryFolder } from '../../testing/temporary-folder'
import { createTestStore } from '../../testing/test-store'

const resp = (...lines: string[]) =>
  lines
    .map((line) => line.split(' '))
    .map((words) => `*${words.length}\r\n${words.map((word) => `$${word.length}\r\n${word}\r\n`).join('')}`)
    .join('')

function setUp() {
  const store = createTestStore()
  const folder = temporaryFolder()
  const replay = (files: Record<string, string | Buffer>, options = {}) => {
    store.call('FLUSHALL')
    for (const [name, contents] of Object.entries(files))
      writeFileSync(join(folder, name), contents, 'latin1')
    return store.engine.replay('log.aof' in files ? join(folder, 'log.aof') : folder, options)
  }
  return { ...store, replay }
}

test('a folder is read as its manifest says, and each file starts in database 0', async () => {
  const { replay, call } = setUp()
  await replay({
    'a.manifest':
      'file old seq 1 type h\nfile "a base" seq 2 type b\nfile one seq 1 type i\nfile two seq 2 type i startoffset 7\n',
    'a base': fileOf([RdbType.string, 'k', 'base']),
    one: `#TS:1\r\n${resp('APPEND k 1', 'SELECT 1', 'SET k other')}`,
    two: resp('MULTI', 'APPEND k 2', 'EXEC'),
  })
  expect(call('GET k')).toBe('base12')
})

test('commands may follow a snapshot in one file, and be longer than a read', async () => {
  const { replay, call } = setUp()
  const commands = Buffer.from(resp(`APPEND k ${'x'.repeat(1e6)}`, `RPUSH list ${'a '.repeat(1e5)}z`))
  const report = await replay({ 'log.aof': Buffer.concat([fileOf([RdbType.string, 'k', 'ab']), commands]) })
  expect([report.notices, call('STRLEN k'), call('LLEN list')]).toEqual([[], 1e6 + 2, 1e5 + 1])
})

test('nothing expires until the whole log has been read', async () => {
  const { replay, call } = setUp()
  await replay({
    'log.aof': resp(
      ...['SET kept 1 PXAT 5', 'INCR kept', 'PERSIST kept', 'SET gone 1', 'PEXPIREAT gone 5', 'INCR gone'],
      ...['HSET h f 1 g 1', 'HPEXPIREAT h 5 FIELDS 2 f g', 'HPERSIST h FIELDS 1 f'],
    ),
  })
  expect([call('MGET kept gone'), call('HGETALL h')]).toEqual([
    ['2', null],
    ['f', '1'],
  ])
})

test('a log cut anywhere, or ending in zeros, keeps its whole commands and transactions', async () => {
  const { replay, call } = setUp()
  const units = [resp('INCR n'), resp('MULTI', 'INCR n', 'INCR n', 'EXEC'), resp('INCRBY n 10')]
  const ends = [0, ...units.map((_, index) => units.slice(0, index + 1).join('').length)]
  for (let length = 0; length <= ends.at(-1)!; length++) {
    const contents = units.join('').slice(0, length) + '\0'.repeat(length % 3)
    const { tornTail } = await replay({ 'log.aof': contents })
    const whole = ends.findLastIndex((end) => end <= length)
    expect([call('GET n'), tornTail?.offset ?? contents.length]).toEqual([
      [null, '1', '3', '13'][whole],
      ends[whole],
    ])
  }
})

test.each([
  ['oops\r\n', 'is damaged: a command should start here'],
  ['*1\r\n$2\r\nPING\r\n', 'a word is not as long as it says'],
  ['*2\r\n$4\r\nINCR\r\n$999\r\nn\r\n', 'a length reaches past the commands that follow it'],
  [resp('SEX a 1'), 'there is no command "SEX"'],
  [resp('SHUTDOWN'), 'SHUTDOWN has no place in a log'],
  [resp('LPUSH a 1'), 'LPUSH fails with "WRONGTYPE'],
  [resp('EXEC'), 'a transaction ends that never began'],
])('damage is named with its place, and what precedes it can be kept: %j', async (damage, cause) => {
  const { replay, call } = setUp()
  const files = { 'log.aof': resp('SET a 1') + damage + resp('SET b 2') }
  await expect(replay(files)).rejects.toMatchObject({ offset: 27, message: expect.stringContaining(cause) })
  expect(call('DBSIZE')).toBe(0)
  expect((await replay(files, { salvage: true })).failure?.message).toMatch(/^log\.aof .* \(at byte 27\)\.$/)
  expect(call('KEYS *')).toEqual(['a'])
})

test.each([
  ['file ../x seq 1 type i\n', 'names a file in another folder'],
  ['file x seq 1\n', 'a line does not give a file'],
  ['', 'it names no file'],
  ['file absent seq 1 type i\n', 'absent is damaged: the file is missing.'],
  ['file cut seq 1 type i\nfile next seq 2 type i\n', 'cut is truncated'],
])('a manifest that cannot be followed is refused: %j', async (manifest, cause) => {
  const files = { 'a.manifest': manifest, cut: '*2\r\n', next: resp('SET a 1') }
  await expect(setUp().replay(files)).rejects.toThrow(cause)
})

test('a changed byte gives data or a clear error', async () => {
  const { replay } = setUp()
  const log = resp('SELECT 1', 'MULTI', 'RPUSH list a b', 'LSET list 1 c', 'EXEC', 'SET a 1 PXAT 99')
  await fc.assert(
    fc.asyncProperty(fc.nat(log.length - 1), fc.nat(255), async (at, byte) => {
      const contents = Buffer.from(log).fill(byte, at, at + 1)
      await replay({ 'log.aof': contents }).catch((error) => expect(error).toBeInstanceOf(SnapshotError))
    }),
  )
})
