import fc from 'fast-check'
import { expect, test } from 'vitest'
import { bytes, createBench, firstRows } from './testing/bench'

const u8 = { signed: false, width: 8 }
const i64 = { signed: true, width: 64 }
const u63 = { signed: false, width: 63 }

test('the widest numbers are read and written exactly', async () => {
  const { app, ask } = createBench()
  app('BITFIELD k SET i64 0 -9223372036854775807 SET u63 64 9223372036854775806')
  const values = async () => (await ask('bitfield.page', { range: firstRows, types: [i64, u63] })).rows
  expect(await values()).toEqual([{ index: 0, values: ['-9223372036854775807', '9223372036854775806'] }])
  await ask('bitfield.increment', { type: u63, offset: 64, overflow: 'FAIL', by: '1' })
  const seen = '-9223372036854775807'
  await ask('bitfield.set', { type: i64, offset: 0, overflow: 'FAIL', seen, value: '9,007,199,254,740,993' })
  expect(await values()).toEqual([{ index: 0, values: ['9007199254740993', '9223372036854775807'] }])
})

test.each([
  [0, [12], 1],
  [1, [4], 2],
  [2, [12], 1],
  [3, [12], 2],
  [3, [8, 8], 2],
])('%i bytes in fields of %j bits are %i records', async (length, widths, total) => {
  const { app, ask } = createBench()
  app(['SET', 'k', 'x'.repeat(length)])
  const types = widths.map((width) => ({ signed: false, width }))
  expect(await ask('bitfield.page', { range: firstRows, types })).toMatchObject({ total, length })
})

test("an increment overflows as BITFIELD's own does", async () => {
  const { app, ask, outcome } = createBench()
  const types = fc.record({ signed: fc.boolean(), width: fc.integer({ min: 1, max: 62 }) })
  const overflows = fc.constantFrom(...(['WRAP', 'SAT', 'FAIL'] as const))
  await fc.assert(
    fc.asyncProperty(
      types,
      overflows,
      fc.maxSafeInteger(),
      fc.nat(20),
      async (type, overflow, by, offset) => {
        app('MSET k abcdefghijkl twin abcdefghijkl')
        const name = `${type.signed ? 'i' : 'u'}${type.width}`
        const [theirs] = app([
          'BITFIELD',
          'twin',
          'OVERFLOW',
          overflow,
          'INCRBY',
          name,
          offset,
          by,
        ]) as unknown[]
        const request = { type, offset, overflow, by: String(by) }
        if (theirs === null) expect(await outcome('bitfield.increment', request)).toBe('invalid')
        else expect((await ask('bitfield.increment', request)).value).toBe(String(theirs))
        expect(app('GET k')).toBe(app('GET twin'))
      },
    ),
  )
})

test('a write that is stale, unreadable or too large changes nothing, not even the length', async () => {
  const { app, ask, outcome } = createBench()
  app('SET k a PX 5000')
  const past = { type: u8, offset: 8, overflow: 'FAIL', seen: '0' } as const
  expect(await outcome('bitfield.set', { ...past, value: '256' })).toBe('invalid')
  expect(await outcome('bitfield.set', { ...past, value: '1.5' })).toBe('invalid')
  expect(await outcome('bitfield.set', { ...past, offset: 0, value: '1' })).toBe('conflict')
  expect(app('GET k')).toBe('a')
  expect(await ask('bitfield.set', { ...past, overflow: 'SAT', value: '-5' })).toEqual({
    value: '0',
    overflowed: true,
  })
  expect(app('PTTL k')).toBe(5000)
})

test.each([
  ['player:stats:ada', 'player:stats:*'],
  ['player:42:stats', 'player:*:stats'],
  ['c[1]*:x', 'c\\[1\\]\\*:*'],
  ['job*', 'job\\*'],
  ['42', '42'],
])('the pattern proposed for %s is %s, and matches it', async (name, pattern) => {
  const { ask } = createBench()
  const request = { key: bytes(name), patterns: [bytes('other:*'), bytes(pattern)] }
  expect(await ask('bitfield.pattern', request)).toEqual({ matching: 1, proposed: bytes(pattern) })
})
