import { expect, onTestFinished, test, vi } from 'vitest'
import { createTestStore } from '../../../engine/testing/test-store'
import { EmbeddedSource } from '../../sources/embedded-source'
import { dispatch } from '../dispatch'
import { Sources } from '../sources'
import { bytes, text } from '../testing/test-window'
import { WindowSession } from '../window-session'
import { historyHandlers } from '.'
import { HistoryKeeper } from './keeper'

const range = { start: 0, count: 100 }

function createDesk() {
  const store = createTestStore()
  const keeper = new HistoryKeeper(store.engine)
  const handlers = historyHandlers(keeper, new Sources(new EmbeddedSource(store.engine)))
  const window = new WindowSession(() => undefined)
  keeper.attach(window)
  onTestFinished(() => window.close())

  async function ask(name: string, input: unknown) {
    const result = await dispatch(handlers, `history.${name}`, input, window)
    if (!result.ok) throw Object.assign(new Error(result.error.message), result.error)
    return result.value
  }
  const page = (filter = {}, more = {}) =>
    ask('rows', {
      filter: { key: null, pattern: bytes(''), origin: null, client: '', command: '', ...filter },
      range,
      end: null,
      anchor: null,
      ...more,
    })
  const rows = async (filter = {}) => (await page(filter)).rows
  return {
    ...store,
    keeper,
    window,
    ask,
    page,
    rows,
    /** Runs commands, and returns the ID of the last change. */
    run(...commands: string[]) {
      for (const command of commands) store.call(command)
      return keeper.history.ring.nextId - 1
    },
    commands: async (filter = {}) => (await rows(filter)).map(({ command }) => command),
    restore: (id: number, what: string | number = 'change', overwrite = false) =>
      ask('restore', { id, what, overwrite }),
    elements: async (id: number) =>
      (await ask('elements', { id, range, longest: 100 })).rows.map(({ part, name, before, after }) => [
        part,
        ...[name, before, after].map((side) => side && text(side.head)),
      ]),
  }
}

test('filters by key, pattern, client and command', async () => {
  const { run, connect, commands } = createDesk()
  const app = await connect()
  await app.pipeline([
    ['CLIENT', 'SETNAME', 'Billing'],
    ['HSET', 'user:1', 'f', 1],
    ['EVAL', "redis.call('INCR', 'n')", 0],
  ])
  run('RENAME user:1 user:2', 'SELECT 1', 'SET user:1 x', 'FLUSHDB', 'SWAPDB 0 2')
  expect(await commands()).toEqual(['swapdb', 'flushdb', 'set', 'rename', 'incr', 'hset'])
  expect(await commands({ key: { db: 0, name: bytes('user:1') } })).toEqual(['swapdb', 'rename', 'hset'])
  expect(await commands({ key: { db: 1, name: bytes('user:1') } })).toEqual(['flushdb', 'set'])
  expect(await commands({ pattern: bytes('SER:2') })).toEqual(['swapdb', 'rename'])
  expect(await commands({ pattern: bytes('?') })).toEqual(['swapdb', 'incr'])
  expect(await commands({ client: 'bill' })).toEqual(['incr', 'hset'])
  expect(await commands({ command: 'EVAL' })).toEqual(['incr'])
  expect(await commands({ command: 's', origin: 'window' })).toEqual(['swapdb', 'set'])
})

test('a page follows its anchor as changes come in, and can end where it did', async () => {
  const { run, page } = createDesk()
  run(...Array(10).fill('INCR n'))
  const scrolled = { range: { start: 3, count: 2 }, anchor: { id: 5, index: 4 } }
  run('INCR n', 'INCR n')
  expect(await page({}, scrolled)).toMatchObject({ total: 12, start: 5, rows: [{ id: 6 }, { id: 5 }] })
  expect(await page({}, { ...scrolled, end: 10 })).toMatchObject({ total: 10, start: 3 })
})

test('shows each element before and after', async () => {
  const { run, elements } = createDesk()
  expect(await elements(run('HSET h a 1', 'HSETEX h EX 60 FIELDS 2 a 2 b 3'))).toEqual([
    ['field', 'a', '1', '2'],
    ['field expiry', 'a', 'never', '2030-01-01T00:01:00.000Z'],
    ['field', 'b', null, '3'],
    ['field expiry', 'b', null, '2030-01-01T00:01:00.000Z'],
  ])
  expect(await elements(run('ZADD z 1.5 m', 'SET z text'))).toEqual([
    ['value', '', null, 'text'],
    ['member', 'm', '1.5', null],
  ])
  expect(await elements(run('SETRANGE z 1 EX'))).toEqual([['bytes', '1', 'ex', 'EX']])
  expect(await elements(run('XADD s 1-1 f v'))).toEqual([['entry', '1-1', null, 'f: v']])
  expect(await elements(run('XGROUP CREATE s g 0', 'XREADGROUP GROUP g ann STREAMS s >'))).toEqual([
    ['consumer', 'g ann', null, ''],
    ['group', 'g', 'delivered up to 0-0', 'delivered up to 1-1'],
    ['pending', 'g 1-1', null, 'held by ann, delivery 1'],
  ])
})

test('restoring a field leaves the other fields and the expiry, and asks if it has changed again', async () => {
  const { run, call, restore } = createDesk()
  const id = run('HSET h a 1 b 1', 'HSET h a 2 b 2')
  run('HSET h b 3 c 3', 'EXPIRE h 60')
  await restore(id, 0)
  await expect(restore(id, 1)).rejects.toMatchObject({ code: 'conflict' })
  expect(call('HMGET h a b c')).toEqual(['1', '3', '3'])
  await restore(id, 1, true)
  expect([call('HMGET h a b c'), call('TTL h')]).toEqual([['1', '1', '3'], 60])
})

test('taking back what created a key, or pushed to a list, loses nothing that came later', async () => {
  const { run, call, restore } = createDesk()
  const created = run('SADD s a')
  const pushed = run('SADD s b', 'RPUSH q x', 'RPUSH q y')
  run('RPUSH q z', 'LPOP q')
  await restore(created)
  await expect(restore(pushed)).rejects.toMatchObject({ code: 'conflict' })
  await restore(pushed, 'change', true)
  expect([call('SMEMBERS s'), call('LRANGE q 0 -1')]).toEqual([['b'], ['z']])
})

test('a deleted key comes back with its expiry, and an expired one without', async () => {
  const { run, call, restore, clock, ask } = createDesk()
  const deleted = run('RPUSH q a b', 'EXPIRE q 60', 'SET lock me PX 50', 'DEL q')
  clock.advance(1000)
  const fate = await ask('fate', { db: 0, key: bytes('lock') })
  expect(fate).toMatchObject({ command: 'expired', origin: { kind: 'store' } })
  await restore(deleted)
  await restore(fate.id)
  expect([call('LRANGE q 0 -1'), call('TTL q'), call('GET lock'), call('TTL lock')]).toEqual([
    ['a', 'b'],
    59,
    'me',
    -1,
  ])
})

test('a rename, a move and a flush can be taken back', async () => {
  const { run, call, restore, ask } = createDesk()
  await restore(run('MSET a 1 b 2', 'RENAME a b'))
  const moved = run('MOVE a 3')
  expect(await ask('fate', { db: 0, key: bytes('a') })).toMatchObject({ id: moved, db: 3, from: { db: 0 } })
  await restore(moved)
  await restore(run('FLUSHALL'))
  expect(call('MGET a b')).toEqual(['1', '2'])
})

test('a whole key is rebuilt from later changes, unless some were missed', async () => {
  const { run, call, restore, ask } = createDesk()
  const id = run('RPUSH q a b c', 'EXPIRE q 60', 'LSET q 0 A')
  run('LINSERT q BEFORE c x', 'PERSIST q', 'LPOP q')
  await expect(restore(id, 'key')).rejects.toThrow('3 later changes')
  await restore(id, 'key', true)
  expect([call('LRANGE q 0 -1'), call('TTL q')]).toEqual([['a', 'b', 'c'], 60])

  const pushed = run('RPUSH q d')
  await ask('pause', { paused: true })
  run('RPUSH q unseen')
  await expect(restore(pushed, 'key', true)).rejects.toThrow('not all changes')
  await ask('pause', { paused: false })
  run('SET q other')
  await expect(restore(pushed, 'key', true)).rejects.toThrow('not all changes')
  await restore(id, 'key', true)
  expect(call('LRANGE q 0 -1')).toEqual(['a', 'b', 'c'])
})

test('says what was too large to keep, and what was dropped', async () => {
  const { run, call, rows, restore, ask } = createDesk()
  await ask('setBudget', { megabytes: 1 })
  const first = run('SETRANGE big 100000 x', 'DEL big')
  expect((await rows())[0]).toMatchObject({ isRestorable: false, before: { length: 100_001 } })
  await expect(restore(first)).rejects.toThrow('too large to keep')
  for (let nth = 0; nth < 100; nth++) call(['SET', 'k', 'x'.repeat(10_000)])
  const { dropped, usedBytes, end } = await ask('watch', {})
  expect([dropped > 0, usedBytes <= 2 ** 20, (await rows()).length]).toEqual([true, true, end - dropped])
  await expect(restore(first)).rejects.toMatchObject({ code: 'gone' })
})

test('a return to a checkpoint explains a key that it took away', async () => {
  const { connect, ask } = createDesk()
  const app = await connect()
  await app.call(['CLIENT', 'SETNAME', 'suite'])
  await app.call(['KEYGLASS', 'CHECKPOINT', 'SAVE', 'clean'])
  await app.call(['SET', 'k', 1])
  await app.call(['KEYGLASS', 'CHECKPOINT', 'RESTORE', 'clean'])
  expect(await ask('fate', { db: 0, key: bytes('k') })).toMatchObject({
    kind: 'replace',
    checkpoint: 'clean',
    origin: { name: 'suite' },
  })
})

test('it goes on through a reload, and stops once no window has come back', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { window, run } = createDesk()
  window.close()
  expect(run('SET a 1')).toBe(0)
  vi.runOnlyPendingTimers()
  expect(run('SET a 2')).toBe(0)
})
