import fc from 'fast-check'
import { expect, test } from 'vitest'
import { copyBytes, sameBytes, withView } from './buffers'

const LENGTH = 260
const buffers = fc
  .tuple(fc.uint8Array({ minLength: LENGTH, maxLength: LENGTH }), fc.boolean())
  .map(([bytes, isViewed]) => (isViewed ? withView(Buffer.from(bytes)) : Buffer.from(bytes)))
const offsets = fc.nat(20)

test('a copy changes just its range, and compares equal until one byte differs', () => {
  fc.assert(
    fc.property(
      buffers,
      buffers,
      offsets,
      offsets,
      fc.nat(240),
      fc.nat(),
      (source, target, start, at, length, spot) => {
        const expected = Buffer.from(target)
        source.copy(expected, at, start, start + length)
        copyBytes(source, start, start + length, target, at)
        expect(target.equals(expected)).toBe(true)
        expect(sameBytes(source, start, start + length, target, at)).toBe(true)
        if (length === 0) return
        target[at + (spot % length)] ^= 1
        expect(sameBytes(source, start, start + length, target, at)).toBe(false)
      },
    ),
    { numRuns: 500 },
  )
})
