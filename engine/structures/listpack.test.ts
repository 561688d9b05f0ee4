import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../base/bytes'
import { Heap } from '../memory/heap'
import { elementText } from '../testing/arbitraries'
import { Listpack, NO_POSITION } from './listpack'

function emptyListpack(heap = new Heap()) {
  return new Listpack(heap, Listpack.allocate(heap))
}

test('it splices, walks both ways and finds as an array does', () => {
  const splice = fc.tuple(fc.nat(), fc.nat(2), fc.array(elementText, { maxLength: 3 }))
  fc.assert(
    fc.property(fc.array(splice, { maxLength: 30, size: 'max' }), elementText, (splices, needle) => {
      const heap = new Heap()
      const listpack = emptyListpack(heap)
      const model: string[] = []
      for (const [pick, removals, texts] of splices) {
        const index = pick % (model.length + 1)
        const position = index === model.length ? listpack.end : listpack.seek(index)
        listpack.splice(position, model.splice(index, removals, ...texts).length, texts.map(Bytes.of))
      }
      const [forwards, backwards] = [[], []]
      for (let at = listpack.first; at !== NO_POSITION; at = listpack.next(at))
        forwards.push(String(listpack.bytesAt(at)))
      for (let at = listpack.last; at !== NO_POSITION; at = listpack.previous(at))
        backwards.unshift(String(listpack.bytesAt(at)))
      expect([listpack.length, forwards, backwards]).toEqual([model.length, model, model])
      expect(listpack.find(Bytes.of(needle))).toBe(
        model.includes(needle) ? listpack.seek(model.indexOf(needle)) : NO_POSITION,
      )
      heap.free(listpack.block)
      expect(heap.allocatedBytes).toBe(0)
    }),
  )
})

test('its bytes are those of an RDB file', () => {
  const listpack = emptyListpack()
  for (const text of ['a', '5', '-1', '70000']) listpack.append(Bytes.of(text))
  expect(listpack.bytes.view().toString('hex')).toBe(
    ['14000000', '0400', '816102', '0501', 'dfff02', 'f270110104', 'ff'].join(''),
  )
})

test('it counts past what its header can say', () => {
  const listpack = emptyListpack()
  for (let left = 65_540; left > 0; left--) listpack.append(1)
  expect(listpack.length).toBe(65_540)
  listpack.remove(listpack.first, 10)
  expect(listpack.length).toBe(65_530)
})
