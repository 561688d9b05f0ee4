import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Heap } from '../memory/heap'
import { NameTree } from './name-tree'

const tail = fc.string({ unit: fc.constantFrom('\x00', 'a', '\x7f', '\x80', '\xff'), maxLength: 3 })
const entry = fc.record({
  group: fc.constantFrom(-(2 ** 31), 0, 7, 2 ** 31 - 1),
  name: fc.tuple(fc.constantFrom('', 'abc', 'abcdefg', 'abcdefghij'), tail).map((parts) => parts.join('')),
})
const order = (a, b) => a.group - b.group || (a.name < b.name ? -1 : Number(a.name > b.name))

test('it agrees with a sorted array through adds and removals, and frees what it removes', () => {
  const step = fc.record({ entry, action: fc.constantFrom('add', 'add', 'add', 'remove', 'remove some') })
  const steps = fc.array(step, { maxLength: 400, size: 'max' })
  fc.assert(
    fc.property(fc.constantFrom(4, 5, 16), steps, fc.nat(), (slotsPerNode, steps, stride) => {
      const heap = new Heap()
      const tree = new NameTree(heap, slotsPerNode)
      const emptyBytes = heap.allocatedBytes
      const model = []
      const removeAt = (index) => {
        const [{ group, name }] = model.splice(index, 1)
        expect(tree.remove(group, Bytes.of(name))).toBe(true)
      }

      for (const { entry, action } of steps) {
        const name = Bytes.of(entry.name)
        const rank = model.filter((other) => order(other, entry) < 0).length
        const known = model.find((other) => order(other, entry) === 0)
        expect([tree.rank(entry.group, name), tree.find(entry.group, name)]).toEqual([rank, known?.handle])
        if (action === 'add') {
          const handle = tree.add(entry.group, name)
          if (known) expect(handle).toBe(known.handle)
          else model.splice(rank, 0, { ...entry, handle })
        } else if (known || (action === 'remove some' && rank < model.length)) removeAt(rank)
        else expect(tree.remove(entry.group, name)).toBe(false)
      }

      expect(tree.size).toBe(model.length)
      expect(model.map((_, rank) => tree.nameOf(tree.at(rank)).toString())).toEqual(model.map((e) => e.name))
      while (model.length > 0) {
        const rank = stride % model.length
        expect(tree.at(rank)).toBe(model[rank].handle)
        removeAt(rank)
      }
      expect([tree.size, heap.allocatedBytes]).toEqual([0, emptyBytes])
    }),
    { numRuns: 60 },
  )
})

test('a tally starts at zero and stays with its name while the tree changes', () => {
  const tree = new NameTree()
  expect(tree.addToTally(tree.add(0, Bytes.of('m')), 5)).toBe(5)
  for (let n = 0; n < 1000; n++) tree.add(0, Bytes.of(String(n)))
  expect(tree.tallyOf(tree.find(0, Bytes.of('m')))).toBe(5)
})

test('memory is given back when most names go', () => {
  const heap = new Heap()
  const tree = new NameTree(heap)
  const names = Array.from({ length: 50_000 }, (_, n) => Bytes.of(String(n).padStart(6, '0')))
  for (const name of names) tree.add(0, name)
  const full = heap.allocatedBytes
  names.forEach((name, n) => n % 50 === 0 || tree.remove(0, name))
  expect(tree.nameOf(tree.at(999)).toString()).toBe('049950')
  expect(heap.allocatedBytes).toBeLessThan(full / 20)
})
