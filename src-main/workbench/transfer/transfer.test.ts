import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../../../e2e/cli/support'
import { createTestStore } from '../../../engine/testing/test-store'
import { EmbeddedSource } from '../../sources/embedded-source'
import { dispatch } from '../dispatch'
import { FileTokens } from '../file-tokens'
import { Jobs } from '../jobs'
import { Sources } from '../sources'
import { WindowSession } from '../window-session'
import { transferHandlers } from '.'

const choices = { mode: 'merge', collisions: 'overwrite', pattern: null, database: null, revive: false }
const local = { source: 'local' }

function setUp(...commands) {
  const store = createTestStore()
  for (const command of commands) store.call(command)
  const files = new FileTokens()
  const handlers = transferHandlers(
    store.engine,
    new Sources(new EmbeddedSource(store.engine)),
    files,
    new Jobs(),
  )
  const listeners = []
  const window = new WindowSession((_, payload) => listeners.forEach((listener) => listener(payload)))
  onTestFinished(() => window.close())
  const folder = temporaryFolder()
  const ask = (name, input) => dispatch(handlers, name, { job: 'j', ...input }, window)
  const file = (name) => files.grant(join(folder, name))
  const write = (name, input = {}) =>
    ask('export.write', { file: file(name), scope: local, format: 'rdb', accepted: [], ...input })
  const read = (name) => ask('import.read', { file: file(name) })
  return { ...store, folder, window, listeners, ask, write, read }
}

test.each([
  ['rdb', 'a.rdb'],
  ['jsonl', 'a.jsonl'],
  ['commands', 'a.resp'],
])('an export as %s is imported again, and its expired keys can be revived', async (format, name) => {
  const { ask, write, read, call, clock, folder } = setUp('SET a 1', 'RPUSH l x', 'SET brief 1 EX 5')
  expect((await write(name, { format })).value).toMatchObject({
    keys: 3,
    bytes: statSync(join(folder, name)).size,
  })
  clock.advance(10_000)
  call('DEL l')
  expect((await read(name)).value.keyCounts[0]).toBe(3)
  expect((await ask('import.preview', { choices })).value).toMatchObject({
    byType: { string: 1, list: 1 },
    collisions: 1,
    expired: 1,
  })
  expect((await ask('import.commit', { choices: { ...choices, revive: true } })).value).toMatchObject({
    keys: 3,
  })
  expect([call('LRANGE l 0 -1'), call('TTL brief')]).toEqual([['x'], -1])
  expect(await ask('import.commit', { choices })).toMatchObject({ error: { code: 'file' } })
})

test('an append-only folder is imported', async () => {
  const { ask, read, call, folder } = setUp()
  mkdirSync(join(folder, 'log'))
  writeFileSync(join(folder, 'log/appendonly.aof.manifest'), 'file appendonly.aof.1.incr.aof seq 1 type i\n')
  writeFileSync(join(folder, 'log/appendonly.aof.1.incr.aof'), '*2\r\n$4\r\nINCR\r\n$1\r\nn\r\n'.repeat(2))
  await read('log')
  await ask('import.commit', { choices })
  expect(call('GET n')).toBe('2')
})

const filterOf = (text, rest) => ({ text: Buffer.from(text), glob: false, type: null, ...rest })
const mark = (kind, path, selected = true) => ({ kind, path: Buffer.from(path), selected })

test.each([
  ['a database', { db: 1 }, []],
  ['text, which is no pattern', { db: 0, filter: filterOf('[1]') }, ['c[1]:x']],
  ['a pattern', { db: 0, filter: filterOf('c[1]*', { glob: true }) }, ['c1:x']],
  ['a type', { db: 0, filter: filterOf('', { type: 'set' }) }, ['u:blue']],
  ['a folder, whose name is no pattern', { db: 0, selection: [mark('folder', 'c[1]:')] }, ['c[1]:x']],
  [
    'a folder under a filter',
    { db: 0, filter: filterOf('red'), selection: [mark('folder', 'u:')] },
    ['u:red'],
  ],
  [
    'a selection',
    { db: 0, selection: [mark('folder', 'u:'), mark('key', 'u:red', false), mark('key', 'u')] },
    ['u', 'u:blue'],
  ],
])('an export of %s holds just those keys', async (_, narrowing, keys) => {
  const { ask, write, read, call } = setUp(
    'MSET c[1]:x 1 c1:x 1 u 1 u:red 1',
    'SADD u:blue x',
    'COPY u u DB 1',
  )
  const scope = { ...local, ...narrowing }
  const count = keys.length + narrowing.db
  expect((await ask('export.preview', { scope, format: 'rdb' })).value).toMatchObject({
    keys: count,
    expired: 0,
    misfits: [],
  })
  // A key that comes after the count is left out.
  call('MSET c[1]:late 1 u:red:late 1')
  await write('a.rdb', { scope })
  await read('a.rdb')
  expect((await ask('import.commit', { choices: { ...choices, mode: 'replace' } })).value.keys).toBe(count)
  expect(call('KEYS *').sort()).toEqual(keys)
})

test('a loss that came up after the preview is refused by name', async () => {
  const { write, folder } = setUp('HSETEX h EX 9 FIELDS 1 f v')
  expect((await write('a.rdb', { target: 'redis-7.0', accepted: ['producers'] })).error).toEqual({
    code: 'refused',
    message: expect.stringMatching(
      /^Nothing was written\. Redis 7\.0 has no expiry for hash fields.*: "h"\.$/,
    ),
  })
  expect(readdirSync(folder)).toEqual([])
})

test('keys that need a module are named, and can be left out', async () => {
  const { ask, write, read, folder } = setUp('SET plain 1')
  const moduleValue = Buffer.from('0701' + '6d' + '81' + '0102030405060800' + '00', 'hex')
  writeFileSync(
    join(folder, 'in.rdb'),
    Buffer.concat([Buffer.from('REDIS0009'), moduleValue, Buffer.of(255), Buffer.alloc(8)]),
  )
  await read('in.rdb')
  expect((await ask('import.commit', { choices })).value.byType).toEqual({ module: 1 })
  const request = { scope: local, format: 'rdb', target: 'valkey-9' }
  expect((await ask('export.preview', request)).value).toMatchObject({
    keys: 2,
    misfits: [{ kind: 'modules', count: 1 }],
  })
  expect((await ask('export.preview', { ...request, omitsModules: true })).value).toEqual({
    expired: 0,
    keys: 1,
    misfits: [],
  })
  expect((await write('a.rdb', { ...request, omitsModules: true })).value).toMatchObject({
    keys: 1,
    misfits: [],
  })
})

test.skipIf(process.platform === 'win32')('an export over a private file is private too', async () => {
  const { write, folder } = setUp()
  const path = join(folder, 'a.rdb')
  writeFileSync(path, '', { mode: 0o600 })
  await write('a.rdb')
  expect([statSync(path).mode, readFileSync(path, 'latin1').slice(0, 5)]).toEqual([0o100600, 'REDIS'])
})

test.each([
  ['read', 'missing.rdb', 'Cannot read missing.rdb: no such file or directory.'],
  ['read', 'empty.rdb', 'empty.rdb is not an RDB snapshot: it is empty.'],
  ['write', 'missing/a.rdb', 'Cannot write a.rdb: no such file or directory.'],
  ['write', 'a.jsonl', 'Give the file a name that ends in .rdb.'],
])('a %s of %s fails with the cause', async (action, name, message) => {
  const bench = setUp()
  writeFileSync(join(bench.folder, 'empty.rdb'), '')
  expect(await bench[action](name)).toMatchObject({ ok: false, error: { message } })
})

test('a job reports its progress, and changes nothing if it is cancelled or its window closes', async () => {
  const pairs = Array.from({ length: 50_000 }, (_, i) => [`k${i}`, i]).flat()
  const { ask, write, read, call, folder, window, listeners, engine } = setUp(['MSET', ...pairs])
  await write('a.rdb')
  call('SET extra 1')
  const { memoryBytes } = engine.status()
  await read('a.rdb')
  const progress = []
  listeners[0] = (payload) => (progress.push(payload), queueMicrotask(() => ask('jobs.cancel', {})))
  const cancelled = { ok: false, error: { code: 'cancelled' } }
  // A whole file goes in at once; a pattern has to be tried on each key.
  const chosen = { ...choices, mode: 'replace', pattern: Buffer.from('k*') }
  expect(await ask('import.commit', { choices: chosen })).toMatchObject(cancelled)
  expect(progress).toEqual([{ job: 'j', fraction: expect.any(Number), keys: expect.any(Number) }])
  expect(await read('a.rdb')).toMatchObject(cancelled)
  listeners[0] = () => window.close()
  expect(await write('b.rdb')).toMatchObject(cancelled)
  expect([call('DBSIZE'), readdirSync(folder), engine.status().memoryBytes]).toEqual([
    50_001,
    ['a.rdb'],
    memoryBytes,
  ])
})
