import fc from 'fast-check'
import { expect, test } from 'vitest'
import { indentedPart } from './opaque'

test('JSON is indented as JSON.stringify would', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 5 }), fc.constantFrom(0, '\t'), (value, space) => {
      expect(indentedPart(JSON.stringify(value, null, space), 0).text).toBe(JSON.stringify(value, null, 2))
    }),
  )
})

test('numbers keep their digits', () => {
  expect(indentedPart('[9007199254740993,1.10]', 0).text).toBe('[\n  9007199254740993,\n  1.10\n]')
})

test('the parts of a long value make up the whole, and split no character', () => {
  const value = { long: '😀'.repeat(40_000), rows: Array.from({ length: 9000 }, (_, id) => ({ id })) }
  const json = JSON.stringify(value)
  const { parts, number } = indentedPart(json, 99)
  const texts = Array.from({ length: parts }, (_, nth) =>
    Buffer.from(indentedPart(json, nth).text).toString(),
  )
  expect([parts, number, texts.join('')]).toEqual([3, 2, JSON.stringify(value, null, 2)])
})
