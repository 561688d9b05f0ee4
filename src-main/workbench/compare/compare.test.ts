import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../../e2e/cli/support'
import { createTestStore, START_TIME } from '../../../engine/testing/test-store'
import { EmbeddedSource } from '../../sources/embedded-source'
import { FileTokens } from '../file-tokens'
import { Jobs } from '../jobs'
import { createTestWindow, text } from '../testing/test-window'
import { compareHandlers } from '.'

const job = 'job'
const all = { shown: null }
const numbered = (count) => Array.from({ length: count }, (_, n) => `n${n}`)

/** `old` writes to the source named so, and `call` to the local store. */
function setUp() {
  const [files, jobs] = [new FileTokens(), new Jobs()]
  const window = createTestWindow((sources, engine) => compareHandlers(engine, sources, files, jobs))
  const old = createTestStore()
  window.sources.add('old', new EmbeddedSource(old.engine))
  const { ask } = window
  return {
    ...window,
    old: old.call,
    cancel: () => jobs.cancel(job, window.window),
    compare: () => ask('compare.run', { job, before: 'old', after: 'local' }),
    plan: (chosen, revive = false) => ask('compare.planCopy', { job, from: 'old', chosen, revive }),
    copy: () => ask('compare.copy', { job }),
    async exported(method, request) {
      const path = join(temporaryFolder(), 'out.csv')
      await ask(method, { ...request, job, file: files.grant(path) })
      return readFileSync(path, 'utf8').trim().split('\r\n')
    },
  }
}

test('keys are counted, paged by change and exported', async () => {
  const { old, call, compare, ask, exported } = setUp()
  old('MSET same 1 =changed 1 removed 1')
  call('MSET same 1 =changed 2 a 1 b 1 c 1')
  expect((await compare()).counts).toEqual({ same: 1, changed: 1, added: 3, removed: 1 })
  const page = await ask('compare.keys', { shown: 'added', range: { start: 1, count: 9 } })
  expect([page.total, ...page.rows.map(({ index, name }) => `${index} ${text(name.head)}`)]).toEqual([
    3,
    '2 b',
    '3 c',
  ])
  expect(await exported('compare.exportKeys', { shown: 'changed' })).toEqual([
    'change,db,key,differs_in',
    "changed,0,'=changed,contents",
  ])
  await ask('compare.close', {})
  await expect(ask('compare.keys', { ...all, range: { start: 0, count: 1 } })).rejects.toMatchObject({
    code: 'gone',
  })
})

test("every one of a key's differences can be reached, and is exported whole", async () => {
  const { old, call, compare, ask, exported } = setUp()
  const long = 'x'.repeat(1000)
  old(['HSET', 'hash', 'f10', 1, 'f2', `${long}a`])
  call(['HSET', 'hash', 'f2', `${long}b`])
  call(['RPUSH', 'list', ...numbered(25_000)])
  await compare()
  const lastOf = async (start) => {
    const { total, rows } = await ask('compare.details', { job, index: 1, range: { start, count: 100 } })
    return [total, rows.length, text(rows.at(-1).after.head)]
  }
  expect(await lastOf(0)).toEqual([25_001, 100, 'n98'])
  expect(await lastOf(9950)).toEqual([25_001, 100, 'n10048'])
  expect(await lastOf(24_950)).toEqual([25_001, 51, 'n24999'])
  expect((await exported('compare.exportDetails', { index: 0 })).slice(1)).toEqual([
    `changed,field,f2,${long}a,${long}b`,
    'removed,field,f10,1,',
  ])
})

test('a copy says what it will overwrite, then makes those keys the same and deletes nothing', async () => {
  const { old, call, compare, plan, copy } = setUp()
  for (const command of [
    'HSET h a 1',
    'HEXPIRE h 60 FIELDS 1 a',
    'EXPIRE h 90',
    'XADD s 1-0 f v',
    'XGROUP CREATE s g 0',
    'MOVE s 3',
  ])
    old(command)
  call('MSET h mine own 1')
  await compare()
  const { examples, ...counts } = await plan(all)
  expect([counts, text(examples[0].name.head)]).toEqual([
    { keys: 2, overwritten: 1, absent: 1, expired: 0 },
    'h',
  ])
  expect(call('GET h')).toBe('mine')
  expect(await copy()).toEqual({ copied: 2, skipped: 0, stopped: null })
  await expect(copy()).rejects.toMatchObject({ code: 'gone' })
  expect((await compare()).counts).toEqual({ same: 2, changed: 0, added: 1, removed: 0 })
})

test('only the chosen keys are copied, and none over a key that has appeared since the plan', async () => {
  const { old, call, compare, plan, copy } = setUp()
  old('MSET a old b old c old')
  await compare()
  await plan([0, 2])
  call('SET a new')
  expect(await copy()).toEqual({ copied: 1, skipped: 1, stopped: null })
  expect(call('MGET a b c')).toEqual(['new', null, 'old'])
})

test('a key whose time has passed replaces nothing, unless it is revived', async () => {
  const { old, call, clock, compare, plan, copy } = setUp()
  for (const command of ['SET k old PX 10', 'HSET h f old', 'HPEXPIRE h 10 FIELDS 1 f', 'SET soon old PX 30'])
    old(command)
  call('MSET k new h new soon new')
  clock.advance(20)
  await compare()
  expect(await plan(all)).toMatchObject({ keys: 1, expired: 2 })
  clock.advance(20)
  expect(await copy()).toMatchObject({ copied: 0, skipped: 1 })
  expect(call('MGET k h soon')).toEqual(['new', 'new', 'new'])
  expect(await plan(all, true)).toMatchObject({ keys: 3, overwritten: 3, expired: 3 })
  await copy()
  expect([call('GET k'), call('PTTL k'), call('HGET h f')]).toEqual(['old', -1, 'old'])
  expect(old('HPEXPIRETIME h FIELDS 1 f')).toEqual([START_TIME + 10])
})

test('a snapshot is compared and copied by real times while the local clock is moved', async () => {
  const { old, call, engine, clock, compare, plan, copy } = setUp()
  for (const command of ['SET k v PX 60000', 'HSET h f v', 'HPEXPIRE h 60000 FIELDS 1 f']) old(command)
  await engine.clock.advance(3_600_000)
  await engine.clock.freeze()
  await compare()
  expect(await plan(all)).toMatchObject({ keys: 2, expired: 0 })
  await copy()
  expect([call('PTTL k'), call('HPTTL h FIELDS 1 f')]).toEqual([60_000, [60_000]])
  clock.advance(5000)
  expect((await compare()).counts).toMatchObject({ same: 2, changed: 0 })
  call(['PEXPIRE', 'k', 60_001])
  expect((await compare()).counts).toMatchObject({ same: 1, changed: 1 })
})

test('a copy that is cancelled, or refused by the store, says how far it got', async () => {
  const { old, call, engine, compare, plan, copy, cancel } = setUp()
  old('MSET a 1 b 1 c 1')
  await compare()
  await plan(all)
  const stopListening = engine.onWrite({ keyChanged: () => queueMicrotask(cancel) })
  expect(await copy()).toEqual({ copied: 1, skipped: 0, stopped: 'The rest were cancelled.' })
  stopListening()
  call('CONFIG SET maxmemory 1')
  await plan(all)
  expect(await copy()).toMatchObject({ copied: 0, stopped: expect.stringContaining('OOM') })
})
