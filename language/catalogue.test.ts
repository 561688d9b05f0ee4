import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import catalogue from './zh-CN.json'

const literal = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|`([^`$]*)`/.source
// A plural is kept under its last form, which follows the count and the singular.
const call = new RegExp(`(?<![\\w.$])(?:t\\(|tn\\([^]*?,\\s*(?:${literal}),)\\s*(?:${literal})`, 'g')

const sources = ['src-main', 'src-renderer']
  .map((folder) => join(import.meta.dirname, '..', folder))
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((path) => /(?<!\.test)\.(ts|vue)$/.test(path))
  .map((path) => ({ path, code: readFileSync(path, 'utf8') }))

const texts = new Set(
  sources.flatMap(({ code }) =>
    [...code.matchAll(call)].map((found) => (found[4] ?? found[5] ?? found[6]).replace(/\\(.)/g, '$1')),
  ),
)

const marksOf = (text) => [...new Set(text.match(/\{\w+\}/g))].sort()

test('every text is a literal, so that the catalogue can be checked', () => {
  const callsIn = (code, pattern) => code.match(pattern)?.length ?? 0
  const others = sources.filter(({ code }) => callsIn(code, /(?<![\w.$])tn?\(/g) !== callsIn(code, call))
  expect(others.map(({ path }) => path)).toEqual([])
})

test('every text has a Chinese one', () => {
  expect([...texts].filter((text) => !Object.hasOwn(catalogue, text))).toEqual([])
})

test('the catalogue holds no text that has gone from the source', () => {
  expect(Object.keys(catalogue).filter((text) => !texts.has(text))).toEqual([])
})

test('a translation has the values of its original', () => {
  const differing = Object.entries(catalogue).filter(([from, to]) => `${marksOf(from)}` !== `${marksOf(to)}`)
  expect(differing).toEqual([])
})
