import { NO_BLOCK, type Block } from '../memory/heap'
import { prefetchBlocks } from '../memory/prefetch-blocks'
import type { Skiplist } from './skiplist'
import { hints, MAX_HEIGHT, MOST_HINTS } from './skiplist-hints'

/** The top levels have few nodes, about 1,000 in these, and stay in the processor's cache. */
const CACHED_LEVELS = 5

/** By the search's number. */
const lowestLevels = new Int32Array(MOST_HINTS)

// One search in each place: its number, the node that it has reached, its level there, and the node to try next.
const numbers = new Int32Array(MOST_HINTS)
const reached = new Int32Array(MOST_HINTS)
const levels = new Int32Array(MOST_HINTS)
const tried = new Int32Array(MOST_HINTS)

/**
 * Finds the paths to nodes that are about to leave their places, and to the scores that are about to get one, and leaves
 * them as hints. In the lower levels one search waits for memory at every step, so there these take their steps in
 * turn, and wait side by side.
 */
export function prefetchPaths(list: Skiplist, leaving: readonly Block[], arriving: readonly number[]): void {
  if (list.length === 0) return
  const lowestCached = Math.floor(Math.log2(list.length) / 2) + 1 - CACHED_LEVELS
  hints.list = list.number
  hints.count = Math.min(arriving.length + leaving.length, MOST_HINTS)
  hints.height = list.height
  let count = 0
  for (let search = 0; search < hints.count; search++) {
    const isArrival = search < arriving.length
    hints.scores[search] = isArrival ? arriving[search]! : list.score(leaving[search - arriving.length]!)
    lowestLevels[search] = isArrival ? 0 : 1
    // For a level that the search does not reach.
    hints.nodes[search * MAX_HEIGHT] = list.head
    numbers[count] = search
    reached[count] = list.head
    levels[count] = list.height - 1
    tried[count] = list.next(list.head, list.height - 1)
    let goesOn = true
    while (goesOn && levels[count]! >= lowestCached) goesOn = step(list, count, count)
    if (goesOn) count++
  }
  while (count > 0) {
    prefetchBlocks(list.records.heap, tried, count)
    let going = 0
    for (let place = 0; place < count; place++) if (step(list, place, going)) going++
    count = going
  }
  const neighbours: Block[] = []
  for (const node of leaving) neighbours.push(list.previous(node), list.next(node))
  prefetchBlocks(list.records.heap, neighbours)
}

/** Takes one step, and moves the search to `newPlace`. Returns whether it has a node left to try. */
function step(list: Skiplist, place: number, newPlace: number): boolean {
  const search = numbers[place]!
  const candidate = tried[place] as Block
  const node = list.score(candidate) < hints.scores[search]! ? candidate : (reached[place] as Block)
  let level = levels[place]!
  let next = list.next(node, level)
  while (next === candidate || next === NO_BLOCK) {
    hints.nodes[search * MAX_HEIGHT + level] = node
    if (--level < lowestLevels[search]!) return false
    next = list.next(node, level)
  }
  numbers[newPlace] = search
  reached[newPlace] = node
  levels[newPlace] = level
  tried[newPlace] = next
  return true
}
