import { Bytes } from '../../base/bytes'
import { parseDouble, printDouble } from '../../base/double'
import type { Heap } from '../../memory/heap'
import { NO_POSITION, type Listpack } from '../../structures/listpack'
import { toElement, type Element } from '../../structures/listpack-element'
import type { ScoredMember, Scores, ScoreVisitor, ScoreWalker } from './scores'

/** A view of a listpack of member, score, member, score, in order. A position is that of a member. */
export class PackedScores implements Scores {
  constructor(
    private readonly heap: Heap,
    private readonly listpack: Listpack,
  ) {}

  /** What a listpack of these members holds. Older servers kept -0 in one, and loading does not change it. */
  static elementsOf(members: readonly ScoredMember[]): Element[] {
    const elements: Element[] = []
    for (const [member, score] of members.toSorted((a, b) => a[1] - b[1] || a[0].compare(b[0])))
      elements.push(member, Object.is(score, -0) ? Bytes.of('-0') : scoreElement(score))
    return elements
  }

  get length(): number {
    return this.listpack.length / 2
  }

  get byteSize(): number {
    return this.heap.capacity(this.listpack.block)
  }

  find(member: Bytes): number {
    return this.listpack.find(member, 2)
  }

  scoreAt(position: number): number {
    const element = this.listpack.elementAt(this.listpack.skip(position, 1))
    return typeof element === 'object' ? parseDouble(element)! : Number(element)
  }

  scoreOf(member: Bytes): number | undefined {
    const position = this.find(member)
    return position === NO_POSITION ? undefined : this.scoreAt(position)
  }

  rankOf(member: Bytes): number | undefined {
    const { listpack, length } = this
    const needle = toElement(member)
    for (let rank = 0, position = listpack.first; rank < length; rank++) {
      if (listpack.holdsAt(position, needle)) return rank
      position = listpack.skip(position, 2)
    }
    return undefined
  }

  countBelowScore(score: number, orEqual: boolean): number {
    return this.bisect((at) => (orEqual ? this.scoreAt(at) <= score : this.scoreAt(at) < score)).rank
  }

  countBelowMember(member: Bytes, orEqual: boolean): number {
    return this.bisect((at) => this.listpack.bytesAt(at).compare(member) < (orEqual ? 1 : 0)).rank
  }

  walk(rank: number, count: number, direction: 1 | -1, visit: ScoreVisitor): void {
    const { listpack } = this
    let position = listpack.seek(rank * 2)
    while (count-- > 0) {
      visit(listpack.bytesAt(position), this.scoreAt(position))
      if (count === 0) return
      position = direction > 0 ? listpack.skip(position, 2) : listpack.previous(listpack.previous(position))
    }
  }

  walkFrom(score: number, visit: ScoreWalker): void {
    const { listpack } = this
    let { position } = this.bisect((at) => this.scoreAt(at) < score)
    while (position < listpack.end && visit(listpack.bytesAt(position), this.scoreAt(position)))
      position = listpack.skip(position, 2)
  }

  /** The member must not be there yet. */
  insert(member: Bytes, score: number): void {
    const { position } = this.bisect((at) => {
      const other = this.scoreAt(at)
      return other < score || (other === score && this.listpack.bytesAt(at).compare(member) < 0)
    })
    this.insertAt(position, member, score)
  }

  /** The member must belong after all others. */
  append(member: Bytes, score: number): void {
    this.insertAt(this.listpack.end, member, score)
  }

  removeAt(position: number): void {
    this.listpack.remove(position, 2)
  }

  remove(member: Bytes): boolean {
    const position = this.find(member)
    if (position !== NO_POSITION) this.removeAt(position)
    return position !== NO_POSITION
  }

  removeRange(rank: number, count: number): void {
    this.listpack.remove(this.listpack.seek(rank * 2), count * 2)
  }

  release(): void {
    this.heap.free(this.listpack.block)
  }

  private insertAt(position: number, member: Bytes, score: number): void {
    this.listpack.splice(position, 0, [member, scoreElement(score)])
  }

  /** Finds the first member that does not lead. Skipping members is cheap, and reading scores is not. */
  private bisect(leads: (position: number) => boolean): { rank: number; position: number } {
    const { listpack } = this
    let rank = 0
    let position = this.length === 0 ? listpack.end : listpack.first
    for (let candidates = this.length; candidates > 0;) {
      const half = candidates >>> 1
      const middle = listpack.skip(position, half * 2)
      if (leads(middle)) {
        position = listpack.skip(middle, 2)
        rank += half + 1
        candidates -= half + 1
      } else candidates = half
    }
    return { rank, position }
  }
}

/** As in Redis, -0 is stored as the integer 0. */
function scoreElement(score: number): Element {
  return Number.isSafeInteger(score) ? score : printDouble(score).copy()
}
