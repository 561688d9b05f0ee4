import { highHalf, lowHalf } from '../../base/int64'
import { NO_BLOCK, type Block, type Heap } from '../../memory/heap'
import type { Footprint } from './footprint'
import { ID_WORDS, StreamId } from './id'

/** With its count, a full chunk takes 1 KB. */
const CHUNK_RECORDS = 255

/** The ID that is being looked for, in the words that a record holds. */
const sought = new Int32Array(ID_WORDS)

/**
 * Keeps records in the order of the ID that each holds at `idWord`. It does not own them.
 *
 * Their handles lie sorted in chunks, `[count][handles…]`, so a record costs four bytes and a search is two
 * bisections. No chunk is empty.
 */
export class IdIndex {
  size = 0
  private readonly heap: Heap
  private readonly chunks: Block[] = []
  // Where `seek` stopped. The slot may be one past the chunk's last.
  private chunk = 0
  private slot = 0

  constructor(
    private readonly footprint: Footprint,
    private readonly idWord = 0,
  ) {
    this.heap = footprint.heap
  }

  get chunkCount(): number {
    return this.chunks.length
  }

  get first(): Block {
    return this.size === 0 ? NO_BLOCK : this.recordAt(0, 0)
  }

  get last(): Block {
    const chunk = this.chunks.length - 1
    return this.size === 0 ? NO_BLOCK : this.recordAt(chunk, this.countOf(chunk) - 1)
  }

  /** By its place in the order, from 0. NO_BLOCK past the end. */
  at(index: number): Block {
    for (let chunk = 0; chunk < this.chunks.length; index -= this.countOf(chunk++)) {
      if (index < this.countOf(chunk)) return this.recordAt(chunk, index)
    }
    return NO_BLOCK
  }

  idOf(record: Block): StreamId {
    return StreamId.load(this.heap, record, this.idWord)
  }

  find(id: StreamId): Block {
    const record = this.atOrBefore(id)
    return record !== NO_BLOCK && this.compareWithSought(record) === 0 ? record : NO_BLOCK
  }

  atOrBefore(id: StreamId): Block {
    if (this.size === 0) return NO_BLOCK
    this.seek(id)
    return this.slot === 0 ? NO_BLOCK : this.recordAt(this.chunk, this.slot - 1)
  }

  after(id: StreamId): Block {
    if (this.size === 0) return NO_BLOCK
    this.seek(id)
    if (this.slot < this.countOf(this.chunk)) return this.recordAt(this.chunk, this.slot)
    return this.chunk + 1 < this.chunks.length ? this.recordAt(this.chunk + 1, 0) : NO_BLOCK
  }

  /** The first record that passes, from the start or `backwards` from the end. NO_BLOCK if none does. */
  search(backwards: boolean, passes: (record: Block) => boolean): Block {
    for (let chunks = 0; chunks < this.chunks.length; chunks++) {
      const chunk = backwards ? this.chunks.length - 1 - chunks : chunks
      const count = this.countOf(chunk)
      for (let slots = 0; slots < count; slots++) {
        const record = this.recordAt(chunk, backwards ? count - 1 - slots : slots)
        if (passes(record)) return record
      }
    }
    return NO_BLOCK
  }

  /** Both ends included. The index must not change meanwhile. */
  *range(from = StreamId.min, to = StreamId.max): Generator<Block, void> {
    if (this.size === 0) return
    const below = from.previous
    if (below) this.seek(below)
    let slot = below ? this.slot : 0
    for (let chunk = below ? this.chunk : 0; chunk < this.chunks.length; chunk++, slot = 0) {
      for (; slot < this.countOf(chunk); slot++) {
        const record = this.recordAt(chunk, slot)
        if (to.isBefore(this.idOf(record))) return
        yield record
      }
    }
  }

  /** No record with its ID may be here yet. */
  add(record: Block): void {
    if (this.size === 0) this.insertChunk(0, 0)
    else this.seekRecord(record)
    if (this.countOf(this.chunk) === CHUNK_RECORDS) this.split()
    const count = this.countOf(this.chunk)
    this.setCount(this.chunk, count + 1)
    this.shift(this.slot, count, 1)
    this.heap.setWord(this.chunks[this.chunk]!, 1 + this.slot, record)
    this.size++
  }

  /** The record must be here, with the ID that it was added under. */
  remove(record: Block): void {
    this.seekRecord(record)
    const count = this.countOf(this.chunk)
    this.shift(this.slot, count, -1)
    if (count > 1) this.setCount(this.chunk, count - 1)
    else this.footprint.free(this.chunks.splice(this.chunk, 1)[0]!)
    this.size--
  }

  /** Empties the index. Its records are not freed. */
  release(): void {
    for (const chunk of this.chunks.splice(0)) this.footprint.free(chunk)
    this.size = 0
  }

  /** Stops just past the last record that is not after the ID. */
  private seek({ ms, sequence }: StreamId): void {
    sought[0] = highHalf(ms)
    sought[1] = lowHalf(ms)
    sought[2] = highHalf(sequence)
    sought[3] = lowHalf(sequence)
    this.bisect()
  }

  private seekRecord(record: Block): void {
    // A record is often removed right after it was found.
    const { chunk, slot } = this
    const isThere = chunk < this.chunks.length && slot > 0 && slot <= this.countOf(chunk)
    if (isThere && this.recordAt(chunk, slot - 1) === record) return
    for (let word = 0; word < ID_WORDS; word++) sought[word] = this.heap.word(record, this.idWord + word)
    this.bisect()
  }

  private bisect(): void {
    let low = 0
    let high = this.chunks.length - 1
    // Most changes are at the end.
    if (this.compareWithSought(this.last) <= 0) {
      this.chunk = high
      this.slot = this.countOf(high)
      return
    }
    while (low < high) {
      const middle = (low + high + 1) >>> 1
      if (this.compareWithSought(this.recordAt(middle, 0)) > 0) high = middle - 1
      else low = middle
    }
    this.chunk = low
    for (low = 0, high = this.countOf(this.chunk); low < high;) {
      const middle = (low + high) >>> 1
      if (this.compareWithSought(this.recordAt(this.chunk, middle)) > 0) high = middle
      else low = middle + 1
    }
    this.slot = low
  }

  private compareWithSought(record: Block): number {
    const words = this.heap.words(record)
    const base = (this.heap.offset(record) >>> 2) + this.idWord
    for (let index = 0; index < ID_WORDS; index++) {
      const word = words[base + index]!
      if (word !== sought[index]) return word >>> 0 > sought[index]! >>> 0 ? 1 : -1
    }
    return 0
  }

  /** Makes room where `seek` stopped. Appending leaves full chunks behind; anything else halves one. */
  private split(): void {
    const { heap, chunks, chunk, slot } = this
    const isAppend = chunk === chunks.length - 1 && slot === CHUNK_RECORDS
    const kept = isAppend ? CHUNK_RECORDS : CHUNK_RECORDS >>> 1
    const moved = CHUNK_RECORDS - kept
    this.insertChunk(chunk + 1, moved)
    heap.setBytes(chunks[chunk + 1]!, 4, heap.bytes(chunks[chunk]!, 4 + kept * 4, moved * 4))
    this.setCount(chunk, kept)
    this.chunk = slot < kept ? chunk : chunk + 1
    this.slot = slot < kept ? slot : slot - kept
  }

  /** Also moves to its start. */
  private insertChunk(chunk: number, count: number): void {
    const block = this.footprint.allocate(4 + count * 4)
    this.heap.setWord(block, 0, count)
    this.chunks.splice(chunk, 0, block)
    this.chunk = chunk
    this.slot = 0
  }

  /** Moves slots [from, to) of the current chunk. */
  private shift(from: number, to: number, distance: number): void {
    if (from === to) return
    const block = this.chunks[this.chunk]!
    const base = (this.heap.offset(block) >>> 2) + 1
    this.heap.words(block).copyWithin(base + from + distance, base + from, base + to)
  }

  private recordAt(chunk: number, slot: number): Block {
    return this.heap.link(this.chunks[chunk]!, 1 + slot)
  }

  private countOf(chunk: number): number {
    return this.heap.word(this.chunks[chunk]!, 0)
  }

  private setCount(chunk: number, count: number): void {
    const block = this.footprint.resize(this.chunks[chunk]!, 4 + count * 4)
    this.heap.setWord(block, 0, count)
    this.chunks[chunk] = block
  }
}
