import { NO_BLOCK, type Block, type Heap } from './heap'

/** Most records. One often lies across two cache lines. */
const PREFETCHED_BYTES = 64

const sink = new Int32Array(1)

/**
 * Brings the start of the first `count` blocks into the processor's cache. These loads wait for memory side by side,
 * where the work on the blocks would wait for one after the other. The less the loop does, the more of them overlap.
 */
export function prefetchBlocks(heap: Heap, blocks: ArrayLike<number>, count = blocks.length): void {
  let nth = 0
  while (nth < count && blocks[nth] === NO_BLOCK) nth++
  if (nth === count) return
  // The others are probably as large, and each line beyond their ends would cost as much as one of their own.
  const reach = (Math.min(heap.capacity(blocks[nth] as Block), PREFETCHED_BYTES) >>> 2) - 1
  let loaded = 0
  for (; nth < count; nth++) {
    const words = heap.words(blocks[nth] as Block)
    const first = heap.offset(blocks[nth] as Block) >>> 2
    if (first + reach < words.length) loaded ^= words[first]! ^ words[first + reach]!
  }
  // Or the compiler would drop the loads.
  sink[0] = loaded
}
