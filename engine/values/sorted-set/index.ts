import type { Bytes } from '../../base/bytes'
import { LARGEST_LISTPACK, Listpack, NO_POSITION } from '../../structures/listpack'
import { TYPE_TAGS } from '../cell'
import { Part } from '../recorder'
import { Value } from '../value'
import { IndexedScores } from './indexed-scores'
import { PackedScores } from './packed-scores'
import type { ScoredMember, Scores, ScoreUpdate, ScoreVisitor, ScoreWalker } from './scores'

export type { ScoredMember, ScoreVisitor }

/** The payload is a listpack. */
const PACKED = 0
/** The payload is the number of an `IndexedScores` root. */
const INDEXED = 1

/** Members ordered by score, and then by their bytes. Ranks count from 0. A score is never NaN. */
export class SortedSetValue extends Value {
  static readonly tag = TYPE_TAGS.zset

  get type(): 'zset' {
    return 'zset'
  }

  get encoding(): string {
    return this.form === PACKED ? 'listpack' : 'skiplist'
  }

  get length(): number {
    return this.scores.length
  }

  get payloadBytes(): number {
    return this.scores.byteSize
  }

  /** For looking only. */
  get structure(): Listpack | IndexedScores {
    return this.form === PACKED ? this.listpack : this.indexed
  }

  initialize(): void {
    this.become(PACKED, Listpack.allocate(this.heap))
  }

  initializeFrom(source: this): void {
    if (source.form === PACKED) this.become(PACKED, source.listpack.duplicate())
    else this.becomeIndexedCopyOf(source)
  }

  release(): void {
    this.scores.release()
    if (this.form === INDEXED) this.space.removeRoot(this.payload)
  }

  scoreOf(member: Bytes): number | undefined {
    return this.scores.scoreOf(member)
  }

  rankOf(member: Bytes): number | undefined {
    return this.scores.rankOf(member)
  }

  countBelowScore(score: number, orEqual: boolean): number {
    return this.scores.countBelowScore(score, orEqual)
  }

  /** Has a meaning only where all scores are equal. */
  countBelowMember(member: Bytes, orEqual: boolean): number {
    return this.scores.countBelowMember(member, orEqual)
  }

  /** Visits the ranks from `from` up to but not including `to`, as far as they exist. */
  forEach(visit: ScoreVisitor, from = 0, to = Infinity, reverse = false): void {
    const { scores } = this
    to = Math.min(to, scores.length)
    if (from < to) scores.walk(reverse ? to - 1 : from, to - from, reverse ? -1 : 1, visit)
  }

  /** Visits members upwards, from the first whose score is not below this one. */
  walkFrom(score: number, visit: ScoreWalker): void {
    this.scores.walkFrom(score, visit)
  }

  /** As `HashTable.scan`. A listpack is visited whole. */
  scan(cursor: number, count: number, visit: ScoreVisitor): number {
    if (this.form === INDEXED) return this.indexed.scan(cursor, count, visit)
    this.forEach(visit)
    return 0
  }

  /** Adds a member or changes its score, and returns whether the member is new. */
  add(member: Bytes, score: number): boolean {
    const { length } = this
    this.update(member, () => score)
    return this.length > length
  }

  /** Returns whether anything changed. `member` must not be a range of this set. */
  update(member: Bytes, update: ScoreUpdate): boolean {
    if (this.recorder) update = this.reporting(member, update)
    const changed =
      this.form === PACKED ? this.updatePacked(member, update) : this.indexed.update(member, update)
    if (changed) this.modified()
    return changed
  }

  /** For a loader: becomes a listpack of these members, which all differ. */
  loadPacked(members: readonly ScoredMember[]): void {
    this.becomeListpackOf(PACKED, PackedScores.elementsOf(members))
  }

  /** Converts ahead of a write of `count` members, if those alone are too many for a listpack. */
  expect(count: number): void {
    if (count > this.space.limits['zset-max-listpack-entries']) this.expand()
  }

  /** Fills an empty set, as a skiplist. `combine` settles the score of a member that is added again. */
  gather(produce: (add: ScoreVisitor) => void, combine = (_held: number, added: number) => added): void {
    this.expand()
    this.indexed.gather(produce, combine)
    this.modified()
  }

  /** Becomes a skiplist. */
  expand(): void {
    if (this.form === INDEXED) return
    const { block } = this
    this.becomeIndexedCopyOf(this)
    this.heap.free(block)
  }

  /** Becomes a listpack if it fits one. Only a set that was just built does: none shrinks back by itself. */
  compact(): void {
    if (this.form === PACKED || this.length > this.space.limits['zset-max-listpack-entries']) return
    let longest = 0
    this.forEach((member) => (longest = Math.max(longest, member.length)))
    if (!this.fitsListpack(this.length, longest)) return
    const listpack = new Listpack(this.heap, Listpack.allocate(this.heap))
    const packed = new PackedScores(this.heap, listpack)
    this.forEach((member, score) => packed.append(member, score))
    this.release()
    this.become(PACKED, listpack.block)
  }

  remove(member: Bytes): boolean {
    if (this.recorder) this.report(member, this.scoreOf(member), undefined)
    const removed = this.scores.remove(member)
    if (removed) this.modified()
    return removed
  }

  /** Removes the ranks from `from` up to but not including `to`, which must exist. */
  removeRange(from: number, to: number): void {
    if (from >= to) return
    if (this.recorder) this.forEach((member, score) => this.report(member, score, undefined), from, to)
    this.scores.removeRange(from, to - from)
    this.modified()
  }

  private get scores(): Scores {
    return this.form === PACKED ? this.packed : this.indexed
  }

  private get packed(): PackedScores {
    return new PackedScores(this.heap, this.listpack)
  }

  private get indexed(): IndexedScores {
    return this.root as IndexedScores
  }

  private reporting(member: Bytes, update: ScoreUpdate): ScoreUpdate {
    return (current) => {
      const score = update(current)
      if (score !== undefined) this.report(member, current, score)
      return score
    }
  }

  private report(member: Bytes, was: number | undefined, is: number | undefined): void {
    if (was !== is) this.recorder?.element(this, Part.score, member, undefined, undefined, was, is)
  }

  private updatePacked(member: Bytes, update: ScoreUpdate): boolean {
    const { packed } = this
    const position = packed.find(member)
    const current = position === NO_POSITION ? undefined : packed.scoreAt(position)
    const score = update(current)
    if (score === undefined || score === current) return false
    if (position !== NO_POSITION) packed.removeAt(position)
    else if (!this.fitsListpack(packed.length + 1, member.length)) {
      this.expand()
      return this.indexed.update(member, () => score)
    }
    packed.insert(member, score)
    return true
  }

  private fitsListpack(length: number, memberBytes: number): boolean {
    const { limits } = this.space
    return (
      length <= limits['zset-max-listpack-entries'] &&
      memberBytes <= limits['zset-max-listpack-value'] &&
      this.payloadBytes + memberBytes <= LARGEST_LISTPACK
    )
  }

  private becomeIndexedCopyOf(source: SortedSetValue): void {
    const indexed = new IndexedScores(this.heap, this.space.random)
    source.forEach((member, score) => indexed.update(member, () => score))
    this.become(INDEXED, this.space.addRoot(indexed))
  }
}
