import { NO_BLOCK, type Block, type Heap } from './heap'

/** 64 bytes: most records, which seldom lie in one cache line. */
const PREFETCHED_WORDS = 16

const sink = new Int32Array(1)

/**
 * Brings the start of the first `count` blocks into the processor's cache. These loads wait for memory side by side,
 * where the work on the blocks would wait for one after the other.
 */
export function prefetchBlocks(heap: Heap, blocks: ArrayLike<number>, count = blocks.length): void {
  let loaded = 0
  for (let nth = 0; nth < count; nth++) {
    const block = blocks[nth] as Block
    if (block === NO_BLOCK) continue
    const words = heap.words(block)
    const first = heap.offset(block) >>> 2
    loaded ^= words[first]! ^ words[Math.min(first + PREFETCHED_WORDS, words.length) - 1]!
  }
  // Or the compiler would drop the loads.
  sink[0] = loaded
}
