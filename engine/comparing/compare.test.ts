import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { Bytes } from '../base/bytes'
import { createTestStore, START_TIME } from '../testing/test-store'
import { compareKeyspaces } from './compare'
import { detailKey } from './key-details'

const numbered = (count, from = 0) => Array.from({ length: count }, (_, n) => `n${from + n}`)

function createPair() {
  const [a, b] = [createTestStore(), createTestStore()]
  const sides = [a.engine.keyspace, b.engine.keyspace] as const
  return {
    a: a.call,
    b: b.call,
    clockOfB: b.clock,
    both: (command) => [a.call(command), b.call(command)],
    async differences(control?) {
      const { keys } = await compareKeyspaces(...sides, control)
      return Array.from({ length: keys.size }, (_, index) => {
        const { change, db, key, aspects } = keys.at(index)
        return [change, db, key, ...aspects].join(' ')
      })
    },
    /** Of the key `k`, as [part, name, before, after]. */
    async details(options = {}) {
      const rows = []
      const onDetail = ({ part, name, before, after }) =>
        rows.push([part, ...[name, before, after].map((side) => side && side.head.toString('latin1'))])
      const key = Bytes.of('k')
      await detailKey(...sides, { db: 0, key, start: 0, count: Infinity, longest: 256, onDetail, ...options })
      return rows
    },
  }
}

/** Makes every step of a job a slice of its own. */
function sliceFinely() {
  let time = 0
  const now = vi.spyOn(performance, 'now').mockImplementation(() => (time += 10))
  return () => now.mockRestore()
}

test('keys are listed by change, database and name, with what differs in each', async () => {
  const { a, b, both, differences } = createPair()
  both('MSET same 1 type 1 value 1 ttl 1 all 1 moved 1')
  a('SET gone 1')
  for (const command of [
    'DEL type',
    'SADD type 1',
    'MSET value 2 all 2 "" 1',
    'EXPIRE ttl 5',
    'EXPIRE all 5',
    'MOVE moved 15',
  ])
    b(command)
  expect(await differences()).toEqual([
    'changed 0 all contents expiry',
    'changed 0 ttl expiry',
    'changed 0 type type',
    'changed 0 value contents',
    'added 0 ',
    'added 15 moved',
    'removed 0 gone',
    'removed 0 moved',
  ])
})

test('neither the encoding nor the order of writing is a difference', async () => {
  const { a, b, both, differences } = createPair()
  for (const limit of [
    'hash-max-listpack-entries',
    'set-max-intset-entries',
    'set-max-listpack-entries',
    'zset-max-listpack-entries',
  ])
    b(`CONFIG SET ${limit} 0`)
  b('CONFIG SET list-max-listpack-size 2 list-compress-depth 1 stream-node-max-entries 1')
  for (const command of ['SET n 12', 'HSET h a 1 b 2', 'SADD s 1 2', 'ZADD z 1 a 2 b']) a(command)
  for (const command of ['SET n 1', 'APPEND n 2', 'HSET h b 2 a 1', 'SADD s 2 1', 'ZADD z 2 b 1 a'])
    b(command)
  both(['RPUSH', 'l', ...numbered(20).map((name) => name.repeat(40))])
  both('XADD x 1-0 a 1')
  both('XADD x 2-0 a 2')
  for (const key of 'nhszl') expect(a(`OBJECT ENCODING ${key}`)).not.toBe(b(`OBJECT ENCODING ${key}`))
  expect(await differences()).toEqual([])
})

test('a key or field that has expired is not there', async () => {
  const { b, both, clockOfB, differences } = createPair()
  both('HSET h f 1')
  for (const command of ['SET k 1 PX 5', 'HSET h g 1', 'HPEXPIRE h 5 FIELDS 1 g']) b(command)
  clockOfB.time += 10
  expect(await differences()).toEqual([])
})

test.each([
  [
    'a hash',
    ['HSET k same 1 value 1 gone 1 timed 1'],
    ['HSET k same 1 value 2 timed 1 new ""', `HPEXPIREAT k ${START_TIME + 5} FIELDS 1 timed`],
    [
      ['field', 'value', '1', '2'],
      ['field', 'gone', '1', null],
      ['field expiry', 'timed', 'never', '2030-01-01T00:00:00.005Z'],
      ['field', 'new', null, ''],
    ],
  ],
  [
    'a set',
    ['SADD k a b'],
    ['SADD k b c'],
    [
      ['member', 'a', '', null],
      ['member', 'c', null, ''],
    ],
  ],
  [
    'a sorted set',
    ['ZADD k 1 a 2 b 3 c'],
    ['ZADD k 2 b -inf c 0.1 d'],
    [
      ['member', 'a', '1', null],
      ['member', 'c', '3', '-inf'],
      ['member', 'd', null, '0.1'],
    ],
  ],
  [
    'a queue',
    ['RPUSH k a b c d'],
    ['RPUSH k b x d e'],
    [
      ['element', '0', 'a', null],
      ['element', '2', 'c', 'x'],
      ['element', '3', null, 'e'],
    ],
  ],
  [
    'a key of another type',
    ['SET k a'],
    ['SADD k b'],
    [
      ['type', '', 'string', 'set'],
      ['value', '', 'a', null],
      ['member', 'b', null, ''],
    ],
  ],
  [
    'a removed key',
    ['XADD k 1-0 f v', 'PEXPIREAT k 9000000000000000000'],
    [],
    [
      ['type', '', 'stream', null],
      ['expiry', '', '9000000000000000000 ms', null],
      ['entry', '1-0', 'f: v', null],
      ['last ID', '', '1-0', null],
    ],
  ],
  [
    'a stream',
    ['XADD k 1-0 f 1', 'XADD k 2-0 f 2', 'XADD k 3-0 f 3', 'XGROUP CREATE k g 0', 'XGROUP CREATE k old 0'],
    [
      'XADD k 2-0 f 2',
      'XADD k 3-0 f 3 g 4',
      'XADD k 4-0 f 5',
      'XGROUP CREATE k g 0',
      'XREADGROUP GROUP g ada COUNT 1 STREAMS k >',
    ],
    [
      ['entry', '1-0', 'f: 1', null],
      ['entry', '3-0', 'f: 3', 'f: 3, g: 4'],
      ['entry', '4-0', null, 'f: 5'],
      ['last ID', '', '3-0', '4-0'],
      ['group', 'g', 'delivered up to 0-0', 'delivered up to 2-0'],
      ['consumer', 'g ada', null, ''],
      ['pending', 'g 2-0', null, 'held by ada, delivery 1'],
      ['group', 'old', 'delivered up to 0-0', null],
    ],
  ],
])('%s is told apart piece by piece', async (_, first, second, expected) => {
  const { a, b, details } = createPair()
  first.forEach((command) => a(command))
  second.forEach((command) => b(command))
  expect(await details()).toEqual(expected)
})

test('long values are shown from where they part', async () => {
  const { b, both, details } = createPair()
  both('SETRANGE k 3000000 "sixteen bytes of lead, then a"')
  b('SETRANGE k 3000028 b')
  expect(await details()).toEqual([['value', '', 's of lead, then a', 's of lead, then b']])
})

test('applying the differences of two lists to the first gives the second', async () => {
  const { a, b, both, details } = createPair()
  both('CONFIG SET list-max-listpack-size 3')
  const list = fc.array(fc.constantFrom(...'abcdefgh'), { minLength: 1, maxLength: 25 })
  await fc.assert(
    fc.asyncProperty(list, list, async (first, second) => {
      both('DEL k')
      a(['RPUSH', 'k', ...first])
      b(['RPUSH', 'k', ...second])
      const rows = await details()
      let patched = [...first]
      for (const [, index, before, after] of rows.filter(([, , before]) => before)) {
        expect(first[index]).toBe(before)
        patched[index] = after
      }
      patched = patched.filter(Boolean)
      for (const [, index, , after] of rows.filter(([, , before]) => !before)) patched.splice(index, 0, after)
      expect(patched).toEqual(second)
    }),
  )
})

test('a long queue that has moved on differs only at its ends', async () => {
  const { a, b, details } = createPair()
  a(['RPUSH', 'k', ...numbered(9000)])
  b(['RPUSH', 'k', ...numbered(6001, 3000)])
  const rows = await details()
  expect([rows.length, rows[2999], rows[3000]]).toEqual([
    3001,
    ['element', '2999', 'n2999', null],
    ['element', '6000', null, 'n9000'],
  ])
})

test.each(['DEL k', 'FLUSHALL', 'SWAPDB 0 1', 'SADD k late'])(
  '%s in the middle of a key does not reach its comparison',
  async (command) => {
    const { a, b, details } = createPair()
    a(['SADD', 'k', ...numbered(1000)])
    b(['SADD', 'k', ...numbered(1000, 1)])
    const restore = sliceFinely()
    let slices = 0
    const rows = await details({ onProgress: () => ++slices === 3 && b(command) }).finally(restore)
    expect([slices >= 3, rows]).toEqual([
      true,
      [
        ['member', 'n0', '', null],
        ['member', 'n1000', null, ''],
      ],
    ])
  },
)

test('keys that nobody writes are compared rightly while the table grows, and a job can be cancelled', async () => {
  const { a, b, both, differences } = createPair()
  both(['MSET', ...numbered(600).flatMap((name) => [name, 1])])
  b('SET n7 2')
  let slices = 0
  const grow = () =>
    slices++ < 10 && a(['MSET', ...numbered(200, slices * 1000).flatMap((name) => [`~${name}`, 1])])
  const restore = sliceFinely()
  try {
    const rows = await differences({ onProgress: grow })
    expect(rows.filter((row) => !row.includes('~'))).toEqual(['changed 0 n7 contents'])
    const stop = new AbortController()
    await expect(
      differences({ signal: stop.signal, onProgress: () => stop.abort(new Error('enough')) }),
    ).rejects.toThrow('enough')
  } finally {
    restore()
  }
})
