import { NO_BLOCK, type Block } from '../memory/heap'
import { prefetchBlocks } from '../memory/prefetch-blocks'
import type { Skiplist } from './skiplist'

/** A shorter list stays in the cache by itself. */
const PREFETCH_FROM = 16_384
const MOST_SEARCHES = 32

// One search in each place: its score, the node that it has reached, its level there, and the node to try next.
const scores = new Float64Array(MOST_SEARCHES)
const reached = new Int32Array(MOST_SEARCHES)
const levels = new Int32Array(MOST_SEARCHES)
const tried = new Int32Array(MOST_SEARCHES)

/**
 * Brings the paths to these scores into the processor's cache. One search waits for memory at every step, so these
 * take their steps in turn, and wait side by side.
 */
export function prefetchPaths(list: Skiplist, targets: readonly number[]): void {
  if (list.length < PREFETCH_FROM) return
  let count = Math.min(targets.length, MOST_SEARCHES)
  for (let search = 0; search < count; search++) {
    scores[search] = targets[search]!
    reached[search] = list.head
    levels[search] = list.height - 1
    tried[search] = list.next(list.head, list.height - 1)
  }
  while (count > 0) {
    let going = 0
    for (let search = 0; search < count; search++) if (step(list, search, going)) going++
    count = going
    prefetchBlocks(list.records.heap, tried, count)
  }
}

/** Takes one step, and moves the search to `place`. Returns whether it has a node left to try. */
function step(list: Skiplist, search: number, place: number): boolean {
  const candidate = tried[search] as Block
  const isPassed = list.score(candidate) < scores[search]!
  const node = isPassed ? candidate : (reached[search] as Block)
  let level = levels[search]!
  let next = list.next(node, level)
  while (next === candidate || next === NO_BLOCK) {
    if (--level < 0) return false
    next = list.next(node, level)
  }
  scores[place] = scores[search]!
  reached[place] = node
  levels[place] = level
  tried[place] = next
  return true
}
