import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../../base/bytes'
import { Heap } from '../../memory/heap'
import { seededRandom } from '../../testing/seeded-random'
import { PathSet } from './path-set'

const ROOT = { path: Bytes.empty, depth: 0 }
const unit = fc.constantFrom(...'\x00\x01\x02\x03\x04a\x81\xfd\xfe\xff', ':', ':', ':', 'shared prefix')
const name = fc.string({ unit, maxLength: 6 })

/** The slow and obvious way: each folder with its count and then its rows, and after the folders the keys. */
function expectedRows(keys: string[], parent = '') {
  const rests = keys.filter((key) => key.startsWith(parent)).map((key) => key.slice(parent.length))
  const folders = new Set(rests.filter((rest) => rest.includes(':')).map((rest) => rest.split(':')[0]))
  return [
    ...[...folders].sort().flatMap((folder) => {
      const path = `${parent}${folder}:`
      return [[path, keys.filter((key) => key.startsWith(path)).length], ...expectedRows(keys, path)]
    }),
    ...rests
      .filter((rest) => !rest.includes(':'))
      .sort()
      .map((rest) => parent + rest),
  ]
}

function rowsOf(set: PathSet, parent = ROOT) {
  const ranksOf = (kind) => {
    const [from, to] = [false, true].map((isPast) => set.rank(parent, kind, Bytes.empty, isPast))
    return Array.from({ length: to - from }, (_, nth) => from + nth)
  }
  return [
    ...ranksOf('folder').flatMap((rank) => {
      const folder = set.folderAt(parent, rank)
      return [[folder.path.toString(), folder.keys], ...rowsOf(set, folder)]
    }),
    ...ranksOf('key').map((rank) => set.nameOf(set.keyAt(rank)).toString()),
  ]
}

test('filled at once and then changed, it is the tree that splitting and sorting gives, and frees what it removes', () => {
  const first = fc.uniqueArray(name, { maxLength: 150, size: 'max' })
  const steps = fc.array(fc.oneof(name, fc.nat()), { maxLength: 150, size: 'max' })
  fc.assert(
    fc.property(fc.constantFrom(2, 5, 16, 512), first, steps, (capacity, keys, steps) => {
      const heap = new Heap()
      const set = new PathSet(Bytes.of(':'), heap, capacity)
      const entries = new Map(keys.map((key) => [key, set.stage(Bytes.of(key))]))
      Array.from(set.settle())
      expect(rowsOf(set)).toEqual(expectedRows(keys))
      for (const step of steps) {
        const key = typeof step === 'string' ? step : ([...entries.keys()][step % entries.size] ?? '')
        expect(set.find(Bytes.of(key))).toBe(entries.get(key))
        if (typeof step === 'string') entries.set(key, set.add(Bytes.of(key)))
        else expect(set.remove(Bytes.of(key))).toBe(entries.delete(key))
      }
      expect(rowsOf(set)).toEqual(expectedRows([...entries.keys()]))
      for (const key of entries.keys()) set.remove(Bytes.of(key))
      expect([set.size, rowsOf(set), heap.allocatedBytes]).toEqual([0, [], 0])
    }),
    { numRuns: 50 },
  )
})

test('many names, some with long shared prefixes, are sorted with pauses', () => {
  const random = seededRandom(1)
  const prefixes = ['', 'key:0000', 'x'.repeat(70), `${'x'.repeat(70)}\xff`]
  const tail = () => String(Math.floor(random() * 1e6)) + String.fromCharCode(random() * 256)
  const names = Array.from({ length: 40_000 }, (_, n) => prefixes[n % 4] + tail())
  const unique = [...new Set([...names, 'y'.repeat(5000)])]
  const set = new PathSet(Bytes.empty)
  for (const name of unique) set.stage(Bytes.of(name))
  expect([...set.settle()].length).toBeGreaterThan(10)
  expect(unique.map((_, rank) => set.nameOf(set.keyAt(rank))).join()).toBe(unique.sort().join())
})
