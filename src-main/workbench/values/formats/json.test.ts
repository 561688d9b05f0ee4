import fc from 'fast-check'
import { expect, test } from 'vitest'
import { attemptEdit, decode, edit } from '../testing/coding'
import { tokensOf } from './tokens'

const asJson = { layers: [], format: 'json' as const }
const editJson = async (json: string, change: (text: string) => string) =>
  (await edit(Buffer.from(json), change, asJson)).toString()
const value = fc.jsonValue({ maxDepth: 4 })

test('an edit leaves every other byte as it was', async () => {
  const odd = ' { "id" :9007199254740993,"p":1.10,\r\n\t"a":"\\u00e9\\/", "a":1E+2 ,"n":  1, "z":[ ] }\n'
  const change = (text: string) => text.replace(/("n": +)1/, '$12').replace('1E+2', 'null')
  expect(await editJson(odd, change)).toBe(change(odd))
})

test('changing any scalars keeps any white space', () =>
  fc.assert(
    fc.asyncProperty(
      value,
      fc.infiniteStream(fc.constantFrom('', ' ', '\r\n', '\t ')),
      async (data, gaps) => {
        const tokens = [...tokensOf(JSON.stringify([data, 1, true]))]
        const json = tokens.map(({ text }) => gaps.next().value + text).join('')
        const change = (text: string) => text.replaceAll('1', '2').replaceAll('true', 'null')
        expect((await decode(Buffer.from(json))).lock).toBe(null)
        expect(await editJson(json, change)).toBe(change(json))
      },
    ),
  ))

test('whatever is typed is written in the style of the stored value', () =>
  fc.assert(
    fc.asyncProperty(value, value, fc.constantFrom(0, 2, 4, '\t'), async (before, after, space) => {
      const [stored, wanted] = [before, after].map((data) => ({ kept: [1, 2], data }))
      const saved = await editJson(JSON.stringify(stored, null, space), () => JSON.stringify(wanted, null, 3))
      expect(saved).toBe(JSON.stringify(wanted, null, space))
    }),
  ))

test('members added at both ends leave the odd spacing between them', async () => {
  const change = (text: string) => text.replace('{', '{"new":[1,2],').replace(/}$/, ',"last":0}')
  expect(await editJson('{"a": 1, "b" :  2, "c": 3}', change)).toBe(
    '{"new": [1, 2], "a": 1, "b" :  2, "c": 3, "last": 0}',
  )
})

test.each([
  ['{"a": 1,}', 8],
  ['{"a": tru}', 6],
  ['[1 2]', 3],
])('%s is refused with the place of the mistake', async (typed, at) => {
  expect(await attemptEdit(Buffer.from('{}'), () => typed)).toEqual({ problem: { kind: 'syntax', at } })
})

test("the notation's extensions are not JSON", async () => {
  expect(await attemptEdit(Buffer.from('{}'), () => "[h'00']")).toHaveProperty('problem.kind', 'syntax')
})
