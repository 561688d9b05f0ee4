import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { temporaryFolder } from '../../../engine/testing/temporary-folder'
import { EmbeddedSource } from '../../sources/embedded-source'
import { createBench, item, whole } from '../editors/testing/bench'

const string = { kind: 'string' } as const
const field = { kind: 'fieldValue', field: item('f') } as const

function benchWithFile(content?: string) {
  const bench = createBench()
  const folder = temporaryFolder()
  const path = join(folder, 'value.bin')
  if (content !== undefined) writeFileSync(path, content, 'latin1')
  return { ...bench, folder, path, request: { job: 'job', file: bench.files.grant(path), overwrite: false } }
}

test.each(['', '\xfe\r\n', '0123456789'.repeat(300_000)])(
  'value %# is exported as it is stored',
  async (value) => {
    const { app, ask, path, request } = benchWithFile()
    app(['HSET', 'k', 'f', value])
    expect(await ask('values.saveFile', { ...request, place: field })).toBe(value.length)
    expect(readFileSync(path, 'latin1') === value).toBe(true)
  },
)

test('a long string that an app changes halfway leaves no file', async () => {
  const { app, outcome, path, request } = benchWithFile()
  app('SETRANGE k 3000000 x')
  const { run } = EmbeddedSource.prototype
  const spy = vi.spyOn(EmbeddedSource.prototype, 'run').mockImplementation(function (db, command) {
    if (command[0] === 'GETRANGE' && command[2] !== 0) app('SETRANGE k 0 y')
    return run.call(this, db, command)
  })
  onTestFinished(() => spy.mockRestore())
  expect(await outcome('values.saveFile', { ...request, place: string })).toBe('conflict')
  expect(existsSync(path)).toBe(false)
})

test("an import keeps a field's expiry, and replaces only what the user saw", async () => {
  const { app, outcome, request } = benchWithFile('new\xff')
  app('HSET k f old')
  app('HPEXPIRE k 5000 FIELDS 1 f')
  expect(await outcome('values.loadFile', { ...request, place: field, seen: whole('odd') })).toBe('conflict')
  expect(await outcome('values.loadFile', { ...request, place: field, seen: whole('old') })).toBe('ok')
  expect([app('HGET k f'), app('HPTTL k FIELDS 1 f')]).toEqual(['new\xff', [5000]])
})

test('a folder, a missing file and one of over 512 MB are refused', async () => {
  const { files, folder, outcome, path } = benchWithFile('')
  truncateSync(path, (512 << 20) + 1)
  for (const refused of [folder, `${path}.gone`, path]) {
    expect(await outcome('values.measureFile', { file: files.grant(refused) })).toBe('file')
  }
})
