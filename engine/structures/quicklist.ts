import type { Bytes } from '../base/bytes'
import { NO_BLOCK, type Block, type Heap } from '../memory/heap'
import { EMPTY_LISTPACK_BYTES, Listpack } from './listpack'
import type { Element } from './listpack-element'
import type { NodeLimit } from './node-limit'
import type { ElementList, End } from './packed-list'
import { opposite, QuicklistNodes } from './quicklist-nodes'

/** A generous guess at what an element adds to a listpack besides its bytes. */
const ELEMENT_OVERHEAD = 8

/** With so many nodes, the unused room in one is a small part of the whole. */
const LONG_CHAIN = 8

/** A long list: a chain of listpacks, each within the node limit unless it holds one large element. */
export class Quicklist implements ElementList {
  readonly nodes: QuicklistNodes

  constructor(
    private readonly heap: Heap,
    private readonly limit: NodeLimit,
    compressDepth: number,
  ) {
    this.nodes = new QuicklistNodes(heap, compressDepth)
  }

  get length(): number {
    return this.nodes.elementCount
  }

  walk(index: number, count: number, from: End, visit: (element: Bytes) => void): void {
    const { nodes } = this
    let [node, offset] = this.locate(index)
    for (;;) {
      const here = Math.min(count, from === 'head' ? nodes.count(node) - offset : offset + 1)
      nodes.read(node).walk(offset, here, from, nodes.compresses ? (element) => visit(element.copy()) : visit)
      if ((count -= here) === 0) return
      node = nodes.neighbour(node, opposite(from))
      offset = from === 'head' ? 0 : nodes.count(node) - 1
    }
  }

  search(needle: Element, from: End, limit: number, visit: (distance: number) => boolean): boolean {
    const { nodes } = this
    let passed = 0
    for (let node = nodes.outermost(from); node !== NO_BLOCK; node = nodes.neighbour(node, opposite(from))) {
      if (!nodes.read(node).search(needle, from, limit - passed, (distance) => visit(passed + distance)))
        return false
      passed += nodes.count(node)
    }
    return true
  }

  push(end: End, element: Bytes): void {
    const { nodes } = this
    const outermost = nodes.outermost(end)
    const node = this.hasRoom(outermost, element) ? outermost : this.extend(end)
    const list = nodes.read(node)
    list.push(end, element)
    nodes.edited(node, list)
  }

  pop(end: End, visit: (element: Bytes) => void): void {
    const { nodes } = this
    const node = nodes.outermost(end)
    const list = nodes.read(node)
    list.pop(end, visit)
    nodes.edited(node, list)
    if (nodes.count(node) === 0) nodes.remove(node)
  }

  insertBeside(index: number, side: End, element: Bytes): void {
    const { nodes } = this
    const [node, offset] = this.locate(index)
    if (this.hasRoom(node, element))
      return nodes.edit(node, (list) => list.insertBeside(offset, side, element))
    const gap = side === 'head' ? offset : offset + 1
    if (gap === 0 || gap === nodes.count(node)) {
      const neighbour = nodes.neighbour(node, side)
      const target = this.hasRoom(neighbour, element) ? neighbour : nodes.add(node, side)
      return nodes.edit(target, (list) => list.push(opposite(side), element))
    }
    const later = this.split(node, gap)
    const [kept, parted] = side === 'head' ? [later, node] : [node, later]
    const isLarge = element.length > this.limit.bytes
    nodes.edit(isLarge ? nodes.add(kept, side) : parted, (list) => list.push(opposite(side), element))
    if (!isLarge) this.mergeAround(kept)
  }

  setAt(index: number, element: Bytes): void {
    const { nodes } = this
    const [node, offset] = this.locate(index)
    const wasLarge = this.holdsLargeElement(node)
    const isLarge = element.length > this.limit.bytes
    if (wasLarge === isLarge) return nodes.edit(node, (list) => list.setAt(offset, element))
    this.insertBeside(index, 'tail', element)
    this.removeRange(index, 1)
    if (isLarge) this.mergeAround(this.locate(index)[0])
  }

  /** An element larger than the limit has a node to itself. */
  holdsLargeElement(node: Block): boolean {
    const { nodes } = this
    if (nodes.count(node) > 1 || nodes.listpackBytes(node) <= this.limit.bytes) return false
    const list = nodes.read(node)
    return list.bytesAt(list.first).length > this.limit.bytes
  }

  removeRange(index: number, count: number): void {
    if (count === 0) return
    const { nodes } = this
    for (let [node, offset] = this.locate(index); count > 0; offset = 0) {
      const next = nodes.neighbour(node, 'tail')
      const here = Math.min(count, nodes.count(node) - offset)
      if (here === nodes.count(node)) nodes.remove(node)
      else nodes.edit(node, (list) => list.removeRange(offset, here))
      count -= here
      node = next
    }
  }

  removeMatches(needle: Element, from: End, limit: number): number {
    const { nodes } = this
    let removed = 0
    for (let node = nodes.outermost(from); node !== NO_BLOCK && removed < limit;) {
      const next = nodes.neighbour(node, opposite(from))
      nodes.edit(node, (list) => (removed += list.removeMatches(needle, from, limit - removed)))
      if (nodes.count(node) === 0) nodes.remove(node)
      node = next
    }
    return removed
  }

  copyFrom({ nodes }: Quicklist): void {
    for (let node = nodes.head; node !== NO_BLOCK; node = nodes.neighbour(node, 'tail')) {
      this.nodes.add(this.nodes.tail, 'tail', nodes.read(node).duplicate())
    }
  }

  /** The node that holds the element, and the element's index in it. */
  private locate(index: number): [Block, number] {
    const { nodes } = this
    const from = index * 2 < this.length ? 'head' : 'tail'
    let distance = from === 'head' ? index : this.length - 1 - index
    let node = nodes.outermost(from)
    while (distance >= nodes.count(node)) {
      distance -= nodes.count(node)
      node = nodes.neighbour(node, opposite(from))
    }
    return [node, from === 'head' ? distance : nodes.count(node) - 1 - distance]
  }

  private hasRoom(node: Block, element: Bytes): boolean {
    const { nodes, limit } = this
    return (
      node !== NO_BLOCK &&
      limit.allows(nodes.listpackBytes(node) + element.length + ELEMENT_OVERHEAD, nodes.count(node) + 1)
    )
  }

  /** Growing a node moves it dozens of times, so in a long list it starts as large as its neighbour. */
  private extend(end: End): Block {
    const { nodes } = this
    const outermost = nodes.outermost(end)
    const isLong = nodes.nodeCount >= LONG_CHAIN && nodes.listpackBytes(outermost) <= this.limit.bytes
    return nodes.add(outermost, end, undefined, isLong ? nodes.listpackBytes(outermost) : undefined)
  }

  /** Moves the elements from `offset` on to a new node after this one, and returns that. */
  private split(node: Block, offset: number): Block {
    const later = new Listpack(this.heap, Listpack.allocate(this.heap))
    this.nodes.edit(node, (list) => {
      const count = list.length - offset
      later.appendFrom(list, list.seek(offset), count)
      list.removeRange(offset, count)
    })
    return this.nodes.add(node, 'tail', later.block)
  }

  /** Splits leave small nodes behind; joining those nearby keeps the chain dense. */
  private mergeAround(node: Block): void {
    const { nodes } = this
    const beside = (of: Block, side: End): Block => (of === NO_BLOCK ? NO_BLOCK : nodes.neighbour(of, side))
    this.mergeWithNext(beside(beside(node, 'head'), 'head'))
    this.mergeWithNext(beside(node, 'tail'))
    const before = beside(node, 'head')
    this.mergeWithNext(this.mergeWithNext(before) ? before : node)
  }

  private mergeWithNext(node: Block): boolean {
    const { nodes } = this
    const next = node === NO_BLOCK ? NO_BLOCK : nodes.neighbour(node, 'tail')
    if (next === NO_BLOCK) return false
    const bytes = nodes.listpackBytes(node) + nodes.listpackBytes(next) - EMPTY_LISTPACK_BYTES
    if (!this.limit.allows(bytes, nodes.count(node) + nodes.count(next))) return false
    const moved = new Listpack(this.heap, nodes.read(next).duplicate())
    nodes.remove(next)
    nodes.edit(node, (list) => list.appendFrom(moved, moved.first, moved.length))
    this.heap.free(moved.block)
    return true
  }
}
