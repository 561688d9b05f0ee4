import type { Bytes } from '../base/bytes'
import { Effort, type Work } from '../persistence/work'
import { hashBytes } from '../structures/hash-function'
import type { ListValue } from '../values/list'
import type { ElementChanges } from './element-change'

/** How far to look for the place where two lists agree again. */
const LOOKAHEAD = { elements: 65_536, bytes: 16 << 20 }

/**
 * Lines the lists up as a text diff does, so that a pop at the head is one difference and not all of them.
 * An element is named by its index before, or if it was added, by its index after.
 */
export function* listChanges(first: ListValue, second: ListValue): ElementChanges {
  const [a, b] = [new ListReader(first), new ListReader(second)]
  const effort = new Effort()
  for (;;) {
    const [before, after] = [a.peek(0), b.peek(0)]
    if (!before && !after) return
    if (before && after?.equals(before)) {
      a.take()
      b.take()
      if (effort.spend(before.length)) yield
      continue
    }
    const [left, right] =
      before && after ? yield* distancesToMatch(a, b, effort) : [before ? 1 : 0, after ? 1 : 0]
    for (let nth = 0; nth < Math.max(left, right); nth++) {
      const name = String(nth < left ? a.index : b.index)
      yield {
        part: 'element',
        name,
        before: nth < left ? a.take() : undefined,
        after: nth < right ? b.take() : undefined,
      }
    }
  }
}

/** How many elements of each list come before the nearest that both have. Without one, all that were looked at. */
function* distancesToMatch(
  a: ListReader,
  b: ListReader,
  effort: Effort,
): Generator<undefined, [number, number], void> {
  const [seenInA, seenInB] = [new Map<number, number>(), new Map<number, number>()]
  let [lookedInA, lookedInB] = [0, 0]
  for (let ahead = 0, bytes = 0; ahead < LOOKAHEAD.elements && bytes < LOOKAHEAD.bytes; ahead++) {
    const [left, right] = [a.peek(ahead), b.peek(ahead)]
    if (!left && !right) break
    if (left && right?.equals(left)) return [ahead, ahead]
    const [inB, inA] = [left && seenInB.get(hashBytes(left)), right && seenInA.get(hashBytes(right))]
    if (inB !== undefined && b.peek(inB)!.equals(left!)) return [ahead, inB]
    if (inA !== undefined && a.peek(inA)!.equals(right!)) return [inA, ahead]
    if (left && !seenInA.has(hashBytes(left))) seenInA.set(hashBytes(left), ahead)
    if (right && !seenInB.has(hashBytes(right))) seenInB.set(hashBytes(right), ahead)
    if (left) lookedInA++
    if (right) lookedInB++
    const size = (left?.length ?? 0) + (right?.length ?? 0)
    bytes += size
    if (effort.spend(size)) yield
  }
  return [lookedInA, lookedInB]
}

class ListReader {
  /** Of the next element. */
  index = 0
  private waiting: Bytes[] = []
  private taken = 0
  private readonly nodes: Work

  constructor(list: ListValue) {
    // Copied, since a compressed node is unpacked only for the visit.
    this.nodes = list.walkByNode((element) => this.waiting.push(element.copy()))
  }

  peek(ahead: number): Bytes | undefined {
    while (this.taken + ahead >= this.waiting.length) {
      if (this.taken > this.waiting.length / 2)
        [this.waiting, this.taken] = [this.waiting.slice(this.taken), 0]
      if (this.nodes.next().done) break
    }
    return this.waiting[this.taken + ahead]
  }

  /** The element has been peeked at. */
  take(): Bytes {
    this.index++
    return this.waiting[this.taken++]!
  }
}
