import type { Bytes } from '../base/bytes'
import { Listpack, NO_POSITION, START } from './listpack'
import { elementBytes, elementSizeAt, elementSizeBefore, readElement, type Element } from './listpack-element'

export type End = 'head' | 'tail'

/** What a list's two encodings both do. Indexes count from the head and must be in range. */
export interface ElementList {
  readonly length: number
  /** Visits `count` elements from `index` on, walking away from the end `from`. */
  walk(index: number, count: number, from: End, visit: (element: Bytes) => void): void
  /**
   * Looks at up to `limit` elements from one end, and reports how far from that end each match is, until
   * `visit` returns false. Returns whether it went on to the last.
   */
  search(needle: Element, from: End, limit: number, visit: (distance: number) => boolean): boolean
  push(end: End, element: Bytes): void
  /** Visits the element at one end, and removes it. */
  pop(end: End, visit: (element: Bytes) => void): void
  /** Puts the element beside the one at `index`, on the side of the end `side`. */
  insertBeside(index: number, side: End, element: Bytes): void
  setAt(index: number, element: Bytes): void
  removeRange(index: number, count: number): void
  /** Removes up to `limit` matches, starting from one end, and returns how many. */
  removeMatches(needle: Element, from: End, limit: number): number
}

/** A listpack used as a list: a whole small list, or one node of a quicklist. */
export class PackedList extends Listpack implements ElementList {
  walk(index: number, count: number, from: End, visit: (element: Bytes) => void): void {
    const buffer = this.heap.buffer(this.block)
    let at = this.heap.offset(this.block) + this.seek(index)
    while (count-- > 0) {
      visit(elementBytes(readElement(buffer, at)))
      if (from === 'head') at += elementSizeAt(buffer, at)
      else if (count > 0) at -= elementSizeBefore(buffer, at)
    }
  }

  search(needle: Element, from: End, limit: number, visit: (distance: number) => boolean): boolean {
    let position = from === 'head' ? this.first : this.last
    for (let distance = 0; position !== NO_POSITION; distance++) {
      if (distance >= limit || (this.holdsAt(position, needle) && !visit(distance))) return false
      position = this.step(position, from)
    }
    return true
  }

  push(end: End, element: Bytes): void {
    this.insert(end === 'head' ? START : this.end, element)
  }

  pop(end: End, visit: (element: Bytes) => void): void {
    const position = end === 'head' ? this.first : this.last
    visit(this.bytesAt(position))
    this.remove(position)
  }

  insertBeside(index: number, side: End, element: Bytes): void {
    this.insert(this.skip(this.seek(index), side === 'head' ? 0 : 1), element)
  }

  setAt(index: number, element: Bytes): void {
    this.replace(this.seek(index), element)
  }

  removeRange(index: number, count: number): void {
    if (count > 0) this.remove(this.seek(index), count)
  }

  removeMatches(needle: Element, from: End, limit: number): number {
    let removed = 0
    let position = from === 'head' ? this.first : this.last
    while (position !== NO_POSITION && removed < limit) {
      const following = this.step(position, from)
      const matches = this.holdsAt(position, needle)
      if (matches) {
        this.remove(position)
        removed++
      }
      // Walking from the head, the following element has just moved into the gap.
      if (!matches || from === 'tail' || following === NO_POSITION) position = following
    }
    return removed
  }

  private step(position: number, from: End): number {
    return from === 'head' ? this.next(position) : this.previous(position)
  }
}
