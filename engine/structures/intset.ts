import type { Bytes } from '../base/bytes'
import { highHalf, int64FromHalves, lowHalf, readSigned, writeSigned, type Int64 } from '../base/int64'
import type { Block, Heap } from '../memory/heap'
import type { BlockHolder } from './listpack'

const WIDTH = 0
const LENGTH = 1
const HEADER_BYTES = 8

function widthOf(value: Int64): number {
  return value >= -(2 ** 15) && value < 2 ** 15 ? 2 : value >= -(2 ** 31) && value < 2 ** 31 ? 4 : 8
}

/** Sorted integers, all as wide as the widest has ever been: `[width u32][length u32][integers]`, as in an RDB file. */
export class Intset {
  constructor(
    private readonly heap: Heap,
    private block: Block,
    private readonly holder: BlockHolder,
  ) {}

  static allocate(heap: Heap): Block {
    const block = heap.allocateZeroed(HEADER_BYTES)
    heap.setWord(block, WIDTH, 2)
    return block
  }

  get length(): number {
    return this.heap.word(this.block, LENGTH)
  }

  /** Bytes per integer. */
  get width(): number {
    return this.heap.word(this.block, WIDTH)
  }

  get byteSize(): number {
    return HEADER_BYTES + this.length * this.width
  }

  /** The whole intset. */
  get bytes(): Bytes {
    return this.heap.bytes(this.block, 0, this.byteSize)
  }

  at(index: number, width = this.width): Int64 {
    const buffer = this.heap.buffer(this.block)
    const at = this.offsetOf(index, width)
    return width === 8
      ? int64FromHalves(readSigned(buffer, at + 4, 4), readSigned(buffer, at, 4))
      : readSigned(buffer, at, width)
  }

  has(value: Int64): boolean {
    return this.search(value) >= 0
  }

  add(value: Int64): boolean {
    const found = this.search(value)
    if (found >= 0) return false
    const { length, width: oldWidth } = this
    const width = Math.max(oldWidth, widthOf(value))
    this.resize(length + 1, width)
    if (width > oldWidth)
      for (let index = length - 1; index >= 0; index--) this.put(index, this.at(index, oldWidth))
    this.shift(~found, length, 1)
    this.put(~found, value)
    return true
  }

  delete(value: Int64): boolean {
    const index = this.search(value)
    if (index < 0) return false
    this.shift(index + 1, this.length, -1)
    this.resize(this.length - 1, this.width)
    return true
  }

  /** The value's index, or the complement of the index it would get. */
  private search(value: Int64): number {
    const { width } = this
    let low = 0
    for (let high = this.length; low < high;) {
      const middle = (low + high) >>> 1
      const other = this.at(middle, width)
      if (other === value) return middle
      if (other < value) low = middle + 1
      else high = middle
    }
    return ~low
  }

  private offsetOf(index: number, width = this.width): number {
    return this.heap.offset(this.block) + HEADER_BYTES + index * width
  }

  private put(index: number, value: Int64): void {
    const buffer = this.heap.buffer(this.block)
    const at = this.offsetOf(index)
    writeSigned(buffer, at, Math.min(this.width, 4), lowHalf(value))
    if (this.width === 8) writeSigned(buffer, at + 4, 4, highHalf(value))
  }

  private shift(from: number, to: number, by: number): void {
    this.heap.buffer(this.block).copyWithin(this.offsetOf(from + by), this.offsetOf(from), this.offsetOf(to))
  }

  private resize(length: number, width: number): void {
    this.block = this.heap.resize(this.block, HEADER_BYTES + length * width)
    this.heap.setWord(this.block, LENGTH, length)
    this.heap.setWord(this.block, WIDTH, width)
    this.holder.blockMoved(this.block)
  }
}
