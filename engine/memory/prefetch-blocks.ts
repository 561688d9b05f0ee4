import type { Block, Heap } from './heap'

const sink = new Int32Array(1)

/**
 * Brings about so many words of each block into the processor's cache. These loads wait for memory side by side,
 * where the work on the blocks would wait for one after the other.
 */
export function prefetchBlocks(heap: Heap, blocks: ArrayLike<number>, count: number): void {
  let loaded = 0
  for (let nth = 0; nth < blocks.length; nth++) {
    const block = blocks[nth] as Block
    const words = heap.words(block)
    const first = heap.offset(block) >>> 2
    loaded ^= words[first]! ^ words[Math.min(first + count, words.length) - 1]!
  }
  // Or the compiler would drop the loads.
  sink[0] = loaded
}
