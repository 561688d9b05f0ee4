import { existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { keyglass, temporaryFolder } from './support'

const COMMANDS = `
SET user:1 Ada
RPUSH user:2 ${'x'.repeat(5000)}
HSET cart:1 tea 2
HEXPIRE cart:1 3600 FIELDS 1 tea
SET old v
EXPIRE old 3600
SELECT 1
SET user:3 Grace
`

function setUp() {
  const folder = temporaryFolder()
  const path = (name: string) => join(folder, name)
  writeFileSync(path('in.txt'), COMMANDS, { mode: 0o600 })
  /** `@` stands for the folder. */
  async function run(line: string) {
    const process = keyglass(line.replaceAll('@', `${folder}/`))
    const code = await process.exited
    return { code, stdout: process.stdout, stderr: process.stderr }
  }
  return { path, run }
}

test('convert takes the formats from the extensions, and info describes the result', async () => {
  const { path, run } = setUp()
  expect((await run('convert @in.txt @out.rdb --for valkey-9')).stdout).toMatch(
    /Wrote 5 keys .* for Valkey 9/,
  )
  expect(readFileSync(path('out.rdb'), 'latin1')).toMatch(/^VALKEY080/)
  expect(statSync(path('out.rdb')).mode).toBe(statSync(path('in.txt')).mode)
  expect(JSON.parse((await run('info @out.rdb --json')).stdout)).toMatchObject({
    format: 'Valkey 80',
    keys: 5,
    expiring: 1,
    expired: 0,
    types: { string: { keys: 3 }, list: { keys: 1 }, hash: { keys: 1 } },
    largestKeys: { 0: { key: 'user:2', type: 'list' } },
    largestPrefixes: [
      { prefix: 'user:', keys: 3 },
      { prefix: 'cart:', keys: 1 },
    ],
  })
  expect((await run('info @out.rdb')).stdout).toMatch(/Largest keys\n.* list .* KB {2}"user:2"/)
})

test('--match and --db choose the keys', async () => {
  const { path, run } = setUp()
  expect((await run('convert @in.txt @out.jsonl --match user:* --db 1')).stdout).toContain('1 key of 5')
  expect(readFileSync(path('out.jsonl'), 'utf8')).toContain('"user:3"')
})

test('keys that the server cannot hold are named, and nothing is written unless that is allowed', async () => {
  const { path, run } = setUp()
  const named = expect.stringContaining('"cart:1"')
  expect(await run('convert @in.txt @out.resp --for redis-7.0')).toMatchObject({ code: 3, stderr: named })
  expect(existsSync(path('out.resp'))).toBe(false)
  expect(await run('convert @in.txt @out.resp --for redis-7.0 --allow-loss')).toMatchObject({
    code: 0,
    stderr: named,
  })
  expect(readFileSync(path('out.resp'), 'utf8')).not.toContain('HPEXPIREAT')
})

test.each([
  ['convert @in.txt @link.txt', 'is the file that is being read'],
  ['convert @in.txt @out.csv', 'does not tell the format'],
  ['info @none.rdb', 'no such file or directory'],
])('%s fails with its cause', async (line, cause) => {
  const { path, run } = setUp()
  symlinkSync(path('in.txt'), path('link.txt'))
  expect(await run(line)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) })
  expect(readFileSync(path('in.txt'), 'utf8')).toBe(COMMANDS)
})
