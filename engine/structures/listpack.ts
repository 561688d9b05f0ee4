import { Bytes } from '../base/bytes'
import type { Block, Heap } from '../memory/heap'
import {
  elementBytes,
  elementSize,
  elementSizeAt,
  elementSizeBefore,
  isElementAt,
  readElement,
  toElement,
  writeElement,
  type Element,
} from './listpack-element'

const HEADER_BYTES = 6
export const EMPTY_LISTPACK_BYTES = HEADER_BYTES + 1

/** The size of the listpack that holds these elements. */
export function listpackSizeOf(elements: readonly Bytes[]): number {
  return elements.reduce((size, element) => size + elementSize(toElement(element)), EMPTY_LISTPACK_BYTES)
}
/** However high the settings are. */
export const LARGEST_LISTPACK = 2 ** 30
const LONG_BYTES = 1024
const TERMINATOR = 0xff
/** In the header, this count means "too many to say". */
const UNCOUNTED = 0xffff

/** Positions are byte offsets, and no element is at this one. */
export const NO_POSITION = 0
/** Of the first element, or the end if there is none. */
export const START = HEADER_BYTES

/** A whole listpack at once, outside the heap. */
export function packElements(values: readonly Element[]): Bytes {
  const elements = values.map(toElement)
  const size = elements.reduce<number>((sum, element) => sum + elementSize(element), EMPTY_LISTPACK_BYTES)
  const bytes = Bytes.allocate(size)
  const { buffer } = bytes
  let at = buffer.writeUInt16LE(Math.min(elements.length, UNCOUNTED), buffer.writeUInt32LE(size, bytes.start))
  for (const element of elements) at = writeElement(buffer, at, element)
  buffer[at] = TERMINATOR
  return bytes
}

/** Whoever keeps a block that moves when it changes size. */
export interface BlockHolder {
  blockMoved(block: Block): void
}

/**
 * Elements packed in one block, byte for byte as in an RDB file: `[size u32][count u16][elements][0xff]`.
 * The object is a short-lived view. Positions before a change survive it; what is inserted must not be a
 * range of this same listpack.
 */
export class Listpack {
  constructor(
    protected readonly heap: Heap,
    public block: Block,
    private readonly holder?: BlockHolder,
  ) {}

  /** Allocates an empty listpack. */
  static allocate(heap: Heap, room = EMPTY_LISTPACK_BYTES): Block {
    const block = heap.allocate(room)
    heap.setWord(block, 0, EMPTY_LISTPACK_BYTES)
    heap.setWord(block, 1, TERMINATOR << 16)
    return block
  }

  get byteSize(): number {
    return this.heap.word(this.block, 0)
  }

  get length(): number {
    let count = this.storedCount
    if (count !== UNCOUNTED) return count
    count = 0
    for (let position = this.first; position !== NO_POSITION; position = this.next(position)) count++
    this.storedCount = count
    return count
  }

  /** The whole listpack. */
  get bytes(): Bytes {
    return this.heap.bytes(this.block, 0, this.byteSize)
  }

  get first(): number {
    return this.byteSize === EMPTY_LISTPACK_BYTES ? NO_POSITION : HEADER_BYTES
  }

  get last(): number {
    return this.previous(this.end)
  }

  /** The position after the last element: inserting there appends. */
  get end(): number {
    return this.byteSize - 1
  }

  next(position: number): number {
    const next = this.skip(position, 1)
    return next === this.end ? NO_POSITION : next
  }

  previous(position: number): number {
    if (position === HEADER_BYTES) return NO_POSITION
    return position - elementSizeBefore(this.heap.buffer(this.block), this.heap.offset(this.block) + position)
  }

  /** The position `count` elements on, which may be `end` but not beyond. */
  skip(position: number, count: number): number {
    const buffer = this.heap.buffer(this.block)
    const base = this.heap.offset(this.block)
    while (count-- > 0) position += elementSizeAt(buffer, base + position)
    return position
  }

  /** The position of the element at `index`, which must exist, walking from the nearer end. */
  seek(index: number): number {
    const { length } = this
    if (index <= length / 2) return this.skip(HEADER_BYTES, index)
    let position = this.end
    for (let steps = length - index; steps > 0; steps--) position = this.previous(position)
    return position
  }

  elementAt(position: number): Element {
    return readElement(this.heap.buffer(this.block), this.heap.offset(this.block) + position)
  }

  bytesAt(position: number): Bytes {
    return elementBytes(this.elementAt(position))
  }

  /** `needle` has been through `toElement`. */
  holdsAt(position: number, needle: Element): boolean {
    return isElementAt(this.heap.buffer(this.block), this.heap.offset(this.block) + position, needle)
  }

  /** Looks at every `stride`th element from the first: 2 finds a field among field-value pairs. */
  find(value: Element, stride = 1): number {
    const needle = toElement(value)
    const buffer = this.heap.buffer(this.block)
    const base = this.heap.offset(this.block)
    for (let at = base + HEADER_BYTES, end = base + this.end; at < end;) {
      if (isElementAt(buffer, at, needle)) return at - base
      for (let left = stride; left > 0; left--) at += elementSizeAt(buffer, at)
    }
    return NO_POSITION
  }

  append(value: Element): void {
    this.insert(this.end, value)
  }

  /** Inserts before the element at `position`. */
  insert(position: number, value: Element): void {
    this.put(position, 0, toElement(value))
    this.countChanged(1)
  }

  replace(position: number, value: Element): void {
    this.put(position, this.skip(position, 1) - position, toElement(value))
  }

  remove(position: number, count = 1): void {
    this.resizeGap(position, this.skip(position, count) - position, 0)
    this.countChanged(-count)
  }

  /** Replaces `removed` elements from `position` on with `values`, in one move. It uses the array up. */
  splice(position: number, removed: number, values: Element[]): void {
    let added = 0
    for (let i = 0; i < values.length; i++) added += elementSize((values[i] = toElement(values[i]!)))
    this.resizeGap(position, this.skip(position, removed) - position, added)
    const buffer = this.heap.buffer(this.block)
    let at = this.heap.offset(this.block) + position
    for (const element of values) at = writeElement(buffer, at, element)
    this.countChanged(values.length - removed)
  }

  /** Appends `count` elements of another listpack, from `position` on. */
  appendFrom(source: Listpack, position: number, count: number): void {
    const elements = source.bytes.slice(position, source.skip(position, count))
    const { end } = this
    this.resizeGap(end, 0, elements.length)
    this.heap.setBytes(this.block, end, elements)
    this.countChanged(count)
  }

  /** A new block with the same elements. */
  duplicate(): Block {
    return this.heap.duplicate(this.block, this.byteSize)
  }

  private get storedCount(): number {
    return this.heap.word(this.block, 1) & UNCOUNTED
  }

  private set storedCount(count: number) {
    const words = this.heap.words(this.block)
    const at = (this.heap.offset(this.block) >>> 2) + 1
    words[at] = (words[at]! & ~UNCOUNTED) | Math.min(count, UNCOUNTED)
  }

  private countChanged(difference: number): void {
    const count = this.storedCount
    if (count !== UNCOUNTED) this.storedCount = count + difference
  }

  private put(position: number, replacedBytes: number, element: Element): void {
    this.resizeGap(position, replacedBytes, elementSize(element))
    writeElement(this.heap.buffer(this.block), this.heap.offset(this.block) + position, element)
  }

  private resizeGap(position: number, oldGap: number, newGap: number): void {
    if (oldGap === newGap) return
    const oldSize = this.byteSize
    const newSize = oldSize + newGap - oldGap
    const capacity = this.heap.capacity(this.block)
    if (newSize > capacity) this.resizeBlock(newSize)
    const buffer = this.heap.buffer(this.block)
    const base = this.heap.offset(this.block)
    if (position + oldGap === oldSize - 1) buffer[base + newSize - 1] = TERMINATOR
    else buffer.copyWithin(base + position + newGap, base + position + oldGap, base + oldSize)
    this.heap.setWord(this.block, 0, newSize)
    // Each move copies it all, so a long one that is being emptied moves only as it halves.
    if (newSize < oldSize && (newSize < LONG_BYTES || newSize * 2 < capacity)) this.resizeBlock(newSize)
  }

  private resizeBlock(size: number): void {
    const block = this.heap.resize(this.block, size)
    if (block === this.block) return
    this.block = block
    this.holder?.blockMoved(block)
  }
}
