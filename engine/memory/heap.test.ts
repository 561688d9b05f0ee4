import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Heap, type Block } from './heap'
import { capacityOfClass, sizeClassOf } from './size-classes'

const size = fc.oneof({ weight: 5, arbitrary: fc.nat(300) }, fc.nat(70_000), fc.nat(600_000))

test('a size gets the smallest class that holds it', () => {
  fc.assert(
    fc.property(fc.oneof(size, fc.nat(2 ** 30)), (bytes) => {
      const sizeClass = sizeClassOf(bytes)
      expect(capacityOfClass(sizeClass)).toBeGreaterThanOrEqual(bytes)
      if (sizeClass > 0) expect(capacityOfClass(sizeClass - 1)).toBeLessThan(bytes)
    }),
    { numRuns: 2000 },
  )
})

test('blocks keep their bytes through any allocating, resizing and freeing, and nothing is left over', () => {
  const step = fc.tuple(fc.constantFrom('allocate', 'allocate', 'resize', 'free'), size, fc.nat())
  fc.assert(
    fc.property(fc.array(step, { maxLength: 120, size: 'max' }), (steps) => {
      const heap = new Heap()
      const live: { block: Block; length: number; fill: number }[] = []
      const holds = (block: Block, length: number, fill: number) =>
        heap.bytes(block, 0, length).view().equals(Buffer.alloc(length, fill))
      for (const [fill, [action, length, pick]] of steps.entries()) {
        const [old] = action === 'allocate' ? [] : live.splice(pick % live.length, 1)
        if (old && action === 'free') {
          heap.free(old.block)
          continue
        }
        const block = old ? heap.resize(old.block, length) : heap.allocateZeroed(length)
        expect(holds(block, Math.min(length, old?.length ?? length), old?.fill ?? 0)).toBe(true)
        heap.bytes(block, 0, length).view().fill(fill)
        live.push({ block, length, fill })
      }
      expect(live.every(({ block, length, fill }) => holds(block, length, fill))).toBe(true)
      for (const { block } of live) heap.free(block)
      expect(heap.allocatedBytes).toBe(0)
    }),
    { numRuns: 60 },
  )
})

test.each([
  ['oldest', (blocks) => blocks],
  ['newest', (blocks) => blocks.toReversed()],
])('pages go back to the system when their blocks are freed, the %s first', (_, inOrder) => {
  const heap = new Heap()
  const blocks = Array.from({ length: 100_000 }, () => heap.allocate(64))
  expect(heap.reservedBytes).toBeGreaterThanOrEqual(6_400_000)
  for (const block of inOrder(blocks)) heap.free(block)
  expect(heap.reservedBytes).toBeLessThanOrEqual(256 * 1024)
})

test('pages grow with their class, and leave at most a quarter of it unused', () => {
  const heap = new Heap()
  const pages = []
  heap.beforeGrowing = (bytes) => pages.push({ bytes, held: heap.allocatedBytes })
  for (let count = 0; count < 20_000; count++) heap.allocate(1024)
  expect(pages.filter(({ bytes, held }) => bytes > Math.max(held / 4, 256 * 1024))).toEqual([])
  expect(pages.at(-1).bytes).toBe(2 * 2 ** 20)
})

test('a store holds more large values than it can have pages', () => {
  const heap = new Heap()
  const blocks = Array.from({ length: 20_000 }, () => heap.allocate(70_000))
  expect(new Set(blocks).size).toBe(blocks.length)
})

test('a block beyond the largest is refused with an OOM error', () => {
  expect(() => new Heap().allocate(2 ** 31)).toThrow(/^OOM/)
})
