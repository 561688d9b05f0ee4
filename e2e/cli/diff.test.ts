import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { EVERY_RECORD, fileOf } from '../../engine/persistence/testing/files'
import { keyglass, temporaryFolder } from './support'

/** Writes the files, and runs `keyglass diff` on them in that order. */
async function diff(files: Record<string, string | Buffer>, flags = '') {
  const folder = temporaryFolder()
  const paths = Object.entries(files).map(([name, contents]) => {
    writeFileSync(join(folder, name), contents)
    return join(folder, name)
  })
  const running = keyglass(`diff ${paths.join(' ')} ${flags}`.trim())
  return { code: await running.exited, stdout: running.stdout, stderr: running.stderr }
}

test('files that hold the same exit with 0 and print nothing', async () => {
  const outcome = await diff({
    'a.redis': 'SADD s 1 x\nSET k v EX 60\n',
    'b.redis': 'SETEX k 60 v\nSADD s x 1\n',
  })
  expect(outcome).toEqual({ code: 0, stdout: '', stderr: '' })
})

test('differences are listed, with no byte that a terminal would obey, and exit with 1', async () => {
  const { code, stdout } = await diff({
    'a.redis': 'SET same 1\nHSET user:1 city Lisbon\nZADD z 1 a\nSELECT 2\nSET lock 1\n',
    'b.redis':
      'SET same 1\nHSET user:1 city "\\x1b[2J"\nPEXPIREAT user:1 4000000000000\nZADD z 2 a\nSET "n\\xfe\\n" 1\n',
  })
  expect([code, ...stdout.split('\n')]).toEqual([
    1,
    '~ db0 "user:1" (contents, expiry)',
    '    ~ expiry: never -> 2096-10-02T07:06:40.000Z',
    '    ~ field "city": "Lisbon" -> "\\x1b[2J"',
    '~ db0 "z" (contents)',
    '    ~ member "a": 1 -> 2',
    '+ db0 "n\\xfe\\x0a"',
    '- db2 "lock"',
    '2 changed, 1 added, 1 removed, 1 key the same',
    '',
  ])
})

test.each([
  ['a damaged file', { 'a.rdb': fileOf([]), 'b.rdb': fileOf([]).subarray(0, 11) }, '', /b\.rdb/],
  ['a missing file', { 'a.rdb': fileOf([]) }, 'no-such.rdb', /Cannot read no-such\.rdb/],
  ['a missing argument', { 'a.rdb': fileOf([]) }, '', /missing required argument/],
  [
    'a record that cannot be compared',
    { 'a.rdb': fileOf(EVERY_RECORD), 'b.rdb': fileOf(EVERY_RECORD) },
    '',
    /the rest could not be compared/,
  ],
])('%s is trouble', async (_, files, flags, message) => {
  expect(await diff(files, flags)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) })
})
