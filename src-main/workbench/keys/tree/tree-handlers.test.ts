import { expect, test, vi } from 'vitest'
import { RdbType } from '../../../../engine/persistence/format'
import { payloadOf } from '../../../../engine/persistence/testing/files'
import { bytes, createTestWindow, text } from '../../testing/test-window'
import { noFilter } from '../key-filter'
import { useIndex } from './shared-indexes'

function createTree() {
  const window = createTestWindow()
  const queryOf = (filter = {}) => ({
    source: 'local',
    db: 0,
    filter: { text: bytes(''), glob: false, type: null, ...filter },
  })
  async function page({ open = [], start = 0, count = 50, anchor = null, filter = {} } = {}) {
    const input = { ...queryOf(filter), openFolders: open.map(bytes), range: { start, count }, anchor }
    for (;;) {
      const page = await window.ask('tree.rows', input)
      if (page.state === 'exact')
        return { ...page, rows: page.rows.map((row) => ({ ...row, path: text(row.path) })) }
    }
  }
  return { ...window, queryOf, page }
}

test("a key's row has its type, time to live and size", async () => {
  const { call, page } = createTree()
  call('RPUSH jobs:mail a b')
  call('PEXPIRE jobs:mail 1500')
  expect((await page({ open: ['jobs:'] })).rows).toMatchObject([
    { kind: 'folder', path: 'jobs:', keys: 1, open: true },
    { kind: 'key', path: 'jobs:mail', type: 'list', ttl: 1500, memoryBytes: call('MEMORY USAGE jobs:mail') },
  ])
})

test('a write to a shown key is told, and changes the version of that row alone', async () => {
  const { call, page, events } = createTree()
  call('MSET a 1 b 1')
  await page()
  await vi.waitFor(() => expect(events.splice(0)).toEqual([['tree.changed', null]]), { timeout: 10_000 })
  call('INCR b')
  await vi.waitFor(() => expect(events).toEqual([['tree.changed', null]]), { timeout: 10_000 })
  expect((await page()).rows.map(({ version }) => version)).toEqual([0, 1])
})

test('a page follows its anchor when keys arrive above it', async () => {
  const { call, page } = createTree()
  for (let n = 100; n < 200; n++) call(['SET', `m${n}`, 1])
  await page()
  for (let n = 0; n < 300; n++) call(['SET', `a${n}`, 1])
  const moved = await page({ start: 20, count: 10, anchor: { kind: 'key', path: bytes('m125'), index: 25 } })
  expect([moved.start, moved.rows[5].path]).toEqual([320, 'm125'])
})

test('revealing a key names the folders above it and its row', async () => {
  const { call, ask, page, queryOf } = createTree()
  call('MSET a:1 1 b::x 1 b::y 1')
  await page()
  const reveal = (name) =>
    ask('tree.reveal', { ...queryOf(), openFolders: [], place: { kind: 'key', path: bytes(name) } })
  expect(await reveal('b::y')).toEqual({ folders: [bytes('b:'), bytes('b::')], index: 4 })
  expect(await reveal('b::z')).toBeNull()
})

test('a filter on an opaque type tells it from the others, also as keys are renamed', async () => {
  const { ask, call, page } = createTree()
  const moduleIds = {
    doc: '45e25238df912c03',
    bloom: '3016e5a289bef804',
    series: '4d20c1f936'.padEnd(16, '0'),
  }
  for (const [name, id] of Object.entries(moduleIds)) {
    const value = [RdbType.moduleValue, 0x81, Buffer.from(id, 'hex'), 5, '{}', 0]
    call(['RESTORE', name, 0, payloadOf(value, 9)])
  }
  call('SET plain 1')
  const names = async (type) => (await page({ filter: { type } })).rows.map(({ path }) => path)
  expect(await ask('database.opaqueTypes', { source: 'local', db: 0 })).toEqual(['json', 'module'])
  expect([await names('json'), await names('module')]).toEqual([['doc'], ['bloom', 'series']])
  call('RENAME doc bloom')
  call('RENAME series later')
  await expect.poll(() => names('module')).toEqual(['later'])
})

test('windows on the same keys share an index, which stays until the last has gone', async () => {
  const { source, call } = createTestWindow()
  const told = []
  const use = (name, separator) =>
    useIndex(source, 0, noFilter, { separator: bytes(separator) }, () => told.push(name))
  const [first, second, other] = [use('first', ':'), use('second', ':'), use('other', '/')]
  expect([second.index === first.index, other.index === first.index]).toEqual([true, false])
  first.dispose()
  other.dispose()
  await second.index.finishCounting()
  call('SET a:1 1')
  await expect.poll(() => second.index.keyCount).toBe(1)
  expect([...new Set(told)]).toEqual(['second'])
  second.dispose()
})

test('nothing listens to the store once the window has gone', async () => {
  const { source, window, page, ask } = createTree()
  const listeners = new Set()
  vi.spyOn(source.changes, 'subscribe').mockImplementation((listener) => {
    listeners.add(listener)
    return () => listeners.delete(listener)
  })
  await page()
  await page({ filter: { type: 'list' } })
  await ask('key.watch', { source: 'local', db: 0, key: bytes('a') })
  expect(listeners.size).toBeGreaterThan(0)
  window.close()
  await expect(page()).rejects.toMatchObject({ code: 'cancelled' })
  expect(listeners.size).toBe(0)
})
