import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { seededRandom } from '../testing/seeded-random'
import { bitAt, countOnes, findBit } from './bitmap'
import { combineBitmaps } from './bitmap-algebra'

/** Stretches of one byte, at any alignment, between neighbours that must not be read. */
const bitmaps = fc
  .tuple(
    fc.array(fc.tuple(fc.oneof(fc.constantFrom(0, 255), fc.nat(255)), fc.integer({ min: 1, max: 150 })), {
      minLength: 1,
      maxLength: 4,
    }),
    fc.nat(7),
  )
  .map(([stretches, margin]) => {
    const content = Buffer.concat(stretches.map(([byte, length]) => Buffer.alloc(length, byte)))
    const buffer = Buffer.concat([Buffer.alloc(margin, 0x5a), content, Buffer.alloc(4, 0x5a)])
    return new Bytes(buffer, margin, margin + content.length)
  })

const digitsOf = (bytes: Bytes) => [...bytes.view()].map((byte) => byte.toString(2).padStart(8, '0')).join('')

test('counting and finding bits agree with the same searches in their digits', () => {
  fc.assert(
    fc.property(bitmaps, fc.nat(), fc.nat(), fc.nat(1), (bytes, a, b, bit) => {
      const digits = digitsOf(bytes)
      const from = a % digits.length
      const to = from + 1 + (b % (digits.length - from))
      expect(bitAt(bytes, from)).toBe(Number(digits[from]))
      expect(bitAt(bytes, digits.length + 1)).toBe(0)
      expect(countOnes(bytes, from, to)).toBe(digits.slice(from, to).replaceAll('0', '').length)
      expect(findBit(bytes, bit, from, to)).toBe(digits.slice(0, to).indexOf(String(bit), from))
    }),
    { numRuns: 500 },
  )
})

test('offsets past 2^31 are not taken for negative', () => {
  const bytes = Bytes.allocate(2 ** 28 + 2)
  bytes.buffer[2 ** 28 + 1] = 0x20
  expect(bitAt(bytes, 2 ** 31 + 10)).toBe(1)
  expect(countOnes(bytes, 2 ** 31 - 3, 2 ** 31 + 11)).toBe(1)
  expect(findBit(bytes, 1, 2 ** 31 - 3, 2 ** 31 + 16)).toBe(2 ** 31 + 10)
})

const RULES = {
  AND: (bits: boolean[]) => bits.every(Boolean),
  OR: (bits: boolean[]) => bits.some(Boolean),
  XOR: (bits: boolean[]) => bits.filter(Boolean).length % 2 === 1,
  NOT: ([first]: boolean[]) => !first,
  DIFF: ([first, ...others]: boolean[]) => first && !others.some(Boolean),
  DIFF1: ([first, ...others]: boolean[]) => !first && others.some(Boolean),
  ANDOR: ([first, ...others]: boolean[]) => first && others.some(Boolean),
  ONE: (bits: boolean[]) => bits.filter(Boolean).length === 1,
}

test.each(Object.entries(RULES))(
  '%s follows its rule for each bit, over long operands of unequal length',
  (operator, rule) => {
    const random = seededRandom(1)
    const lengths = operator === 'NOT' ? [17_001] : [17_001, 33_003, 16_384, 5]
    const operands = lengths.map((length) =>
      Bytes.wrap(Buffer.from(new Uint8Array(length).map(() => random() * 256))),
    )
    const target = Bytes.allocate(Math.max(...lengths))
    combineBitmaps(operator, operands, target)
    const wrong = [...digitsOf(target)].findIndex(
      (digit, offset) => (digit === '1') !== rule(operands.map((operand) => bitAt(operand, offset) === 1)),
    )
    expect(wrong).toBe(-1)
  },
)
