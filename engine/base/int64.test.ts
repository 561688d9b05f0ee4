import fc from 'fast-check'
import { expect, test } from 'vitest'
import { int64 } from '../testing/arbitraries'
import { Bytes } from './bytes'
import { addInt64, formatInt64, highHalf, int64FromHalves, lowHalf, parseInt64, toInt64 } from './int64'

test('an integer survives text and halves exactly', () => {
  fc.assert(
    fc.property(int64, (big) => {
      const value = toInt64(big)!
      expect(String(formatInt64(value))).toBe(String(big))
      expect(parseInt64(formatInt64(value))).toBe(value)
      expect(int64FromHalves(highHalf(value), lowHalf(value))).toBe(value)
    }),
    { numRuns: 1000 },
  )
})

test('a sum is exact, or undefined beyond 64 bits', () => {
  fc.assert(
    fc.property(int64, int64, (a, b) => {
      const sum = addInt64(toInt64(a)!, toInt64(b)!)
      expect(sum?.toString()).toBe(BigInt.asIntN(64, a + b) === a + b ? String(a + b) : undefined)
    }),
    { numRuns: 1000 },
  )
})

test.each(['', '-', '-0', '+1', '01', ' 1', '1 ', '1.0', '9223372036854775808', '-9223372036854775809'])(
  '"%s" is no integer',
  (text) => expect(parseInt64(Bytes.of(text))).toBeUndefined(),
)
