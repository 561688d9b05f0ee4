import { NO_BLOCK, type Block, type Heap } from '../memory/heap'
import { Listpack } from './listpack'
import { PackedList, type End } from './packed-list'

// The words of a node.
const TOWARDS_HEAD = 0
const TOWARDS_TAIL = 1
const CONTENTS = 2
const COUNT = 3
const LISTPACK_BYTES = 4
const NODE_BYTES = 20

export function opposite(end: End): End {
  return end === 'head' ? 'tail' : 'head'
}

/** The chain under a quicklist: linked nodes that each own a listpack. */
export class QuicklistNodes {
  head = NO_BLOCK
  tail = NO_BLOCK
  nodeCount = 0
  elementCount = 0
  byteSize = 0

  constructor(private readonly heap: Heap) {}

  neighbour(node: Block, towards: End): Block {
    return this.heap.link(node, towards === 'head' ? TOWARDS_HEAD : TOWARDS_TAIL)
  }

  count(node: Block): number {
    return this.heap.word(node, COUNT)
  }

  listpackBytes(node: Block): number {
    return this.heap.word(node, LISTPACK_BYTES)
  }

  /** Good until another node is read or edited. */
  read(node: Block): PackedList {
    return new PackedList(this.heap, this.heap.link(node, CONTENTS))
  }

  edit(node: Block, change: (list: PackedList) => void): void {
    const list = this.read(node)
    this.account(node, -1)
    try {
      change(list)
    } finally {
      this.fill(node, list)
    }
  }

  /** Adds a node on one side of `anchor`, or the first node if that is NO_BLOCK. It takes over `listpack`. */
  add(anchor: Block, side: End, listpack = Listpack.allocate(this.heap)): Block {
    const node = this.heap.allocate(NODE_BYTES)
    const beyond = anchor === NO_BLOCK ? NO_BLOCK : this.neighbour(anchor, side)
    this.join(side === 'head' ? beyond : anchor, node)
    this.join(node, side === 'head' ? anchor : beyond)
    this.nodeCount++
    this.fill(node, new PackedList(this.heap, listpack))
    return node
  }

  remove(node: Block): void {
    this.join(this.neighbour(node, 'head'), this.neighbour(node, 'tail'))
    this.nodeCount--
    this.account(node, -1)
    this.heap.free(this.heap.link(node, CONTENTS))
    this.heap.free(node)
  }

  private fill(node: Block, list: PackedList): void {
    this.heap.setWord(node, CONTENTS, list.block)
    this.heap.setWord(node, COUNT, list.length)
    this.heap.setWord(node, LISTPACK_BYTES, list.byteSize)
    this.account(node, 1)
  }

  private account(node: Block, sign: 1 | -1): void {
    const { heap } = this
    this.elementCount += sign * this.count(node)
    this.byteSize += sign * (heap.capacity(node) + heap.capacity(heap.link(node, CONTENTS)))
  }

  private join(before: Block, after: Block): void {
    if (before === NO_BLOCK) this.head = after
    else this.heap.setWord(before, TOWARDS_TAIL, after)
    if (after === NO_BLOCK) this.tail = before
    else this.heap.setWord(after, TOWARDS_HEAD, before)
  }
}
