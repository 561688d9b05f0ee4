import { describe, expect, test } from 'vitest'
import { createTestWindow, keyRef } from '../testing/test-window'
import { encodingHandlers } from './encoding-handlers'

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
    [['XADD k * f v'], 'stream', /in order of ID/, []],
  ])('is explained, with its limits (case %#)', async (commands, name, why, gauges) => {
    const { call, ask } = createTestWindow(encodingHandlers)
    commands.forEach(call)
    const report = await ask('encoding.explain', keyRef('k'))
    expect(report).toMatchObject({ name, why: expect.stringMatching(why) })
    expect(report.gauges.map((g) => `${g.measure} ${g.used}/${g.limit} ${g.setting}`)).toEqual(gauges)
  })

  test('of a list changes just when its gauge would pass the limit', async () => {
    const { call, ask } = createTestWindow(encodingHandlers)
    for (const [key, excess, encoding] of [
      ['fits', 0, 'listpack'],
      ['over', 1, 'quicklist'],
    ]) {
      call(`RPUSH ${key} ${numbers(2000)} ${long}`)
      const [{ used, limit }] = (await ask('encoding.explain', keyRef(key))).gauges
      call(['RPUSH', key, 'x'.repeat(limit - used + excess)])
      expect(call(['OBJECT', 'ENCODING', key])).toBe(encoding)
    }
  })
})
