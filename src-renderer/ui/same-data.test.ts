import { isDeepStrictEqual } from 'node:util'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { unlessChanged } from './same-data'

// Few enough values that two are often equal, or nearly so.
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(0, 1, '', null, undefined),
    fc.uint8Array({ maxLength: 1, max: 1 }),
    fc.array(tie('data'), { maxLength: 1 }),
    fc.dictionary(fc.constantFrom('0', 'a'), tie('data'), { noNullPrototype: true }),
  ),
}))

test('the older data is kept exactly when the newer equals it', () => {
  fc.assert(
    fc.property(data, data, (one, other) => {
      const [before, copy, now] = [[one], [structuredClone(one)], [other]]
      expect(unlessChanged(before, copy)).toBe(before)
      expect(unlessChanged(before, now)).toBe(isDeepStrictEqual(before, now) ? before : now)
    }),
    { numRuns: 1000 },
  )
})
