import type { Bytes } from '../base/bytes'
import type { Block, Heap } from '../memory/heap'

/**
 * The layout of blocks that carry a name: `[name length][owner's words…][name][tail]`.
 * Header and tail belong to the owner, so a key, a field or a skiplist node is one allocation.
 */
export class Records {
  private readonly headerBytes: number

  /** `headerWords` counts word 0, the name's length. */
  constructor(
    readonly heap: Heap,
    private readonly headerWords: number,
  ) {
    this.headerBytes = headerWords * 4
  }

  /** The owner's header words start as zero; the tail is arbitrary. */
  create(name: Bytes, tailBytes = 0): Block {
    const { heap } = this
    const record = heap.allocate(this.headerBytes + ((name.length + 3) & ~3) + tailBytes)
    heap.setWord(record, 0, name.length)
    for (let word = 1; word < this.headerWords; word++) heap.setWord(record, word, 0)
    heap.setBytes(record, this.headerBytes, name)
    return record
  }

  name(record: Block): Bytes {
    return this.heap.bytes(record, this.headerBytes, this.heap.word(record, 0))
  }

  isNamed(record: Block, name: Bytes): boolean {
    const { heap } = this
    return (
      heap.word(record, 0) === name.length &&
      name.occursAt(heap.buffer(record), heap.offset(record) + this.headerBytes)
    )
  }

  /** The index of the tail's first word. */
  tailWord(record: Block): number {
    return this.headerWords + ((this.heap.word(record, 0) + 3) >>> 2)
  }

  tail(record: Block, length: number): Bytes {
    return this.heap.bytes(record, this.tailWord(record) * 4, length)
  }

  setTail(record: Block, bytes: Bytes): void {
    this.heap.setBytes(record, this.tailWord(record) * 4, bytes)
  }

  /** Whether a tail of this size fits the block without leaving much of it unused. */
  suitsTail(record: Block, tailBytes: number): boolean {
    const needed = this.tailWord(record) * 4 + tailBytes
    const capacity = this.heap.capacity(record)
    return needed <= capacity && needed * 2 > capacity
  }
}
