import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from './bytes'
import { LongDouble } from './long-double'

const parse = (text: string | bigint) => LongDouble.parse(Bytes.of(String(text)))
const sum = (a: string | bigint, b: string | bigint) => parse(a)!.plus(parse(b)!)

// The sums are those of Redis 8.8 on x86-64.
test.each([
  ['0.1', '0.2', '0.3'],
  ['1000.1', '1.8', '1001.89999999999999997'],
  ['5.0e3', '2.0e2', '5200'],
  ['0', '1e30', '1000000000000000000024696061952'],
  ['0', '0x1.8p1', '3'],
  ['0', '-1e-20', '0'],
  ['18446744073709551616', '1', '18446744073709551616'],
  ['18446744073709551616', '3', '18446744073709551620'],
  ['0', '0x1p-18', '0.00000381469726562'],
  ['0', '0x3p-18', '0.00001144409179688'],
])('%s plus %s prints as %s', (a, b, expected) => {
  expect(sum(a, b).format().toString()).toBe(expected)
})

test.each([
  '',
  '.',
  '1e',
  '0x',
  ' 1',
  '1 ',
  '1\n',
  '1\0',
  'nan',
  '1e4933',
  '1e-4952',
  `1e${'9'.repeat(400)}`,
])('%j is refused', (text) => expect(parse(text)).toBeUndefined())

test('an infinity comes of overflow or of its name, and is beyond the largest number', () => {
  for (const value of [sum('1e4932', '1e4932'), sum('inf', '-1e4932'), parse('+Infinity')!]) {
    expect([value.isFinite, LongDouble.largest.isBelow(value)]).toEqual([false, true])
  }
  expect(sum('1e4932', '-1e4932').format().toString()).toBe('0')
})

test('integers add and compare exactly within 64 bits', () => {
  const integer = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n })
  fc.assert(
    fc.property(integer, integer, (a, b) => {
      expect(sum(a, b).format().toString()).toBe(String(a + b))
      expect(parse(a)!.isBelow(parse(b)!)).toBe(a < b)
    }),
  )
})

test('a decimal is read as the nearest number of 64 bits', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: 2n ** 70n, max: 2n ** 200n }), fc.nat(999), (whole, thousandths) => {
      const read = BigInt(
        parse(`${whole * 1000n + BigInt(thousandths)}e-3`)!
          .format()
          .toString(),
      )
      const step = 2n ** BigInt(whole.toString(2).length - 64)
      const error = (read - whole) * 1000n - BigInt(thousandths)
      expect(read % step).toBe(0n)
      expect(error < 0n ? -error : error).toBeLessThanOrEqual(step * 500n)
    }),
  )
})

test('the last of many digits breaks a tie', () => {
  const tie = `${2n ** 64n + 1n}.${'0'.repeat(300)}`
  expect(sum(tie, '0').format().toString()).toBe(String(2n ** 64n))
  expect(sum(`${tie}1`, '0').format().toString()).toBe(String(2n ** 64n + 2n))
})
