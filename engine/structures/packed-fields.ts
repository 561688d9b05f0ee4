import type { Bytes } from '../base/bytes'
import { randomBelow, type Random } from '../base/random'
import type { Heap } from '../memory/heap'
import { NEVER, type FieldEntry, type Fields, type FieldVisitor, type TimedField } from './fields'
import { NO_POSITION, type Listpack } from './listpack'
import { elementBytes, elementSizeAt, readElement, type Element } from './listpack-element'

const STORED_NEVER = 0

/**
 * A view of a listpack of `field, value` pairs or, if it is `timed`, of `field, value, expiry` triples.
 * Triples are ordered by expiry, so those that are due come first.
 */
export class PackedFields implements Fields {
  private readonly width: number

  constructor(
    private readonly heap: Heap,
    private readonly pack: Listpack,
    private readonly timed: boolean,
  ) {
    this.width = timed ? 3 : 2
  }

  /** What a listpack of these fields holds. */
  static elementsOf(fields: readonly TimedField[], timed: boolean): Element[] {
    const elements: Element[] = []
    for (const [field, value, expiry] of timed ? fields.toSorted((a, b) => a[2] - b[2] || 0) : fields) {
      elements.push(field, value)
      if (timed) elements.push(expiry === NEVER ? STORED_NEVER : expiry)
    }
    return elements
  }

  get size(): number {
    return this.pack.length / this.width
  }

  get byteSize(): number {
    return this.heap.capacity(this.pack.block)
  }

  get earliestExpiry(): number {
    const { first } = this.pack
    return first === NO_POSITION ? NEVER : this.expiryAt(first)
  }

  get(field: Bytes): Bytes | undefined {
    const position = this.pack.find(field, this.width)
    return position === NO_POSITION ? undefined : this.valueAt(position)
  }

  expiryOf(field: Bytes): number | undefined {
    const position = this.pack.find(field, this.width)
    return position === NO_POSITION ? undefined : this.expiryAt(position)
  }

  set(field: Bytes, value: Bytes, keepExpiry: boolean, visit?: FieldVisitor): boolean {
    const { pack } = this
    const position = pack.find(field, this.width)
    if (position === NO_POSITION) this.append(field, value, NEVER)
    else {
      visit?.(field, this.valueAt(position), this.expiryAt(position))
      pack.replace(pack.skip(position, 1), value)
      if (!keepExpiry && this.expiryAt(position) !== NEVER) this.reschedule(position, NEVER)
    }
    return position === NO_POSITION
  }

  /** The field must be new, and expire no sooner than the others. */
  append(field: Bytes, value: Bytes, expiry: number): void {
    this.insert(this.pack.end, field, value, expiry)
  }

  setExpiry(field: Bytes, expiry: number): void {
    this.reschedule(this.pack.find(field, this.width), expiry)
  }

  delete(field: Bytes): boolean {
    const position = this.pack.find(field, this.width)
    if (position !== NO_POSITION) this.pack.remove(position, this.width)
    return position !== NO_POSITION
  }

  expire(now: number, limit: number, visit: FieldVisitor): Bytes[] {
    const { pack, width } = this
    const count = Math.min(this.countBefore(now)[0], limit)
    const expired: Bytes[] = []
    for (let position = pack.first; expired.length < count; position = pack.skip(position, width)) {
      const field = pack.bytesAt(position).copy()
      visit(field, this.valueAt(position), this.expiryAt(position))
      expired.push(field)
    }
    if (count > 0) pack.remove(pack.first, count * width)
    return expired
  }

  forEach(visit: FieldVisitor): void {
    const { pack, timed } = this
    if (pack.first === NO_POSITION) return
    const { buffer, start, end } = pack.bytes
    for (let at = start + pack.first; at < end - 1;) {
      const field = elementBytes(readElement(buffer, at))
      const expiry = timed ? this.expiryAt(at - start) : NEVER
      at += elementSizeAt(buffer, at)
      visit(field, elementBytes(readElement(buffer, at)), expiry)
      at += elementSizeAt(buffer, at)
      if (timed) at += elementSizeAt(buffer, at)
    }
  }

  /** A listpack is small, so one page holds it all. */
  scan(_cursor: number, _count: number, visit: FieldVisitor): number {
    this.forEach(visit)
    return 0
  }

  random(random: Random): FieldEntry {
    const position = this.pack.seek(randomBelow(random, this.size) * this.width)
    return [this.pack.bytesAt(position), this.valueAt(position)]
  }

  release(): void {
    this.heap.free(this.pack.block)
  }

  private valueAt(position: number): Bytes {
    return this.pack.bytesAt(this.pack.skip(position, 1))
  }

  private expiryAt(position: number): number {
    if (!this.timed) return NEVER
    const stored = this.pack.elementAt(this.pack.skip(position, 2)) as number
    return stored === STORED_NEVER ? NEVER : stored
  }

  private insert(position: number, field: Bytes, value: Bytes, expiry: number): void {
    if (this.timed) this.pack.splice(position, 0, [field, value, expiry === NEVER ? STORED_NEVER : expiry])
    else this.pack.splice(position, 0, [field, value])
  }

  /** As in Redis, a field goes before others of the same time, and last if it has none. */
  private reschedule(position: number, expiry: number): void {
    const { pack } = this
    const field = pack.bytesAt(position).copy()
    const value = this.valueAt(position).copy()
    pack.remove(position, this.width)
    this.insert(expiry === NEVER ? pack.end : this.countBefore(expiry)[1], field, value, expiry)
  }

  /** How many fields expire before `time`, and the position after them. */
  private countBefore(time: number): [count: number, position: number] {
    const { pack } = this
    const { first, end } = pack
    let position = first === NO_POSITION ? end : first
    let count = 0
    for (; position < end && this.expiryAt(position) < time; count++)
      position = pack.skip(position, this.width)
    return [count, position]
  }
}
