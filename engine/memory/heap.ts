import { copyBytes, withView } from '../base/buffers'
import { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { ALIGNMENT, capacityOfClass, sizeClassOf } from './size-classes'

/** The handle of an allocation. It fits an int32, so blocks can refer to each other. */
export type Block = number & { readonly brand: unique symbol }
export const NO_BLOCK = 0 as Block

// A handle is a page number over an offset in 8-byte units, which reaches 32 GB.
const OFFSET_BITS = 18
const OFFSET_MASK = 2 ** OFFSET_BITS - 1
const MAX_PAGES = 2 ** (32 - OFFSET_BITS)
// Each page has a few JavaScript objects, which every access reads, so a large store is faster with fewer pages. The
// pages of a size class grow with it. A block that is larger than its page would be gets one of its own size.
const SMALLEST_PAGE_BYTES = 256 * 1024
const LARGEST_PAGE_BYTES = 2 ** OFFSET_BITS * ALIGNMENT
const PAGE_SHARE_OF_CLASS = 1 / 4
/** Electron's limit for one ArrayBuffer, less the rounding to a size class. */
const LARGEST_BLOCK = 1.75 * 2 ** 30

const outOfMemory = new CommandError('OOM the store has no room for this value')

/** Holds blocks of one size. Freed blocks form a list through their first word. */
class Page {
  freeList = NO_BLOCK
  /** In alignment units. Memory beyond it is untouched, so the system has not had to supply it yet. */
  untouchedFrom = 0
  liveBlocks = 0
  /** Its place among the pages of its size class that have room. */
  openIndex = 0
  readonly blockBytes: number
  readonly blockCount: number

  /** `classBytes` is the size of the other pages of its class. */
  constructor(
    readonly number: number,
    readonly sizeClass: number,
    classBytes: number,
  ) {
    const bytes = Math.min(
      Math.max(classBytes * PAGE_SHARE_OF_CLASS, SMALLEST_PAGE_BYTES),
      LARGEST_PAGE_BYTES,
    )
    this.blockBytes = capacityOfClass(sizeClass)
    this.blockCount = Math.max(Math.floor(bytes / this.blockBytes), 1)
  }

  get bytes(): number {
    return this.blockBytes * this.blockCount
  }
}

const noMemory = Buffer.alloc(0)

/** Allocates blocks outside the JavaScript heap. Words (int32) and doubles are indexed from a block's start. */
export class Heap {
  /** The capacity of all live blocks. */
  allocatedBytes = 0
  /** The size of all pages. */
  reservedBytes = 0
  /** Hears of each new page's size, and may throw to refuse it. */
  beforeGrowing: ((bytes: number) => void) | undefined = undefined

  // Parallel by page number, so that a read is two loads. Page 0 stays empty: NO_BLOCK would be in it.
  private readonly pages = [new Page(0, 0, 0)]
  private readonly capacities = [0]
  private readonly buffers: Buffer[] = [noMemory]
  private readonly wordViews: Int32Array[] = [new Int32Array(0)]
  private readonly doubleViews: Float64Array[] = [new Float64Array(0)]
  private readonly unusedPageNumbers: number[] = []
  private readonly openPages: Page[][] = Array.from({ length: sizeClassOf(LARGEST_BLOCK) + 1 }, () => [])
  /** The size of each class's pages. */
  private readonly classBytes = this.openPages.map(() => 0)

  /** The block's contents are arbitrary. */
  allocate(size: number): Block {
    if (size > LARGEST_BLOCK) throw outOfMemory
    const sizeClass = sizeClassOf(size)
    const open = this.openPages[sizeClass]!
    const page = open.length > 0 ? open[open.length - 1]! : this.addPage(sizeClass)
    let block = page.freeList
    if (block === NO_BLOCK) {
      block = ((page.number << OFFSET_BITS) | page.untouchedFrom) as Block
      page.untouchedFrom += page.blockBytes >>> 3
    } else page.freeList = this.link(block, 0)
    if (++page.liveBlocks === page.blockCount) open.pop()
    this.allocatedBytes += page.blockBytes
    return block
  }

  allocateZeroed(size: number): Block {
    const block = this.allocate(size)
    // A page of its own is always fresh from the system.
    if (this.pages[block >>> OFFSET_BITS]!.blockCount > 1)
      this.buffer(block).fill(0, this.offset(block), this.offset(block) + size)
    return block
  }

  /** Returns a block of the new size that starts with the same bytes: the same block, if it will do. */
  resize(block: Block, size: number): Block {
    const { sizeClass, blockBytes } = this.pages[block >>> OFFSET_BITS]!
    // One class of slack is kept, or a size that wavers around a boundary would move each time.
    if (size <= blockBytes && sizeClassOf(size) >= sizeClass - 1) return block
    const resized = this.duplicate(block, Math.min(size, blockBytes), size)
    this.free(block)
    return resized
  }

  /** A new block of `size` that starts with the first `length` bytes of this one. */
  duplicate(block: Block, length: number, size = length): Block {
    const copy = this.allocate(size)
    const start = this.offset(block)
    copyBytes(this.buffer(block), start, start + length, this.buffer(copy), this.offset(copy))
    return copy
  }

  free(block: Block): void {
    const page = this.pages[block >>> OFFSET_BITS]!
    const open = this.openPages[page.sizeClass]!
    if (page.liveBlocks === page.blockCount) page.openIndex = open.push(page) - 1
    this.setWord(block, 0, page.freeList)
    page.freeList = block
    this.allocatedBytes -= page.blockBytes
    if (--page.liveBlocks === 0) this.dropEmptyPages(page, open)
  }

  capacity(block: Block): number {
    return this.capacities[block >>> OFFSET_BITS]!
  }

  /** The block's bytes are in this buffer, from `offset(block)` on. */
  buffer(block: Block): Buffer {
    return this.buffers[block >>> OFFSET_BITS]!
  }

  offset(block: Block): number {
    return (block & OFFSET_MASK) << 3
  }

  /** The block's words are in this array, from `offset(block) >>> 2` on. For loops over many. */
  words(block: Block): Int32Array {
    return this.wordViews[block >>> OFFSET_BITS]!
  }

  bytes(block: Block, from: number, length: number): Bytes {
    const start = this.offset(block) + from
    return new Bytes(this.buffer(block), start, start + length)
  }

  setBytes(block: Block, from: number, bytes: Bytes): void {
    bytes.copyTo(this.buffer(block), this.offset(block) + from)
  }

  word(block: Block, index: number): number {
    return this.wordViews[block >>> OFFSET_BITS]![((block & OFFSET_MASK) << 1) + index]!
  }

  /** A word that holds another block's handle. */
  link(block: Block, index: number): Block {
    return this.word(block, index) as Block
  }

  setWord(block: Block, index: number, value: number): void {
    this.wordViews[block >>> OFFSET_BITS]![((block & OFFSET_MASK) << 1) + index] = value
  }

  double(block: Block, index: number): number {
    return this.doubleViews[block >>> OFFSET_BITS]![(block & OFFSET_MASK) + index]!
  }

  setDouble(block: Block, index: number, value: number): void {
    this.doubleViews[block >>> OFFSET_BITS]![(block & OFFSET_MASK) + index] = value
  }

  /** The only room in a class stays, so that one key coming and going does not churn pages. */
  private dropEmptyPages(emptied: Page, open: Page[]): void {
    if (open.length > 1 || emptied.blockCount === 1) this.dropPage(emptied, open)
    const [kept] = open
    const isAllThatIsLeft = kept?.liveBlocks === 0 && kept.bytes === this.classBytes[kept.sizeClass]
    if (isAllThatIsLeft && kept.bytes > SMALLEST_PAGE_BYTES) this.dropPage(kept, open)
  }

  private addPage(sizeClass: number): Page {
    const number = this.unusedPageNumbers.at(-1) ?? this.pages.length
    const page = new Page(number, sizeClass, this.classBytes[sizeClass]!)
    if (page.number === MAX_PAGES) throw outOfMemory
    this.beforeGrowing?.(page.bytes)
    const memory = new ArrayBuffer(page.bytes)
    this.unusedPageNumbers.pop()
    this.pages[page.number] = page
    this.capacities[page.number] = page.blockBytes
    this.buffers[page.number] = withView(Buffer.from(memory))
    this.wordViews[page.number] = new Int32Array(memory)
    this.doubleViews[page.number] = new Float64Array(memory)
    this.reservedBytes += page.bytes
    this.classBytes[sizeClass]! += page.bytes
    page.openIndex = this.openPages[sizeClass]!.push(page) - 1
    return page
  }

  private dropPage(page: Page, open: Page[]): void {
    const last = open.pop()!
    if (last !== page) {
      open[page.openIndex] = last
      last.openIndex = page.openIndex
    }
    this.reservedBytes -= page.bytes
    this.classBytes[page.sizeClass]! -= page.bytes
    this.buffers[page.number] = noMemory
    this.wordViews[page.number] = this.wordViews[0]!
    this.doubleViews[page.number] = this.doubleViews[0]!
    this.unusedPageNumbers.push(page.number)
  }
}
