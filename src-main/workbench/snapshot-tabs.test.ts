import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { temporaryFolder } from '../../e2e/cli/support'
import { commandTable } from '../../engine/commands'
import { RdbType } from '../../engine/persistence/format'
import { EVERY_RECORD, fileOf } from '../../engine/persistence/testing/files'
import { createTestStore } from '../../engine/testing/test-store'
import { EmbeddedSource } from '../sources/embedded-source'
import { dispatch } from './dispatch'
import { editorHandlers } from './editors'
import { FileTokens } from './file-tokens'
import { Jobs } from './jobs'
import { noFilter } from './keys/key-filter'
import { keyHandlers } from './keys/key-handlers'
import { treeHandlers } from './keys/tree/tree-handlers'
import { SnapshotTabs } from './snapshot-tabs'
import { Sources } from './sources'
import { Tabs } from './tabs'
import { WindowSession } from './window-session'

const source = 'snapshot-1'
const ref = (key, db = 0) => ({ source, db, key: Buffer.from(key) })

function setUp(contents = fileOf(EVERY_RECORD)) {
  const store = createTestStore()
  const sources = new Sources(new EmbeddedSource(store.engine))
  const tabs = new Tabs(sources, () => {})
  const snapshots = new SnapshotTabs(tabs, new FileTokens())
  const handlers = {
    ...tabs.handlers,
    ...keyHandlers(sources),
    ...treeHandlers(sources),
    ...editorHandlers(sources, new Jobs(), new FileTokens()),
  }
  const window = new WindowSession(() => {})
  onTestFinished(() => {
    window.close()
    tabs.closeAll()
  })
  const path = join(temporaryFolder(), 'test.rdb')
  writeFileSync(path, contents)
  const ask = (name, input) => dispatch(handlers, name, input, window)
  return { ...store, sources, tabs, snapshots, path, ask, opening: snapshots.open(path) }
}

test('a file becomes a source of its own, and the live store stays as it was', async () => {
  const { opening, tabs, ask, engine } = setUp()
  expect(tabs.list).toEqual([
    { kind: 'snapshot', source, name: 'test.rdb', state: 'reading', fraction: 0, keys: 0 },
  ])
  await opening
  expect(tabs.list[0].contents).toMatchObject({ format: 'RDB 14', savedBy: 'Redis 8.8.0', failure: null })
  expect(tabs.list[0].contents.keyCounts.slice(0, 4)).toEqual([13, 0, 0, 10])
  expect((await ask('key.describe', ref('array', 3))).value).toMatchObject({ type: 'array', length: null })
  expect((await ask('opaque.read', { ...ref('json', 3), number: 0 })).value.json.text).toBe('{}')
  expect(engine.status()).toMatchObject({ memoryBytes: 0, changes: 0 })
})

test('every command that can change something is refused, and so are the edits of the window', async () => {
  const { opening, sources, ask } = setUp()
  await opening
  const snapshot = sources.get(source)
  const changesBefore = snapshot.keyspace.gate.changeCount
  const writes = commandTable.withSubcommands.filter(({ is }) => is.write).map(({ name }) => name.split('|'))
  const named = [
    'PFADD h x',
    'BITOP NOT d text',
    'HEXPIRE hash 1 FIELDS 1 f',
    'GETEX text PERSIST',
    'XACK s g 5-0',
  ]
  const others = ['CONFIG SET maxmemory 1', 'DEBUG RELOAD', 'FCALL f 0', 'EVAL redis.call("DEL","text") 0']
  for (const command of [...writes, ...[...named, ...others].map((line) => line.split(' '))]) {
    await expect(snapshot.run(0, command)).rejects.toThrow(/^READONLY/)
    await expect(snapshot.runAll(0, [['MULTI'], command, ['EXEC']])).rejects.toThrow(/^READONLY/)
  }
  await expect(snapshot.run(0, ['EVAL_RO', 'redis.call("DEL","text")', 0])).rejects.toThrow(
    'read-only scripts',
  )
  const refused = { error: { code: 'refused', message: expect.stringMatching(/^READONLY/) } }
  expect(await ask('key.delete', ref('text'))).toMatchObject(refused)
  expect(await ask('set.add', { ...ref('set'), member: Buffer.from('new') })).toMatchObject(refused)
  expect([await snapshot.run(0, ['PFCOUNT', 'none']), snapshot.keyspace.gate.changeCount]).toEqual([
    0,
    changesBefore,
  ])
})

test('closing a tab frees its keys, even while a window has its tree and a key open', async () => {
  const { opening, sources, ask } = setUp()
  await opening
  const range = { start: 0, count: 10 }
  await ask('tree.rows', { source, db: 0, filter: noFilter, openFolders: [], range, anchor: null })
  await ask('key.watch', ref('list'))
  expect((await ask('list.page', { ...ref('list'), range })).value.total).toBe(2)
  let isFreed = false
  const registry = new FinalizationRegistry(() => (isFreed = true))
  registry.register(sources.keyspaceOf(source).space.heap, null)
  await ask('tabs.close', { source })
  await expect.poll(() => registry && isFreed, { timeout: 20_000 }).toBe(true)
  expect((await ask('key.describe', ref('list'))).error.code).toBe('unavailable')
})

test('closing a tab that is being read cancels it', async () => {
  const keys = Array.from({ length: 20_000 }, (_, i) => [RdbType.string, `key${i}`, 'v'])
  const { opening, tabs, sources, ask } = setUp(fileOf(keys))
  await ask('tabs.close', { source })
  await opening
  expect(tabs.list).toEqual([])
  expect(() => sources.get(source)).toThrow('No source named')
})

test('a file that cannot be read leaves a tab that says why', async () => {
  const { opening, tabs, snapshots, path } = setUp(Buffer.from('%PDF-1.7'))
  await Promise.all([opening, snapshots.open(`${path}.missing`)])
  expect(tabs.list.map(({ message }) => message)).toEqual([
    expect.stringContaining('it looks like a PDF document'),
    'Cannot read test.rdb.missing: no such file or directory.',
  ])
})
