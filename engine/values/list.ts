import type { Bytes } from '../base/bytes'
import { NO_BLOCK, type Block } from '../memory/heap'
import { Listpack } from '../structures/listpack'
import { toElement } from '../structures/listpack-element'
import { NodeLimit } from '../structures/node-limit'
import { PackedList, type ElementList, type End } from '../structures/packed-list'
import { Quicklist } from '../structures/quicklist'
import { TYPE_TAGS } from './cell'
import { Part } from './recorder'
import { Value } from './value'

const LISTPACK = 0
const QUICKLIST = 1

/** Indexes count from the head and must be in range. */
export class ListValue extends Value {
  static readonly tag = TYPE_TAGS.list

  get type(): 'list' {
    return 'list'
  }

  get encoding(): string {
    return this.form === LISTPACK ? 'listpack' : 'quicklist'
  }

  get length(): number {
    return this.form === LISTPACK ? this.listpack.length : this.quicklist.length
  }

  get payloadBytes(): number {
    return this.form === LISTPACK ? this.heap.capacity(this.block) : this.quicklist.nodes.byteSize
  }

  /** For looking only. */
  get structure(): Listpack | Quicklist {
    return this.form === LISTPACK ? this.listpack : this.quicklist
  }

  initialize(): void {
    this.become(LISTPACK, Listpack.allocate(this.heap))
  }

  initializeFrom(source: this): void {
    if (source.form === LISTPACK) this.become(LISTPACK, source.listpack.duplicate())
    else this.becomeQuicklist().copyFrom(source.quicklist)
  }

  release(): void {
    if (this.form === LISTPACK) return this.heap.free(this.block)
    this.quicklist.nodes.release()
    this.space.removeRoot(this.payload)
  }

  /** Visits `count` elements in order, from `index` on. */
  range(index: number, count: number, visit: (element: Bytes) => void): void {
    if (count > 0) this.elements.walk(index, count, 'head', visit)
  }

  /** Visits every element in order, yielding after each node. The list must not change meanwhile. */
  *walkByNode(visit: (element: Bytes) => void): Generator<void, void, void> {
    if (this.form === LISTPACK) return this.range(0, this.length, visit)
    const { nodes } = this.quicklist
    for (let node = nodes.head; node !== NO_BLOCK; node = nodes.neighbour(node, 'tail')) {
      nodes.read(node).walk(0, nodes.count(node), 'head', visit)
      yield
    }
  }

  /** For a loader: makes an empty list a quicklist, however little it is to hold. */
  expectNodes(): void {
    this.release()
    this.becomeQuicklist()
  }

  /** Reports the index of each match among `limit` elements from one end, until `visit` returns false. */
  search(element: Bytes, from: End, limit: number, visit: (index: number) => boolean): void {
    const last = this.length - 1
    this.elements.search(toElement(element), from, limit, (distance) =>
      visit(from === 'head' ? distance : last - distance),
    )
  }

  push(end: End, elements: readonly Bytes[]): void {
    this.makeRoomFor(elements)
    const list = this.elements
    for (const element of elements) {
      if (this.recorder) this.reportAtEnd(end, list.length, undefined, element)
      list.push(end, element)
    }
    this.modified()
  }

  /** Fills an empty list as a quicklist, which becomes a listpack if it ends up as one node. */
  gather(produce: (append: (element: Bytes) => void) => void): void {
    this.expectNodes()
    const { quicklist } = this
    produce((element) => quicklist.push('tail', element))
    this.modified()
    this.compact()
  }

  /** Ends the filling of a quicklist: it becomes a listpack if its elements lie in one node. */
  compact(): void {
    this.packLoneNode('allows')
  }

  /** Visits and removes `count` elements, the one at that end first. */
  pop(end: End, count: number, visit: (element: Bytes) => void): void {
    if (count === 0) return
    this.take(end, count, visit)
    this.shrunk()
  }

  /** Moves one element to `destination`, which may be this same list, and returns it. */
  moveTo(destination: ListValue, from: End, to: End): Bytes {
    const moved: Bytes[] = []
    this.take(from, 1, (element) => moved.push(element.copy()))
    destination.push(to, moved)
    this.shrunk()
    return moved[0]!
  }

  /** Inserts beside the first element equal to `pivot`, if there is one. */
  insertBeside(pivot: Bytes, side: End, element: Bytes): boolean {
    // Redis makes room before it looks, so a miss can change the encoding too.
    this.makeRoomFor([element])
    let pivotIndex = -1
    this.search(pivot, 'head', Infinity, (index) => {
      pivotIndex = index
      return false
    })
    if (pivotIndex < 0) return false
    this.reportAt(pivotIndex + (side === 'head' ? 0 : 1), this.length, undefined, element)
    this.elements.insertBeside(pivotIndex, side, element)
    this.modified()
    return true
  }

  /** For a list of no key: removes the element at `index` if `removes`, and puts `element`, if any, there. */
  splice(index: number, removes: boolean, element: Bytes | undefined): void {
    if (removes) this.elements.removeRange(index, 1)
    if (!element) return
    this.makeRoomFor([element])
    if (index < this.length) this.elements.insertBeside(index, 'head', element)
    else this.elements.push('tail', element)
  }

  /** Whether `index`, which may be out of range, was there to set. */
  setAt(index: number, element: Bytes): boolean {
    this.makeRoomFor([element])
    if (index < 0 || index >= this.length) return false
    if (this.recorder) this.range(index, 1, (before) => this.reportAt(index, this.length, before, element))
    this.elements.setAt(index, element)
    this.shrunk()
    return true
  }

  /** Keeps `count` elements from `index` on. Like Redis, it counts as a change even if that is all of them. */
  trim(index: number, count: number): void {
    const list = this.elements
    this.drop(list, 'tail', list.length - index - count)
    this.drop(list, 'head', index)
    this.shrunk()
  }

  removeMatches(element: Bytes, from: End, limit: number): number {
    if (this.recorder) this.reportMatches(element, from, limit)
    const removed = this.elements.removeMatches(toElement(element), from, limit)
    if (removed > 0) this.shrunk()
    return removed
  }

  private get elements(): ElementList {
    return this.form === LISTPACK ? new PackedList(this.heap, this.block, this) : this.quicklist
  }

  private get quicklist(): Quicklist {
    return this.root as Quicklist
  }

  private get limit(): NodeLimit {
    return new NodeLimit(this.space.limits)
  }

  private take(end: End, count: number, visit: (element: Bytes) => void): void {
    const list = this.elements
    if (count === 1 && !this.recorder) return list.pop(end, visit)
    list.walk(end === 'head' ? 0 : list.length - 1, count, end, visit)
    this.drop(list, end, count)
  }

  private drop(list: ElementList, end: End, count: number): void {
    if (this.recorder && count > 0) this.reportDropping(list, end, count)
    list.removeRange(end === 'head' ? 0 : list.length - count, count)
  }

  private reportDropping(list: ElementList, end: End, count: number): void {
    let { length } = list
    list.walk(end === 'head' ? 0 : length - 1, count, end, (element) =>
      this.reportAtEnd(end, length--, element, undefined),
    )
  }

  private reportMatches(element: Bytes, from: End, limit: number): void {
    const { length } = this
    let count = 0
    this.search(element, from, Infinity, (index) => {
      this.reportAt(from === 'head' ? index - count : index, length - count, element, undefined)
      return ++count < limit
    })
  }

  private reportAtEnd(end: End, length: number, before: Bytes | undefined, after: Bytes | undefined): void {
    const index = end === 'head' ? 0 : before ? length - 1 : length
    this.recorder?.element(
      this,
      end === 'head' ? Part.head : Part.tail,
      undefined,
      before,
      after,
      length,
      NaN,
      index,
    )
  }

  private reportAt(index: number, length: number, before: Bytes | undefined, after: Bytes | undefined): void {
    this.recorder?.element(this, Part.item, undefined, before, after, length, NaN, index)
  }

  private becomeQuicklist(firstNode?: Block): Quicklist {
    const quicklist = new Quicklist(this.heap, this.limit, this.space.limits['list-compress-depth'])
    // First, so that the list is still whole if there is no memory for the node.
    if (firstNode !== undefined) quicklist.nodes.add(NO_BLOCK, 'tail', firstNode)
    this.become(QUICKLIST, this.space.addRoot(quicklist))
    return quicklist
  }

  private makeRoomFor(elements: readonly Bytes[]): void {
    if (this.form === QUICKLIST) return
    const { block, byteSize, length } = this.listpack
    const bytes = elements.reduce((sum, element) => sum + element.length, byteSize)
    if (this.limit.allows(bytes, length + elements.length)) return
    if (length > 0) this.becomeQuicklist(block)
    else this.expectNodes()
  }

  /** A lone node goes back to a listpack at half the limit, so that a list near it does not flip with each push. */
  private shrunk(): void {
    this.modified()
    if (this.form === QUICKLIST) this.packLoneNode('isHalfEmpty')
  }

  private packLoneNode(test: 'allows' | 'isHalfEmpty'): void {
    const { quicklist } = this
    const { nodes } = quicklist
    if (nodes.nodeCount !== 1 || quicklist.holdsLargeElement(nodes.head)) return
    if (!this.limit[test](nodes.listpackBytes(nodes.head), nodes.elementCount)) return
    const block = nodes.read(nodes.head).duplicate()
    this.release()
    this.become(LISTPACK, block)
  }
}
