import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Args } from './args'

test('a keyword is its argument with the ASCII letters in upper case, whatever was read before', () => {
  const word = fc.string({ unit: fc.constantFrom(...'aAzZ`{\0\xdf\xff'), maxLength: 4 })
  fc.assert(
    fc.property(word, (text) => {
      const expected = text.replace(/[a-z]/g, (letter) => letter.toUpperCase())
      return new Args([Bytes.of(text)]).keyword(0) === expected
    }),
    { numRuns: 5000 },
  )
})

test('there is no keyword before the first argument or after the last', () => {
  const args = new Args([Bytes.of('exec')])
  expect([-1, 0, 1].map((index) => args.keyword(index))).toEqual(['', 'EXEC', ''])
})
