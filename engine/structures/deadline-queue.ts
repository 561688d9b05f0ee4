import type { Int64 } from '../base/int64'
import { NO_BLOCK, type Block, type Heap } from '../memory/heap'

// An entry is a double (the time), a word (the record), and a word for what the double rounded away.
const ENTRY_BYTES = 16
const RECORD = 2
const REMAINDER = 3

function remainderOf(exactTime: Int64): number {
  return typeof exactTime === 'number' ? 0 : Number(exactTime - BigInt(Number(exactTime)))
}

/**
 * Records ordered by when they expire: a binary min-heap, counted from 1. Each record keeps its own position
 * in one of its header words (0 for none), so its deadline is found, changed or dropped without a search.
 */
export class DeadlineQueue {
  size = 0
  private entries = NO_BLOCK
  private sumOfTimes = 0

  constructor(
    private readonly heap: Heap,
    private readonly positionWord: number,
  ) {}

  get byteSize(): number {
    return this.entries === NO_BLOCK ? 0 : this.heap.capacity(this.entries)
  }

  /** Infinity when the queue is empty. */
  get earliestTime(): number {
    return this.size === 0 ? Infinity : this.timeAt(1)
  }

  get earliestRecord(): Block {
    return this.size === 0 ? NO_BLOCK : this.recordAt(1)
  }

  get meanTime(): number {
    return this.sumOfTimes / this.size
  }

  /** Infinity when the record has no deadline; rounded beyond 2^53. */
  timeOf(record: Block): number {
    const position = this.heap.word(record, this.positionWord)
    return position === 0 ? Infinity : this.timeAt(position)
  }

  exactTimeOf(record: Block): Int64 | undefined {
    const position = this.heap.word(record, this.positionWord)
    if (position === 0) return undefined
    const time = this.timeAt(position)
    return Number.isSafeInteger(time) ? time : BigInt(time) + BigInt(this.remainderAt(position))
  }

  set(record: Block, exactTime: Int64): void {
    let position = this.heap.word(record, this.positionWord)
    if (position === 0) {
      this.reserve(this.size + 1)
      position = ++this.size
    } else this.sumOfTimes -= this.timeAt(position)
    const time = Number(exactTime)
    this.sumOfTimes += time
    this.sift(position, record, time, remainderOf(exactTime))
  }

  /** Whether the record had a deadline. */
  delete(record: Block): boolean {
    const position = this.heap.word(record, this.positionWord)
    if (position === 0) return false
    this.heap.setWord(record, this.positionWord, 0)
    this.sumOfTimes -= this.timeAt(position)
    const last = this.size--
    if (position !== last) this.sift(position, this.recordAt(last), this.timeAt(last), this.remainderAt(last))
    if (this.size === 0) this.release()
    else this.reserve(this.size)
    return true
  }

  /** Hands a record's deadline, if it has one, to the record that replaces it. */
  transfer(from: Block, to: Block): void {
    const position = this.heap.word(from, this.positionWord)
    this.heap.setWord(to, this.positionWord, position)
    this.heap.setWord(from, this.positionWord, 0)
    if (position !== 0) this.heap.setWord(this.entries, position * 4 + RECORD, to)
  }

  /** `move` must keep the order of the times. */
  retime(move: (exactTime: Int64) => Int64): void {
    this.sumOfTimes = 0
    for (let position = 1; position <= this.size; position++) {
      const record = this.recordAt(position)
      const exactTime = move(this.exactTimeOf(record)!)
      this.sumOfTimes += Number(exactTime)
      this.put(position, record, Number(exactTime), remainderOf(exactTime))
    }
  }

  /** Takes as long as the count is high. */
  countBefore(time: number, position = 1): number {
    if (position > this.size || this.timeAt(position) >= time) return 0
    return 1 + this.countBefore(time, position * 2) + this.countBefore(time, position * 2 + 1)
  }

  /** In no useful order; `index` is below `size`. For sampling. */
  recordByIndex(index: number): Block {
    return this.recordAt(index + 1)
  }

  /** Empties the queue without telling its records, which are about to be freed. */
  release(): void {
    if (this.entries !== NO_BLOCK) this.heap.free(this.entries)
    this.entries = NO_BLOCK
    this.size = this.sumOfTimes = 0
  }

  private reserve(count: number): void {
    const bytes = (count + 1) * ENTRY_BYTES
    this.entries =
      this.entries === NO_BLOCK ? this.heap.allocate(bytes) : this.heap.resize(this.entries, bytes)
  }

  /** Moves the hole at `position` up or down to where `time` belongs, and fills it. */
  private sift(position: number, record: Block, time: number, remainder: number): void {
    while (position > 1 && this.timeAt(position >>> 1) > time)
      position = this.fillFrom(position >>> 1, position)
    for (let child = position * 2; child <= this.size; child = position * 2) {
      if (child < this.size && this.timeAt(child + 1) < this.timeAt(child)) child++
      if (this.timeAt(child) >= time) break
      position = this.fillFrom(child, position)
    }
    this.put(position, record, time, remainder)
  }

  private fillFrom(source: number, hole: number): number {
    this.put(hole, this.recordAt(source), this.timeAt(source), this.remainderAt(source))
    return source
  }

  private put(position: number, record: Block, time: number, remainder: number): void {
    const { heap, entries } = this
    heap.setDouble(entries, position * 2, time)
    heap.setWord(entries, position * 4 + RECORD, record)
    heap.setWord(entries, position * 4 + REMAINDER, remainder)
    heap.setWord(record, this.positionWord, position)
  }

  private timeAt(position: number): number {
    return this.heap.double(this.entries, position * 2)
  }

  private recordAt(position: number): Block {
    return this.heap.link(this.entries, position * 4 + RECORD)
  }

  private remainderAt(position: number): number {
    return this.heap.word(this.entries, position * 4 + REMAINDER)
  }
}
