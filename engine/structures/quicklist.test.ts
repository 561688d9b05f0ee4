import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Heap, NO_BLOCK } from '../memory/heap'
import { elementText } from '../testing/arbitraries'
import { toElement } from './listpack-element'
import { NodeLimit } from './node-limit'
import { Quicklist } from './quicklist'

function createList(size: number, depth: number) {
  const heap = new Heap()
  return { heap, list: new Quicklist(heap, new NodeLimit({ 'list-max-listpack-size': size }), depth) }
}

test('it behaves as an array does under every node limit and compression depth', () => {
  const step = fc.record({
    action: fc.constantFrom('push', 'push', 'insert', 'insert', 'set', 'removeRange', 'removeMatches'),
    end: fc.constantFrom('head', 'tail'),
    text: elementText,
    pick: fc.nat(),
    count: fc.integer({ min: 1, max: 4 }),
  })
  fc.assert(
    fc.property(
      fc.constantFrom(-1, 1, 3, 8),
      fc.nat(2),
      fc.array(step, { maxLength: 150, size: 'max' }),
      (size, depth, steps) => {
        const { heap, list } = createList(size, depth)
        const model: string[] = []
        for (const { action, end, text, pick, count } of steps) {
          const index = pick % model.length
          if (action === 'push' || model.length === 0) {
            list.push(end, Bytes.of(text))
            model[end === 'head' ? 'unshift' : 'push'](text)
          } else if (action === 'insert') {
            list.insertBeside(index, end, Bytes.of(text))
            model.splice(end === 'head' ? index : index + 1, 0, text)
          } else if (action === 'set') list.setAt(index, Bytes.of((model[index] = text)))
          else if (action === 'removeRange') list.removeRange(index, model.splice(index, count).length)
          else {
            const removed = Math.min(count, model.filter((other) => other === text).length)
            expect(list.removeMatches(toElement(Bytes.of(text)), end, count)).toBe(removed)
            for (let left = removed; left > 0; left--)
              model.splice(model[end === 'head' ? 'indexOf' : 'lastIndexOf'](text), 1)
          }
        }
        const [forwards, backwards] = [[], []]
        if (model.length > 0) {
          list.walk(0, list.length, 'head', (element) => forwards.push(element))
          list.walk(list.length - 1, list.length, 'tail', (element) => backwards.unshift(element))
        }
        expect([forwards.map(String), backwards.map(String)]).toEqual([model, model])
        expect(list.nodes.byteSize).toBe(heap.allocatedBytes)
        list.nodes.release()
        expect(heap.allocatedBytes).toBe(0)
      },
    ),
  )
})

test('only the inner nodes are compressed', () => {
  const { list } = createList(2, 2)
  const { nodes } = list
  const compressed = () => {
    const marks = []
    for (let node = nodes.head; node !== NO_BLOCK; node = nodes.neighbour(node, 'tail'))
      marks.push(nodes.isCompressed(node) ? 'z' : '-')
    return marks.join('')
  }
  for (let left = 14; left > 0; left--) list.push('tail', Bytes.of('x'.repeat(100)))
  expect(compressed()).toBe('--zzz--')
  list.removeRange(0, 4)
  expect(compressed()).toBe('--z--')
})
