import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { seededRandom } from '../testing/seeded-random'
import { HashValue, NEVER } from './hash'
import { ValueSpace, type EncodingLimits } from './value-space'
import { copyValue, createValue, destroyValue } from './value-types'

type Model = Map<string, [value: string, expiry: number]>

const field = fc.oneof(fc.nat(40).map(String), fc.constantFrom('', 'a', 'name', '007', '\xff'.repeat(70)))
const value = fc.oneof(fc.bigInt().map(String), fc.string({ maxLength: 90, size: 'max' }))
const time = fc.integer({ min: 1, max: 30 })
const action = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant('set'), field, value, fc.boolean()) },
  { weight: 4, arbitrary: fc.tuple(fc.constant('setExpiry'), field, fc.option(time, { nil: NEVER })) },
  fc.tuple(fc.constant('delete'), field),
  fc.tuple(fc.constant('expire'), time),
)

function spaceWith(entries: number, valueBytes: number) {
  const limits = { 'hash-max-listpack-entries': entries, 'hash-max-listpack-value': valueBytes }
  return new ValueSpace(limits as EncodingLimits, seededRandom(1))
}

function contentsOf(hash: HashValue): Model {
  const found: Model = new Map()
  let cursor = 0
  do cursor = hash.scan(cursor, 3, (name, text, expiry) => found.set(String(name), [String(text), expiry]))
  while (cursor !== 0)
  return found
}

test.each([
  ['as a listpack', 512, 512],
  ['as a hash table', 0, 0],
  ['while it converts', 12, 80],
])('a hash behaves as a map %s, and accounts for every byte', (_, entries, valueBytes) => {
  fc.assert(
    fc.property(fc.array(action, { maxLength: 150, size: 'max' }), (actions) => {
      const space = spaceWith(entries, valueBytes)
      const hash = createValue(space, Bytes.of('key'), HashValue)
      const model: Model = new Map()
      for (const step of actions) {
        if (step[0] === 'expire') {
          hash.expireMembers(step[1], Infinity)
          for (const [name, [, expiry]] of model) if (expiry < step[1]) model.delete(name)
          continue
        }
        const [name, before] = [Bytes.of(step[1]), model.get(step[1])]
        expect([hash.get(name)?.toString(), hash.expiryOf(name)]).toEqual(before ?? [undefined, undefined])
        if (step[0] === 'set') {
          expect(hash.set(name, Bytes.of(step[2]), step[3])).toBe(!before)
          model.set(step[1], [step[2], step[3] && before ? before[1] : NEVER])
        } else if (step[0] === 'delete') expect(hash.delete(name)).toBe(model.delete(step[1]))
        else if (before) hash.setExpiry(name, (before[1] = step[2]))
      }
      expect(hash.length).toBe(model.size)
      expect(hash.earliestMemberExpiry).toBe(Math.min(...[...model.values()].map(([, expiry]) => expiry)))
      expect(hash.memoryBytes).toBe(space.heap.allocatedBytes)

      const copy = copyValue(hash, Bytes.of('copy')) as HashValue
      expect([copy.encoding, contentsOf(hash)]).toEqual([hash.encoding, model])
      destroyValue(hash)
      expect(contentsOf(copy)).toEqual(model)
      destroyValue(copy)
      expect([space.heap.allocatedBytes, space.rootCount]).toEqual([0, 0])
    }),
  )
})

test.each([512, 0])(
  'with a listpack limit of %i, expiry takes the earliest and stops at its limit',
  (entries) => {
    const hash = createValue(spaceWith(entries, 64), Bytes.of('key'), HashValue)
    for (const expiry of [4, 2, 5, 1, 3]) {
      hash.set(Bytes.of(`f${expiry}`), Bytes.empty)
      hash.setExpiry(Bytes.of(`f${expiry}`), expiry)
    }
    hash.expireMembers(5, 2)
    expect([...contentsOf(hash).keys()].sort()).toEqual(['f3', 'f4', 'f5'])
  },
)
