import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from './bytes'
import { formatDouble, formatFixed, formatSeventeenDigits, parseDouble, parseLooseDouble } from './double'

const parse = (text) => parseDouble(Bytes.of(text))

test.each([
  [-0, '-0'],
  [-Infinity, '-inf'],
  [2 ** 62, '4611686018427387904'],
  [2 ** 63, '9223372036854776000'],
  [5e18, '5e+18'],
  [1e23, '99999999999999990000000'],
  [5.79e21, '5790000000000001000000'],
  [0.000001, '0.000001'],
  [0.0000015, '1.5e-6'],
  [123.456789012, '123.456789012'],
  [12345.6789012, '1.23456789012e+4'],
  [5e-324, '5e-324'],
])('%d prints as Redis 8.8 prints it, %s', (value, text) => {
  expect(formatDouble(value)).toBe(text)
})

test('every double reads back from both of its printed forms', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true }), (value) => {
      expect(parse(formatDouble(value))).toBe(value)
      expect(parse(formatSeventeenDigits(value))).toBe(value)
    }),
    { numRuns: 5000 },
  )
})

test('a decimal is rounded as JavaScript rounds it', () => {
  const decimal = fc.stringMatching(/^[+-]?\d{1,25}(\.\d{0,25})?(e[+-]?\d{1,2})?$/)
  fc.assert(
    fc.property(decimal, (text) => Object.is(parse(text), Number(text))),
    { numRuns: 2000 },
  )
})

test.each([
  ['0x.8', 0.5],
  ['-0X1P+4', -16],
  ['0x1.1p-1075', 5e-324],
  ['0x1.00000000000008p0', 1],
  ['0x1.000000000000081p0', 1 + 2 ** -52],
  ['+Infinity', Infinity],
  ['0e999999', 0],
  ['2e308', Infinity],
  ['1e-342', 0],
])('%s reads as %d', (text, value) => {
  expect(parse(text)).toBe(value)
})

test.each([
  ['', 0],
  [' \t1', 1],
  ['1\0x', 1],
  ['1e309', Infinity],
  ['1e-343', 0],
  ['0x1p1024', Infinity],
  ['1 ', undefined],
  [' ', undefined],
  ['nan', undefined],
  ['0x', undefined],
  ['1e+', undefined],
])('%j is no argument, and as a bound it is %s', (text, bound) => {
  expect(parse(text)).toBeUndefined()
  expect(parseLooseDouble(Bytes.of(text))).toBe(bound)
})

test('a million digits are read, and the last one can still decide the rounding', () => {
  const zeros = '0'.repeat(1e6)
  expect(parse(`9007199254740993.${zeros}`)).toBe(2 ** 53)
  expect(parse(`9007199254740993.${zeros}1`)).toBe(2 ** 53 + 2)
  expect(parse(`0.${zeros}5e1000001`)).toBe(5)
  expect(parse(`0x1${zeros}p-4000000`)).toBe(1)
  expect(parse(`1${zeros}x`)).toBeUndefined()
  expect(parse(`1e1${zeros}`)).toBeUndefined()
})

test("C's formats round a half to even, and spell out large numbers", () => {
  expect(formatFixed(200.0078125, 6)).toBe('200.007812')
  expect(formatFixed(1e30, 6)).toBe('1000000000000000019884624838656.000000')
  expect(formatSeventeenDigits(0.1)).toBe('0.10000000000000001')
  expect(formatSeventeenDigits(2 ** -25)).toBe('2.9802322387695312e-08')
})
