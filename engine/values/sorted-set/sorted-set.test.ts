import fc from 'fast-check'
import { expect, test } from 'vitest'
import { seededRandom } from '../../testing/seeded-random'
import { SortedSetValue } from '.'
import { Bytes } from '../../base/bytes'
import { ValueSpace } from '../value-space'
import { copyValue, createValue, destroyValue } from '../value-types'

const member = fc.oneof(fc.nat(40).map(String), fc.constantFrom('', 'a', '007', '-1', '\xff'.repeat(70)))
const score = fc.oneof(
  fc.integer({ min: -3, max: 3 }),
  fc.double({ noNaN: true }).map((value) => value + 0),
)
const action = fc.oneof(
  { weight: 8, arbitrary: fc.tuple(fc.constant('add'), member, score) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('remove'), member) },
  fc.tuple(fc.constant('removeRange'), fc.nat(20), fc.nat(4)),
  fc.tuple(fc.constant('compact')),
)

const inOrder = (model) => [...model].sort(([a, x], [b, y]) => x - y || (a < b ? -1 : 1))

function entriesOf(set, ...range) {
  const entries = []
  set.forEach((name, value) => entries.push([String(name), value]), ...range)
  return entries
}

function apply(set, model, [kind, first, second]) {
  if (kind === 'add') {
    expect(set.add(Bytes.of(first), second)).toBe(!model.has(first))
    model.set(first, second)
  } else if (kind === 'remove') expect(set.remove(Bytes.of(first))).toBe(model.delete(first))
  else if (kind === 'compact') set.compact()
  else {
    set.removeRange(first, Math.min(first + second, model.size))
    for (const [name] of inOrder(model).slice(first, first + second)) model.delete(name)
  }
}

test.each([
  ['as a listpack', 512, 512],
  ['as a skiplist', 0, 0],
  ['while it converts', 12, 64],
])('a sorted set behaves as a sorted map %s, and accounts for every byte', (_, entries, memberBytes) => {
  const limits = { 'zset-max-listpack-entries': entries, 'zset-max-listpack-value': memberBytes }
  fc.assert(
    fc.property(fc.array(action, { maxLength: 120, size: 'max' }), score, (actions, bound) => {
      const space = new ValueSpace(limits, seededRandom(1))
      const original = createValue(space, Bytes.of('key'), SortedSetValue)
      const model = new Map()
      for (const step of actions) apply(original, model, step)
      expect(original.memoryBytes).toBe(space.heap.allocatedBytes)

      const expected = inOrder(model)
      for (const set of [copyValue(original, Bytes.of('copy')), original]) {
        expect(set.encoding).toBe(original.encoding)
        expect(entriesOf(set)).toEqual(expected)
        expect(entriesOf(set, 2, 9, true)).toEqual(expected.slice(2, 9).reverse())
        expect(expected.map(([name]) => [name, set.scoreOf(Bytes.of(name))])).toEqual(expected)
        expect(expected.map(([name]) => set.rankOf(Bytes.of(name)))).toEqual([...expected.keys()])
        expect(set.countBelowScore(bound, false)).toBe(expected.filter(([, value]) => value < bound).length)
        expect(set.countBelowScore(bound, true)).toBe(expected.filter(([, value]) => value <= bound).length)
        destroyValue(set)
      }
      expect([space.heap.allocatedBytes, space.rootCount]).toEqual([0, 0])
    }),
  )
})
