import { Bytes } from '../base/bytes'
import { NO_BLOCK, type Block, type Heap } from '../memory/heap'
import { Listpack } from './listpack'
import { lzfCompress, lzfDecompress } from './lzf'
import { PackedList, type End } from './packed-list'

// The words of a node.
const TOWARDS_HEAD = 0
const TOWARDS_TAIL = 1
const CONTENTS = 2
const COUNT = 3
const LISTPACK_BYTES = 4
/** 0 while the contents are a plain listpack. */
const COMPRESSED_BYTES = 5
/** Of the contents' block. */
const CAPACITY = 6
const NODE_BYTES = 32

const SMALLEST_TO_COMPRESS = 48
const LEAST_SAVING = 8

export function opposite(end: End): End {
  return end === 'head' ? 'tail' : 'head'
}

/**
 * The chain under a quicklist: linked nodes that each own a listpack. With `list-compress-depth` set, nodes
 * that far from both ends are kept compressed, all but the one used last.
 */
export class QuicklistNodes {
  head = NO_BLOCK
  tail = NO_BLOCK
  nodeCount = 0
  elementCount = 0
  byteSize = 0
  private lastUsed = NO_BLOCK

  constructor(
    private readonly heap: Heap,
    private readonly depth: number,
  ) {}

  /** If so, what is read from one node is gone once another is used. */
  get compresses(): boolean {
    return this.depth > 0
  }

  outermost(end: End): Block {
    return end === 'head' ? this.head : this.tail
  }

  neighbour(node: Block, towards: End): Block {
    return this.heap.link(node, towards === 'head' ? TOWARDS_HEAD : TOWARDS_TAIL)
  }

  count(node: Block): number {
    return this.heap.word(node, COUNT)
  }

  listpackBytes(node: Block): number {
    return this.heap.word(node, LISTPACK_BYTES)
  }

  isCompressed(node: Block): boolean {
    return this.compressedBytes(node) > 0
  }

  /** 0 unless the node is compressed. */
  compressedBytes(node: Block): number {
    return this.heap.word(node, COMPRESSED_BYTES)
  }

  /** The node's listpack. Unlike `read`, it leaves a compressed node compressed, and unpacks a copy. */
  peek(node: Block): Bytes {
    const size = this.listpackBytes(node)
    const stored = this.heap.bytes(this.heap.link(node, CONTENTS), 0, this.compressedBytes(node) || size)
    if (!this.isCompressed(node)) return stored
    const copy = Bytes.allocate(size)
    lzfDecompress(stored, copy)
    return copy
  }

  read(node: Block): PackedList {
    this.use(node)
    return new PackedList(this.heap, this.heap.link(node, CONTENTS))
  }

  edit(node: Block, change: (list: PackedList) => void): void {
    const list = this.read(node)
    try {
      change(list)
    } finally {
      this.edited(node, list)
    }
  }

  /** Call after changing the list that `read` gave. */
  edited(node: Block, list: PackedList): void {
    const { heap } = this
    const { length } = list
    const capacity = heap.capacity(list.block)
    const words = heap.words(node)
    const base = heap.offset(node) >>> 2
    this.elementCount += length - words[base + COUNT]!
    this.byteSize += capacity - words[base + CAPACITY]!
    words[base + CONTENTS] = list.block
    words[base + COUNT] = length
    words[base + LISTPACK_BYTES] = list.byteSize
    words[base + CAPACITY] = capacity
  }

  /**
   * Adds a node on one side of `anchor`, or the first node if that is NO_BLOCK. It takes over `listpack`, or gets an
   * empty one with `room` bytes.
   */
  add(anchor: Block, side: End, listpack?: Block, room?: number): Block {
    const node = this.heap.allocateZeroed(NODE_BYTES)
    try {
      listpack ??= Listpack.allocate(this.heap, room)
    } catch (error) {
      this.heap.free(node)
      throw error
    }
    const beyond = anchor === NO_BLOCK ? NO_BLOCK : this.neighbour(anchor, side)
    this.join(side === 'head' ? beyond : anchor, node)
    this.join(node, side === 'head' ? anchor : beyond)
    this.nodeCount++
    this.byteSize += NODE_BYTES
    this.edited(node, new PackedList(this.heap, listpack))
    this.use(node)
    this.settleEnds()
    return node
  }

  remove(node: Block): void {
    this.join(this.neighbour(node, 'head'), this.neighbour(node, 'tail'))
    this.destroy(node)
    this.settleEnds()
  }

  release(): void {
    while (this.head !== NO_BLOCK) {
      const node = this.head
      this.head = this.neighbour(node, 'tail')
      this.destroy(node)
    }
    this.tail = NO_BLOCK
  }

  private destroy(node: Block): void {
    if (node === this.lastUsed) this.lastUsed = NO_BLOCK
    this.nodeCount--
    this.elementCount -= this.count(node)
    this.byteSize -= NODE_BYTES + this.heap.word(node, CAPACITY)
    this.heap.free(this.heap.link(node, CONTENTS))
    this.heap.free(node)
  }

  private join(before: Block, after: Block): void {
    if (before === NO_BLOCK) this.head = after
    else this.heap.setWord(before, TOWARDS_TAIL, after)
    if (after === NO_BLOCK) this.tail = before
    else this.heap.setWord(after, TOWARDS_HEAD, before)
  }

  private use(node: Block): void {
    const previous = this.lastUsed
    if (!this.compresses || node === previous) return
    this.lastUsed = node
    if (previous !== NO_BLOCK) this.compressIfInner(previous)
    this.decompress(node)
  }

  /** After the chain has changed: the outer nodes become plain, and the first inner one is compressed. */
  private settleEnds(): void {
    if (!this.compresses) return
    for (const end of ['head', 'tail'] as const) {
      let node = this.outermost(end)
      for (let steps = this.depth; steps > 0 && node !== NO_BLOCK; steps--) {
        this.decompress(node)
        node = this.neighbour(node, opposite(end))
      }
      if (node !== NO_BLOCK && node !== this.lastUsed) this.compressIfInner(node)
    }
  }

  private isInner(node: Block): boolean {
    let [before, after] = [node, node]
    for (let steps = this.depth; steps > 0; steps--) {
      ;[before, after] = [this.neighbour(before, 'head'), this.neighbour(after, 'tail')]
      if (before === NO_BLOCK || after === NO_BLOCK) return false
    }
    return true
  }

  private compressIfInner(node: Block): void {
    const size = this.listpackBytes(node)
    if (this.isCompressed(node) || size < SMALLEST_TO_COMPRESS || !this.isInner(node)) return
    const target = Bytes.allocate(size - LEAST_SAVING)
    const compressedSize = lzfCompress(this.heap.bytes(this.heap.link(node, CONTENTS), 0, size), target)
    if (compressedSize === 0) return
    const block = this.heap.allocate(compressedSize)
    this.heap.setBytes(block, 0, target.slice(0, compressedSize))
    this.replaceContents(node, block, compressedSize)
  }

  private decompress(node: Block): void {
    if (!this.isCompressed(node)) return
    const { heap } = this
    const block = heap.allocate(this.listpackBytes(node))
    const compressed = heap.bytes(heap.link(node, CONTENTS), 0, heap.word(node, COMPRESSED_BYTES))
    lzfDecompress(compressed, heap.bytes(block, 0, this.listpackBytes(node)))
    this.replaceContents(node, block, 0)
  }

  private replaceContents(node: Block, block: Block, compressedSize: number): void {
    const { heap } = this
    this.byteSize += heap.capacity(block) - heap.word(node, CAPACITY)
    heap.free(heap.link(node, CONTENTS))
    heap.setWord(node, CONTENTS, block)
    heap.setWord(node, COMPRESSED_BYTES, compressedSize)
    heap.setWord(node, CAPACITY, heap.capacity(block))
  }
}
