import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Heap, NO_BLOCK } from '../memory/heap'
import { seededRandom } from '../testing/seeded-random'
import { Skiplist } from './skiplist'
import { prefetchPaths } from './skiplist-prefetch'

const score = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ noNaN: true }))
const action = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(fc.constant('link'), score) },
  { weight: 2, arbitrary: fc.tuple(fc.constant('rescore'), fc.nat(), score) },
  fc.tuple(fc.constant('prefetch'), fc.array(score)),
  fc.tuple(fc.constant('unlink'), fc.nat()),
  fc.tuple(fc.constant('unlinkRange'), fc.nat(), fc.nat(6)),
)

test.each([
  ['of the usual heights', (seed) => seededRandom(seed)],
  ['that are all as tall as can be', () => () => 0],
])('a skiplist keeps order and ranks, with nodes %s', (_, randomFrom) => {
  fc.assert(
    fc.property(fc.array(action, { maxLength: 200, size: 'max' }), fc.nat(), (actions, seed) => {
      const heap = new Heap()
      const list = new Skiplist(heap, randomFrom(seed))
      const model = []
      for (const [index, [kind, first, second]] of actions.entries()) {
        const rank = first % model.length
        if (kind === 'link') {
          const node = list.createNode(Bytes.of(String(index)), first)
          if (index % 2) list.link(node)
          else list.linkLikelyFirst(node)
          model.push({ node, name: String(index), score: first })
        } else if (model.length === 0) continue
        else if (kind === 'prefetch')
          prefetchPaths(
            list,
            model.slice(0, 10).map(({ node }) => node),
            [...first, -3, -1, 0, 2],
          )
        else if (kind === 'rescore') list.rescore(model[rank].node, (model[rank].score = second))
        else if (kind === 'unlink') {
          const [{ node }] = model.splice(rank, 1)
          list.unlink(node)
          heap.free(node)
        } else list.unlinkRange(rank, model.splice(rank, second).length, (node) => heap.free(node))
        model.sort((a, b) => a.score - b.score || (a.name < b.name ? -1 : 1))
      }

      const nodes = model.map(({ node }) => node)
      expect(list.length).toBe(nodes.length)
      expect(nodes.map((_, rank) => list.nodeAt(rank))).toEqual(nodes)
      expect(nodes.map((node) => list.rankOf(node))).toEqual([...nodes.keys()])
      expect(nodes.map((node) => list.next(node))).toEqual([...nodes, NO_BLOCK].slice(1))
      expect(nodes.map((node) => list.previous(node))).toEqual([NO_BLOCK, ...nodes].slice(0, -1))
      list.unlinkRange(0, nodes.length, (node) => heap.free(node))
      list.release()
      expect(heap.allocatedBytes).toBe(0)
    }),
  )
})

test('hints that later moves have outdated lead no search astray in a long list', () => {
  const random = seededRandom(1)
  const list = new Skiplist(new Heap(), random)
  const nodes = Array.from({ length: 20_000 }, (_, index) => list.createNode(Bytes.of(String(index)), index))
  for (const node of nodes) list.link(node)
  for (let round = 0; round < 500; round++) {
    // Close together, so that they move one another's hints.
    const from = Math.floor(random() * (nodes.length - 40))
    const nearby = () => list.nodeAt(from + Math.floor(random() * 40))
    const moves = Array.from({ length: 16 }, (_, nth) => [nearby(), nth % 4 ? list.score(nearby()) : from])
    prefetchPaths(
      list,
      moves.map(([node]) => node),
      moves.map(([, score]) => score),
    )
    for (const [node, score] of moves) list.rescore(node, score)
  }
  nodes.sort((a, b) => (list.comesBefore(a, b) ? -1 : 1))
  expect(nodes.map((_, rank) => list.nodeAt(rank))).toEqual(nodes)
})

test('names of one score are in the order of their bytes, whatever their blocks held before', () => {
  const name = fc
    .array(fc.constantFrom(0, 1, 0x7f, 0x80, 0xff), { maxLength: 10 })
    .map((bytes) => Buffer.from(bytes))
  fc.assert(
    fc.property(name, fc.array(name, { maxLength: 40, size: 'max' }), (prefix, ends) => {
      const heap = new Heap()
      const list = new Skiplist(heap, seededRandom(1))
      const names = ends.map((end) => Buffer.concat([prefix, end]))
      for (const name of names) {
        heap.free(list.createNode(Bytes.of('\xff'.repeat((name.length + 3) & ~3)), 0))
        list.link(list.createNode(Bytes.wrap(name), 0))
      }
      const listed = names.map((_, rank) => list.records.name(list.nodeAt(rank)).view())
      expect(listed).toEqual(names.toSorted((a, b) => a.compare(b)))
    }),
  )
})

test('a search looks at a number of nodes that grows with the logarithm of the length', () => {
  const length = 4 ** 7
  const list = new Skiplist(new Heap(), seededRandom(1))
  for (let score = 0; score < length; score++) list.link(list.createNode(Bytes.empty, score))
  let looks = 0
  for (let score = 0; score < length; score++)
    list.countLeading((node) => ++looks > 0 && list.score(node) < score)
  expect(looks / length).toBeLessThan(4 * 7)
})
