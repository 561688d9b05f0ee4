import { Bytes } from '../base/bytes'
import type { Random } from '../base/random'
import { NO_BLOCK, type Block, type Heap } from '../memory/heap'
import { Records } from './records'
import { hints, MAX_HEIGHT, NO_HINT } from './skiplist-hints'

// A node is a record, `[name length][previous][score][name]`, whose tail has a link and a span per level.
// Zeros pad the name to whole words, so that names are compared a word at a time.
// A span is how many ranks its link advances. On level 0 that is always one, so the height is kept there.
const PREVIOUS_WORD = 1
const SCORE_DOUBLE = 1
const HEADER_WORDS = 4
const LEVEL_BYTES = 8

const PROMOTION_CHANCE = 1 / 4

// Where the latest search left each level: the last node before its target, and that node's rank from 1.
const pathNodes = new Int32Array(MAX_HEIGHT)
const pathRanks = new Int32Array(MAX_HEIGHT)

let listsMade = 0

const always = (): boolean => true
const never = (): boolean => false

/**
 * Records ordered by score and then by name, with access by rank. Ranks count from 0.
 * The caller frees the nodes, so it can also keep them in a `HashTable`, or unlink and link them again.
 */
export class Skiplist {
  length = 0
  readonly number = ++listsMade
  readonly records: Records
  readonly head: Block
  /** The levels in use. */
  height = 1

  constructor(
    private readonly heap: Heap,
    private readonly random: Random,
  ) {
    this.records = new Records(heap, HEADER_WORDS)
    this.head = this.records.create(Bytes.empty, MAX_HEIGHT * LEVEL_BYTES)
    this.setNext(this.head, 0, NO_BLOCK)
  }

  /** Without its nodes. */
  get byteSize(): number {
    return this.heap.capacity(this.head)
  }

  /** A node that is not linked yet. */
  createNode(name: Bytes, score: number): Block {
    let height = 1
    while (height < MAX_HEIGHT && this.random() < PROMOTION_CHANCE) height++
    const node = this.records.create(name, height * LEVEL_BYTES)
    const lastWord = HEADER_WORDS + (name.length >>> 2)
    const lastBits = (name.length & 3) * 8
    this.heap.setWord(node, lastWord, this.heap.word(node, lastWord) & ((1 << lastBits) - 1))
    this.setSpan(node, 0, height)
    this.setScore(node, score)
    return node
  }

  score(node: Block): number {
    return this.heap.double(node, SCORE_DOUBLE)
  }

  /** For a node that is not linked; see `rescore`. */
  setScore(node: Block, score: number): void {
    this.heap.setDouble(node, SCORE_DOUBLE, score)
  }

  next(node: Block, level = 0): Block {
    return this.heap.link(node, this.records.tailWord(node) + level * 2)
  }

  /** The height of its tower. */
  heightOf(node: Block): number {
    return node === this.head ? this.height : this.span(node, 0)
  }

  /** How many ranks the node's link on this level advances, if it leads to a node. */
  stride(node: Block, level: number): number {
    return level === 0 ? 1 : this.span(node, level)
  }

  previous(node: Block): Block {
    return this.heap.link(node, PREVIOUS_WORD)
  }

  link(node: Block): void {
    const height = this.span(node, 0)
    const rank = this.findPath(node, height - 1)
    for (; this.height < height; this.height++) {
      pathNodes[this.height] = this.head
      pathRanks[this.height] = 0
      this.setNext(this.head, this.height, NO_BLOCK)
      this.setSpan(this.head, this.height, this.length)
    }
    for (let level = 0; level < height; level++) {
      const before = pathNodes[level] as Block
      this.setNext(node, level, this.next(before, level))
      this.setNext(before, level, node)
      if (level === 0) continue
      const passed = rank - pathRanks[level]!
      this.setSpan(node, level, this.span(before, level) - passed)
      this.setSpan(before, level, passed + 1)
    }
    for (let level = height; level < this.height; level++) this.widen(pathNodes[level] as Block, level, 1)
    this.setPrevious(node, pathNodes[0] === this.head ? NO_BLOCK : (pathNodes[0] as Block))
    this.setPrevious(this.next(node), node)
    this.length++
  }

  /** As `link`, but without a search if the node comes before all others, as in a snapshot. */
  linkLikelyFirst(node: Block): void {
    const { heap, head } = this
    const first = this.next(head)
    const height = this.span(node, 0)
    if (first === NO_BLOCK || height > this.height || !this.comesBefore(node, first)) return this.link(node)
    const words = heap.words(head)
    const links = (heap.offset(head) >>> 2) + HEADER_WORDS
    for (let level = 0; level < height; level++) {
      this.setNext(node, level, words[links + level * 2] as Block)
      words[links + level * 2] = node
      if (level === 0) continue
      this.setSpan(node, level, words[links + level * 2 + 1]!)
      words[links + level * 2 + 1] = 1
    }
    for (let level = height; level < this.height; level++) words[links + level * 2 + 1]!++
    this.setPrevious(first, node)
    this.length++
  }

  unlink(node: Block): void {
    this.dropHints()
    this.findPathToLinked(node)
    this.unlinkAfterPath(node)
  }

  /** Unlinks `count` nodes from `rank` on, and hands each to `take`. */
  unlinkRange(rank: number, count: number, take: (node: Block) => void): void {
    this.dropHints()
    for (let node = this.nodeAt(rank); count > 0; count--) {
      const next = this.next(node)
      this.unlinkAfterPath(node)
      take(node)
      node = next
    }
  }

  /** Changes the score of a linked node, and moves it only if it must. */
  rescore(node: Block, score: number): void {
    const previous = this.previous(node)
    const next = this.next(node)
    const stays =
      (previous === NO_BLOCK || this.score(previous) < score) &&
      (next === NO_BLOCK || this.score(next) > score)
    if (stays) return this.setScore(node, score)
    this.findPathToLinked(node)
    this.unlinkAfterPath(node)
    this.setScore(node, score)
    this.link(node)
  }

  /** The node's rank, or the one that it would have if it were linked. */
  rankOf(target: Block): number {
    return this.search(this.score(target), (node) => this.isNamedBefore(node, target))
  }

  countBelowScore(score: number, orEqual: boolean): number {
    return this.search(score, orEqual ? always : never)
  }

  /** The first node whose score is not below this one, or NO_BLOCK. */
  firstFrom(score: number): Block {
    this.search(score, never)
    return this.next(pathNodes[0] as Block)
  }

  /** The order of the list. */
  comesBefore(node: Block, other: Block): boolean {
    const score = this.score(other)
    return this.score(node) === score ? this.isNamedBefore(node, other) : this.score(node) < score
  }

  /** How many nodes pass a test that holds up to some point of the order, and never after it. */
  countLeading(leads: (node: Block) => boolean): number {
    // No score is above or below NaN, so every node is a tie.
    return this.search(NaN, leads)
  }

  /** NO_BLOCK past the end. */
  nodeAt(rank: number): Block {
    let node = this.head
    for (let level = this.height - 1; level >= 0; level--) {
      for (let next = this.next(node, level); next !== NO_BLOCK; next = this.next(node, level)) {
        const span = level === 0 ? 1 : this.span(node, level)
        if (span > rank) break
        rank -= span
        node = next
      }
      pathNodes[level] = node
    }
    return this.next(node)
  }

  /** Its nodes are not freed. */
  release(): void {
    this.heap.free(this.head)
  }

  /** As `rankOf`, but it may jump by hints down to `lowestJump`. Only the ranks from there down are comparable. */
  private findPath(target: Block, lowestJump: number, lowestLevel = 0): number {
    const score = this.score(target)
    const hint = hints.find(this.number, score)
    return this.search(score, (node) => this.isNamedBefore(node, target), hint, lowestJump, lowestLevel)
  }

  /** The node's own link spares the search of level 0, whose nodes are the least likely to be in the cache. */
  private findPathToLinked(node: Block): void {
    const previous = this.previous(node)
    this.findPath(node, 0, 1)
    pathNodes[0] = previous === NO_BLOCK ? this.head : previous
  }

  private dropHints(): void {
    if (hints.list === this.number) hints.list = 0
  }

  /** Counts the nodes below a score, and those of its ties that lead. It leaves its path behind. */
  private search(
    score: number,
    tieLeads: (node: Block) => boolean,
    hint = NO_HINT,
    lowestJump = 0,
    lowestLevel = 0,
  ): number {
    const { heap } = this
    let node = this.head
    let words = heap.words(node)
    let links = (heap.offset(node) >>> 2) + HEADER_WORDS
    let rank = 0
    let stop = NO_BLOCK
    for (let level = this.height - 1; level >= lowestLevel; level--) {
      const hinted = hint !== NO_HINT && level >= lowestJump && level < hints.height
      const ahead = hinted ? (hints.nodes[hint + level] as Block) : node
      if (ahead !== node && this.liesBetween(ahead, node, score)) {
        node = ahead
        words = heap.words(node)
        links = (heap.offset(node) >>> 2) + this.records.tailWord(node)
      }
      let next = words[links + level * 2] as Block
      while (next !== stop) {
        const other = this.score(next)
        if (other > score || !(other < score || tieLeads(next))) break
        rank += level === 0 ? 1 : words[links + level * 2 + 1]!
        node = next
        words = heap.words(node)
        const base = heap.offset(node) >>> 2
        links = base + HEADER_WORDS + ((words[base]! + 3) >>> 2)
        next = words[links + level * 2] as Block
      }
      stop = next
      pathNodes[level] = node
      pathRanks[level] = rank
    }
    return rank
  }

  private liesBetween(node: Block, earlier: Block, score: number): boolean {
    if (node === this.head || this.score(node) >= score) return false
    return earlier === this.head || this.score(earlier) < this.score(node)
  }

  private isNamedBefore(node: Block, other: Block): boolean {
    const { heap } = this
    const words = heap.words(node)
    const otherWords = heap.words(other)
    const base = heap.offset(node) >>> 2
    const otherBase = heap.offset(other) >>> 2
    const length = words[base]!
    const otherLength = otherWords[otherBase]!
    const end = HEADER_WORDS + ((Math.min(length, otherLength) + 3) >>> 2)
    for (let index = HEADER_WORDS; index < end; index++) {
      const word = words[base + index]!
      const differing = word ^ otherWords[otherBase + index]!
      if (differing === 0) continue
      // A word's first byte is its lowest. In the first that differs, the highest differing bit decides.
      const inByte = differing & (0xff << ((31 - Math.clz32(differing & -differing)) & 24))
      return word << Math.clz32(inByte) >= 0
    }
    return length < otherLength
  }

  private unlinkAfterPath(node: Block): void {
    const height = this.span(node, 0)
    for (let level = 0; level < this.height; level++) {
      const before = pathNodes[level] as Block
      if (level < height) this.setNext(before, level, this.next(node, level))
      if (level > 0) this.widen(before, level, level < height ? this.span(node, level) - 1 : -1)
    }
    this.setPrevious(this.next(node), this.previous(node))
    while (this.height > 1 && this.next(this.head, this.height - 1) === NO_BLOCK) this.height--
    this.length--
  }

  private setNext(node: Block, level: number, next: Block): void {
    this.heap.setWord(node, this.records.tailWord(node) + level * 2, next)
  }

  private setPrevious(node: Block, previous: Block): void {
    if (node !== NO_BLOCK) this.heap.setWord(node, PREVIOUS_WORD, previous)
  }

  private span(node: Block, level: number): number {
    return this.heap.word(node, this.records.tailWord(node) + level * 2 + 1)
  }

  private setSpan(node: Block, level: number, span: number): void {
    this.heap.setWord(node, this.records.tailWord(node) + level * 2 + 1, span)
  }

  private widen(node: Block, level: number, by: number): void {
    this.setSpan(node, level, this.span(node, level) + by)
  }
}
