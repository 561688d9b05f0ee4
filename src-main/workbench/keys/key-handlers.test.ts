import { afterEach, describe, expect, test, vi } from 'vitest'
import { START_TIME } from '../../../engine/testing/test-store'
import { batchMilliseconds } from './batched'
import { bytes, createTestWindow, keyRef } from './testing/test-window'

afterEach(() => vi.useRealTimers())

test('changes to the watched key are told in batches, with the last event', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const { call, ask, events } = createTestWindow()
  const toldAfter = (...commands) => {
    commands.forEach(call)
    vi.advanceTimersByTime(batchMilliseconds)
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
  const { call, ask, clock } = createTestWindow()
  call('RPUSH k a')
  clock.advance(50_000)
  const stats = call('INFO stats commandstats')
  await ask('key.describe', keyRef('k'))
  await ask('key.explainEncoding', keyRef('k'))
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

describe('the encoding', () => {
  const long = 'x'.repeat(65)
  const numbers = (count) => Array.from({ length: count }, (_, n) => n).join(' ')

  test.each([
    [['SET k 12'], 'int', /64-bit/, []],
    [['SET k hello'], 'embstr', /short enough/, ['size 5/44 null']],
    [[`SET k ${long}`], 'raw', /too long/, ['size 65/44 null']],
    [['SET k a', 'APPEND k b'], 'raw', /in place/, ['size 2/44 null']],
    [['RPUSH k abc 7'], 'listpack', /one block/, ['size 14/8192 list-max-listpack-size']],
    [
      ['CONFIG SET list-max-listpack-size 2', 'RPUSH k a b c'],
      'quicklist',
      /2 elements/,
      ['count 3/2 list-max-listpack-size'],
    ],
    [[`RPUSH k ${numbers(4000)}`], 'quicklist', /8 KB/, []],
    [['SADD k 1 2'], 'intset', /integer/, ['count 2/512 set-max-intset-entries']],
    [
      ['SADD k 1 abc'],
      'listpack',
      /few/,
      ['count 2/128 set-max-listpack-entries', 'longest 3/64 set-max-listpack-value'],
    ],
    [[`SADD k ${numbers(513)}`], 'hashtable', /has more members/, ['count 513/128 set-max-listpack-entries']],
    [
      ['HSET k city Lisbon'],
      'listpack',
      /few/,
      ['count 1/512 hash-max-listpack-entries', 'longest 6/64 hash-max-listpack-value'],
    ],
    [
      ['HSET k f 1', 'HEXPIRE k 9 FIELDS 1 f'],
      'listpackex',
      /expiry/,
      ['count 1/512 hash-max-listpack-entries', 'longest 1/64 hash-max-listpack-value'],
    ],
    [[`HSET k f ${long}`], 'hashtable', /longer than 64 B/, ['count 1/512 hash-max-listpack-entries']],
    [
      ['ZADD k 1.23456 ab'],
      'listpack',
      /score/,
      ['count 1/128 zset-max-listpack-entries', 'longest 2/64 zset-max-listpack-value'],
    ],
    [[`ZADD k ${numbers(258)}`], 'skiplist', /has more members/, ['count 129/128 zset-max-listpack-entries']],
    [['XADD k * f v'], 'stream', /stream-node-max-entries \(100\)/, []],
  ])('is explained, with its limits (case %#)', async (commands, name, why, gauges) => {
    const { call, ask } = createTestWindow()
    commands.forEach(call)
    const report = await ask('key.explainEncoding', keyRef('k'))
    expect(report).toMatchObject({ name, why: expect.stringMatching(why) })
    expect(report.gauges.map((g) => `${g.measure} ${g.used}/${g.limit} ${g.setting}`)).toEqual(gauges)
  })

  test('of a list changes just when its gauge would pass the limit', async () => {
    const { call, ask } = createTestWindow()
    for (const [key, excess, encoding] of [
      ['fits', 0, 'listpack'],
      ['over', 1, 'quicklist'],
    ]) {
      call(`RPUSH ${key} ${numbers(2000)} ${long}`)
      const [{ used, limit }] = (await ask('key.explainEncoding', keyRef(key))).gauges
      call(['RPUSH', key, 'x'.repeat(limit - used + excess)])
      expect(call(['OBJECT', 'ENCODING', key])).toBe(encoding)
    }
  })
})
