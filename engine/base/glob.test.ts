import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from './bytes'
import { matchesGlob, patternTooCostly } from './glob'

const matches = (pattern: string, subject: string) => matchesGlob(Bytes.of(pattern), Bytes.of(subject))

test('it agrees with the regular expression for the same pattern', () => {
  const parts = {
    a: 'a',
    b: 'b',
    '*': '.*',
    '?': '.',
    '[ab]': '[ab]',
    '[^a]': '[^a]',
    '[c-a]': '[a-c]',
    '\\*': '\\*',
  }
  const subject = fc.string({ unit: fc.constantFrom('a', 'b', 'c', '*'), minLength: 1, maxLength: 6 })
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...Object.keys(parts)), { maxLength: 5 }),
      subject,
      (pattern, text) => {
        const expected = new RegExp(`^${pattern.map((part) => parts[part]).join('')}$`).test(text)
        expect(matches(pattern.join(''), text)).toBe(expected)
      },
    ),
    { numRuns: 3000 },
  )
})

test('a pattern of many stars does not take exponential time', () => {
  expect(matches('a*'.repeat(200) + 'b', 'a'.repeat(5000))).toBe(false)
})

test('as in Redis, a pattern matches nothing once it has more than 1,000 inner runs of stars', () => {
  const subject = 'a'.repeat(1100)
  expect([1000, 1001].map((runs) => matches('**?'.repeat(runs) + '*', subject))).toEqual([true, false])
})

test('a pattern is given up once it has cost far more than its names are long, and a usual one never is', () => {
  const name = Bytes.of('a'.repeat(1000))
  const matchMany = (text: string) => {
    const pattern = Bytes.of(text)
    for (let count = 0; count < 500; count++) matchesGlob(pattern, name)
  }
  matchMany('*[bcdefghijklmnopqrstuvwxyz0123456789]')
  expect(() => matchMany(`*[${'b'.repeat(1000)}]`)).toThrow(patternTooCostly)
})
