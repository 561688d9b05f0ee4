import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../e2e/cli/support'
import { createTestStore } from '../../engine/testing/test-store'
import { dispatch } from './dispatch'
import { FileTokens } from './file-tokens'
import { Jobs } from './jobs'
import { snapshotHandlers } from './snapshot-handlers'
import { WindowSession } from './window-session'

function setUp(keyCount = 2) {
  const store = createTestStore()
  for (let i = 0; i < keyCount; i++) store.call(['SET', `k${i}`, i])
  const files = new FileTokens()
  const handlers = snapshotHandlers(store.engine, files, new Jobs())
  const listeners = []
  const window = new WindowSession((_, payload) => listeners.forEach((listener) => listener(payload)))
  const folder = temporaryFolder()
  const ask = (name, input) => dispatch(handlers, name, { job: 'j', ...input }, window)
  const file = (name) => files.grant(join(folder, name))
  return { ...store, folder, window, listeners, ask, file }
}

test('an exported file is imported again', async () => {
  const { ask, file, call, folder } = setUp()
  expect(await ask('snapshots.export', { file: file('a.rdb') })).toEqual({
    ok: true,
    value: {
      keys: 2,
      bytes: statSync(join(folder, 'a.rdb')).size,
      readableBy: 'Redis 5.0 and later, and Valkey',
    },
  })
  call('DEL k0')
  expect(await ask('snapshots.import', { file: file('a.rdb'), mode: 'merge' })).toEqual({
    ok: true,
    value: { keys: 2, overwritten: 1, expired: 0, notices: [] },
  })
})

test.skipIf(process.platform === 'win32')('an export over a private file is private too', async () => {
  const { ask, file, folder } = setUp()
  writeFileSync(join(folder, 'a.rdb'), '', { mode: 0o600 })
  await ask('snapshots.export', { file: file('a.rdb') })
  expect(statSync(join(folder, 'a.rdb'))).toMatchObject({
    mode: 0o100600,
    size: expect.toSatisfy((size) => size > 0),
  })
})

test.each([
  ['snapshots.import', 'missing.rdb', 'Cannot read missing.rdb: no such file or directory.'],
  ['snapshots.import', 'empty.rdb', 'empty.rdb is not an RDB snapshot: it is empty.'],
  ['snapshots.export', 'missing/a.rdb', 'Cannot write a.rdb: no such file or directory.'],
])('%s of %s fails with the cause', async (method, name, message) => {
  const { ask, file, folder } = setUp()
  writeFileSync(join(folder, 'empty.rdb'), '')
  expect(await ask(method, { file: file(name), mode: 'replace' })).toEqual({
    ok: false,
    error: { code: 'file', message },
  })
})

test('a job reports its progress, and changes nothing if it is cancelled or its window closes', async () => {
  const { ask, file, call, folder, window, listeners } = setUp(50_000)
  await ask('snapshots.export', { file: file('a.rdb') })
  call('SET extra 1')
  const progress = []
  listeners[0] = (payload) => (progress.push(payload), ask('jobs.cancel', {}))
  const cancelled = { ok: false, error: { code: 'cancelled' } }
  expect(await ask('snapshots.import', { file: file('a.rdb'), mode: 'replace' })).toMatchObject(cancelled)
  expect(progress).toEqual([{ job: 'j', fraction: expect.any(Number), keys: expect.any(Number) }])
  listeners[0] = () => window.close()
  expect(await ask('snapshots.export', { file: file('b.rdb') })).toMatchObject(cancelled)
  expect([call('DBSIZE'), readdirSync(folder)]).toEqual([50_001, ['a.rdb']])
})
