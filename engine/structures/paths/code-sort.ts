import type { Block, Heap } from '../../memory/heap'
import { CODE_WORD } from './path-code'

/** Codes handled between two pauses: a fraction of a millisecond's work. */
const STEP = 8192
/** So few are sorted by insertion. */
const FEW = 24
const WIDEST_DIGIT = 12
/** Further than any code reaches. */
const NO_DIFFERENCE = 2 ** 29

/**
 * Sorts stored codes, no two of them equal, from the most significant bits down. Each lies beside a copy of the
 * word that it is being sorted by, so most passes read one array in order. Bits that a range has in common cost no pass.
 */
export class CodeSort {
  private readonly codes: Int32Array
  private readonly words: Int32Array
  private readonly spareCodes: Int32Array
  private readonly spareWords: Int32Array
  private readonly counts = new Int32Array(2 ** WIDEST_DIGIT)
  /** Ranges yet to be sorted, the leftmost last: from, to, and the word that `words` holds for it. */
  private readonly pending: number[] = []

  /** `codes` is sorted in place. */
  constructor(
    private readonly heap: Heap,
    codes: Int32Array,
  ) {
    this.codes = codes
    this.words = new Int32Array(codes.length)
    this.spareCodes = new Int32Array(codes.length)
    this.spareWords = new Int32Array(codes.length)
  }

  /** Pauses often, and tells each time how many codes from the start have their final place. */
  *run(): Generator<number, void, void> {
    const { pending } = this
    // With `words` all zero, the first range goes on to the code's first word.
    if (this.codes.length > 1) pending.push(0, this.codes.length, CODE_WORD - 1)
    while (pending.length > 0) {
      const from = pending.at(-3)!
      if (pending.at(-2)! - from > STEP) yield* this.splitLarge()
      else this.splitSmallOnes(from + STEP / 4)
      if (pending.length > 0) yield pending.at(-3)!
    }
  }

  private *splitLarge(): Generator<number, void, void> {
    const [from, to, nth] = this.pending.splice(-3) as [number, number, number]
    function* inSteps(pass: (start: number, end: number) => unknown): Generator<number, void, void> {
      for (let start = from; start < to; start += STEP) {
        pass(start, Math.min(to, start + STEP))
        yield from
      }
    }

    let varying = 0
    yield* inSteps((start, end) => (varying |= this.varyingBits(from, start, end)))
    if (varying === 0) {
      let next = NO_DIFFERENCE
      yield* inSteps((start, end) => (next = this.firstDifference(from, start, end, nth + 1, next)))
      yield* inSteps((start, end) => this.load(start, end, next))
      this.pending.push(from, to, next)
      return
    }
    const shift = Math.max(0, 32 - Math.clz32(varying) - WIDEST_DIGIT)
    const mask = 2 ** WIDEST_DIGIT - 1
    this.counts.fill(0)
    yield* inSteps((start, end) => this.count(start, end, shift, mask))
    this.planBuckets(to, mask, nth)
    yield* inSteps((start, end) => this.scatter(start, end, shift, mask))
    yield* inSteps((start, end) => this.gather(start, end))
  }

  private splitSmallOnes(limit: number): void {
    const { pending } = this
    for (let effort = 0; effort < 4 * STEP && pending.length > 0;) {
      const top = pending.length - 3
      const from = pending[top]!
      const to = pending[top + 1]!
      if (from >= limit || to - from > STEP) return
      const nth = pending.pop()!
      pending.pop()
      pending.pop()
      this.splitSmall(from, to, nth)
      effort += to - from
    }
  }

  private splitSmall(from: number, to: number, nth: number): void {
    let varying = this.varyingBits(from, from, to)
    if (varying === 0) {
      nth = this.firstDifference(from, from, to, nth + 1, NO_DIFFERENCE)
      this.load(from, to, nth)
      varying = this.varyingBits(from, from, to)
    }
    if (to - from <= FEW) return this.sortFew(from, to, nth)
    const width = Math.min(WIDEST_DIGIT, 31 - Math.clz32(to - from))
    const shift = Math.max(0, 32 - Math.clz32(varying) - width)
    const mask = (1 << width) - 1
    this.counts.fill(0, 0, mask + 1)
    this.count(from, to, shift, mask)
    this.planBuckets(to, mask, nth)
    this.scatter(from, to, shift, mask)
    this.gather(from, to)
  }

  private sortFew(from: number, to: number, nth: number): void {
    const { words, codes } = this
    for (let next = from + 1; next < to; next++) {
      const word = words[next]!
      const code = codes[next]!
      let at = next
      for (; at > from && words[at - 1]! >>> 0 > word >>> 0; at--) {
        words[at] = words[at - 1]!
        codes[at] = codes[at - 1]!
      }
      words[at] = word
      codes[at] = code
    }
    for (let end = to, start = to - 1; start >= from; start--) {
      if (start > from && words[start - 1] === words[start]) continue
      if (end - start > 1) this.pending.push(start, end, nth)
      end = start
    }
  }

  private varyingBits(first: number, start: number, end: number): number {
    const { words } = this
    const word = words[first]!
    let varying = 0
    for (let at = start; at < end; at++) varying |= words[at]! ^ word
    return varying
  }

  /** The first word from `nth` on in which one of these codes is unlike the one at `first`, if that is before `limit`. */
  private firstDifference(first: number, start: number, end: number, nth: number, limit: number): number {
    const { heap, codes } = this
    const model = codes[first] as Block
    for (let at = Math.max(start, first + 1); at < end && limit > nth; at++) {
      let word = nth
      while (word < limit && heap.word(codes[at] as Block, word) === heap.word(model, word)) word++
      limit = word
    }
    return limit
  }

  private load(start: number, end: number, nth: number): void {
    const { heap, words, codes } = this
    for (let at = start; at < end; at++) words[at] = heap.word(codes[at] as Block, nth)
  }

  private count(start: number, end: number, shift: number, mask: number): void {
    const { words, counts } = this
    for (let at = start; at < end; at++) counts[(words[at]! >>> shift) & mask]!++
  }

  /** Turns each count into where its bucket starts, and notes the buckets that will need sorting. */
  private planBuckets(end: number, mask: number, nth: number): void {
    const { counts } = this
    for (let digit = mask; digit >= 0; digit--) {
      const start = end - counts[digit]!
      if (end - start > 1) this.pending.push(start, end, nth)
      counts[digit] = end = start
    }
  }

  private scatter(start: number, end: number, shift: number, mask: number): void {
    const { words, codes, spareWords, spareCodes, counts } = this
    for (let at = start; at < end; at++) {
      const word = words[at]!
      const to = counts[(word >>> shift) & mask]!++
      spareWords[to] = word
      spareCodes[to] = codes[at]!
    }
  }

  private gather(start: number, end: number): void {
    const { words, codes, spareWords, spareCodes } = this
    for (let at = start; at < end; at++) {
      words[at] = spareWords[at]!
      codes[at] = spareCodes[at]!
    }
  }
}
