import fc from 'fast-check'
import { expect, test } from 'vitest'
import { formatRange, formatType, parseLayout } from './layout'

test('fields follow one another, whatever their types', () => {
  const type = fc.record({ signed: fc.boolean(), width: fc.integer({ min: 1, max: 63 }) })
  fc.assert(
    fc.property(
      fc.array(type, { minLength: 1, maxLength: 64 }),
      fc.constantFrom(' ', ', '),
      (types, between) => {
        const layout = parseLayout(types.map((one, nth) => `f${nth}:${formatType(one)}`).join(between))
        const widthOf = (count: number) => types.slice(0, count).reduce((sum, { width }) => sum + width, 0)
        const fields = types.map((one, nth) => ({ name: `f${nth}`, type: one, offset: widthOf(nth) }))
        expect(layout).toEqual({ ok: true, value: { fields, width: widthOf(types.length) } })
      },
    ),
  )
})

test.each([
  [' ', 'at least one field'],
  ['level', '“level” needs a name, a colon and a type'],
  ['a:u8 :u8', '“:u8” needs a name'],
  ['id:u64', '“u64” is no type'],
  ['id:i65', '“i65” is no type'],
  ['id:u0', '“u0” is no type'],
  ['id:f32', '“f32” is no type'],
  ['a:u8 a:i64', 'Two fields are named “a”'],
  ['a:u1 '.repeat(65), 'at most 64 fields'],
])('%j is refused with its cause', (text, cause) => {
  expect(parseLayout(text)).toMatchObject({ error: { message: expect.stringContaining(cause) } })
})

test('a range is spelled out while it is short', () => {
  expect(formatRange({ signed: true, width: 16 })).toBe('-32,768 to 32,767')
  expect(formatRange({ signed: false, width: 63 })).toBe('0 to 2⁶³-1')
})
