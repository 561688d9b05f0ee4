import fc from 'fast-check'
import { beforeEach, expect, test } from 'vitest'
import { createTestWindow } from '../testing/test-window'
import { readDocs } from './command-docs'
import { suggest } from './suggestions'

let docs
beforeEach(async () => {
  docs ??= readDocs(await createTestWindow().source.run(0, ['COMMAND', 'DOCS']))
})

test.each([
  ['hset', 'key field value [field value ...]'],
  ['hset k a ', 'value [field value ...]'],
  ['hset k "a b', 'value [field value ...]'],
  ['hset k a b ', '[field value ...]'],
  ['del a ', '[key ...]'],
  ['blpop a ', '[key ...] timeout'],
  ['zadd k nx ', '[GT|LT] [CH] [INCR] score member [score member ...]'],
  ['zadd k ch ', '[NX|XX] [GT|LT] [INCR] score member [score member ...]'],
  ['zadd k nx 1 ', 'member [score member ...]'],
  ['zrange k 0 1 rev limit ', 'offset count [BYSCORE|BYLEX] [WITHSCORES]'],
  ['xread count 1 streams ', 'key [key ...] id [id ...]'],
  ['PING\nconfig get ', 'parameter [parameter ...]'],
  ['get a b ', ''],
  ['# get ', ''],
])('the hint after %j is %j', (text, hint) => {
  expect(suggest(docs, text).hint).toBe(hint)
})

test.each([
  ['hgeta', ['HGETALL'], false],
  ['config re', ['RESETSTAT', 'REWRITE'], false],
  ['set k v e', ['EX', 'EXAT'], false],
  ['set k v ex 1 e', [], false],
  ['lmove a b left ', ['LEFT', 'RIGHT'], false],
  ['rename a ', [], true],
  ['xread streams ', [], true],
])('%j completes to %j', (text, completions, takesKey) => {
  const found = suggest(docs, text)
  expect([found.completions.map((each) => each.text), found.takesKey]).toEqual([completions, takesKey])
})

test('whatever is typed, a completion replaces only the end of the text', () => {
  const piece = fc.constantFrom(...docs.keys(), ' ', ' ', ' ', ' a ', ' GET ', '"', "'", '\\', '\n')
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => {
      const { from, completions } = suggest(docs, text)
      const begun = text.slice(from).replace(/["'\\]/g, '')
      for (const completion of completions) expect(completion.text.startsWith(begun)).toBe(true)
    }),
  )
})
