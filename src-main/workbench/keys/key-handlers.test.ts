import { afterEach, expect, test, vi } from 'vitest'
import { START_TIME } from '../../../engine/testing/test-store'
import { longestGap } from '../pacing/paced'
import { bytes, createTestWindow, keyRef } from '../testing/test-window'
import { encodingHandlers } from './encoding-handlers'

afterEach(() => vi.useRealTimers())

test('changes to the watched key are told in batches, with the last event', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { call, ask, events } = createTestWindow()
  const toldAfter = (...commands) => {
    commands.forEach(call)
    vi.advanceTimersByTime(longestGap)
    return events.splice(0).map(([, { event }]) => event)
  }
  await ask('key.watch', keyRef('k'))
  expect(toldAfter('SET k 1', 'INCR k', 'DEL k')).toEqual(['del'])
  expect(toldAfter('SET other 1', 'SELECT 1', 'SET k 1', 'FLUSHDB', 'SELECT 0')).toEqual([])
  expect(toldAfter('SWAPDB 0 1')).toEqual([null])
  expect(toldAfter('FLUSHALL')).toEqual([null])
  await ask('key.watch', null)
  expect(toldAfter('SET k 1')).toEqual([])
})

test('a key is described by type, length, memory and expiry', async () => {
  const { call, ask } = createTestWindow()
  expect(await ask('key.describe', keyRef('k'))).toBeNull()
  call('SADD k a b c')
  call('PEXPIRE k 900500')
  expect(await ask('key.describe', keyRef('k'))).toEqual({
    type: 'set',
    length: 3,
    memoryBytes: call('MEMORY USAGE k'),
    expiry: { at: START_TIME + 900_500, remaining: 900_500 },
  })
})

test('looking moves no idle time and no statistic', async () => {
  const { call, ask, clock } = createTestWindow(encodingHandlers)
  call('RPUSH k a')
  clock.advance(50_000)
  const stats = call('INFO stats commandstats')
  await ask('key.describe', keyRef('k'))
  await ask('encoding.explain', keyRef('k'))
  const filter = { text: bytes(''), glob: false, type: null }
  const range = { start: 0, count: 9 }
  await ask('tree.rows', { source: 'local', db: 0, filter, openFolders: [], range, anchor: null })
  expect([call('OBJECT IDLETIME k'), call('INFO stats commandstats')]).toEqual([50, stats])
})

test('creating never overwrites, and a bad score or a past time creates nothing', async () => {
  const { call, ask } = createTestWindow()
  const value = bytes('new')
  const create = (name, content, expiry = null) => ask('key.create', { ...keyRef(name), content, expiry })
  call('RPUSH taken old')
  await expect(create('taken', { type: 'list', value })).rejects.toMatchObject({ code: 'exists' })
  await expect(create('z', { type: 'zset', value, score: 'nx' })).rejects.toThrow('A score is a number')
  await expect(create('s', { type: 'string', value }, { at: START_TIME })).rejects.toThrow('has passed')
  expect([call('KEYS *'), call('LRANGE taken 0 -1')]).toEqual([['taken'], ['old']])
})

test('an edit of a key that has gone says so, and renaming a key to its own name is harmless', async () => {
  const { call, ask } = createTestWindow()
  const rename = { ...keyRef('k'), to: bytes('k'), overwrite: false }
  await expect(ask('key.rename', rename)).rejects.toMatchObject({ code: 'gone' })
  await expect(ask('key.setExpiry', { ...keyRef('k'), expiry: null })).rejects.toMatchObject({ code: 'gone' })
  call('SET k 1')
  await ask('key.rename', rename)
  expect(call('GET k')).toBe('1')
})
