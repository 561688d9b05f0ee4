import { Bytes } from '../../base/bytes'
import { int64FromHalves, type Int64 } from '../../base/int64'
import {
  backLengthSize,
  contentSizeAt,
  elementBytes,
  readElement,
  type Element,
} from '../../structures/listpack-element'
import type { Work } from '../work'
import { damaged } from './fault'
import type { Input } from './input'

const TERMINATOR = 0xff
const UNCOUNTED = 0xffff

/** Walks one of the forms that pack many elements in a string, checking each step. */
abstract class Packed {
  protected readonly buffer: Buffer
  protected at: number
  protected end: number
  /** How many elements the header promises, if it does. */
  protected declared: number | undefined = undefined
  private seen = 0

  constructor(
    private readonly form: string,
    bytes: Bytes,
  ) {
    this.buffer = bytes.buffer
    this.at = bytes.start
    this.end = bytes.end
  }

  get hasMore(): boolean {
    if (this.at < this.end) return true
    this.check(
      this.seen === (this.declared ?? this.seen),
      'holds another number of elements than it declares',
    )
    return false
  }

  next(): Element {
    this.check(this.at < this.end, 'lacks an element')
    this.seen++
    return this.element()
  }

  nextBytes(): Bytes {
    return elementBytes(this.next())
  }

  nextInteger(): Int64 {
    const element = this.next()
    this.check(typeof element !== 'object', 'has text where a number belongs')
    return element as Int64
  }

  protected abstract element(): Element

  protected check(holds: boolean, otherwise: string): void {
    if (!holds) throw damaged(`${this.form} ${otherwise}`)
  }

  /** Returns where the bytes start. */
  protected advance(length: number): number {
    this.check(length <= this.end - this.at, 'runs past its own end')
    this.at += length
    return this.at - length
  }

  protected uint(width: number): number {
    return this.buffer.readUIntLE(this.advance(width), width)
  }

  protected int(width: number): Int64 {
    const at = this.advance(width)
    if (width < 8) return this.buffer.readIntLE(at, width)
    return int64FromHalves(this.buffer.readInt32LE(at + 4), this.buffer.readInt32LE(at))
  }

  protected string(length: number): Bytes {
    return new Bytes(this.buffer, this.advance(length), this.at)
  }

  protected expectSize(size: number): void {
    this.check(this.uint(4) === size, 'is not of the size that it declares')
  }

  protected readCount(): void {
    const count = this.uint(2)
    if (count !== UNCOUNTED) this.declared = count
  }

  protected expectTerminator(): void {
    this.check(this.at < this.end && this.buffer[--this.end] === TERMINATOR, 'lacks its end marker')
  }
}

export type PackedForm = new (bytes: Bytes) => Packed

export class PackedListpack extends Packed {
  constructor(bytes: Bytes) {
    super('a listpack', bytes)
    this.expectSize(bytes.length)
    this.readCount()
    this.expectTerminator()
  }

  protected element(): Element {
    const { buffer, at } = this
    this.check(buffer[at]! <= 0xf4, 'has an element of no known kind')
    this.check(buffer[at] !== 0xf0 || at + 5 <= this.end, 'runs past its own end')
    const content = contentSizeAt(buffer, at)
    this.advance(content)
    // Up to Redis 7.4, the largest size of each width was written one byte wider, starting with a zero.
    const width = backLengthSize(content + (buffer[this.at] === 0 ? 1 : 0))
    let backLength = 0
    for (let i = this.advance(width); i < this.at; i++) backLength = backLength * 128 + (buffer[i]! & 0x7f)
    this.check(backLength === content, 'has an element whose two lengths differ')
    return readElement(buffer, at)
  }
}

const WIDE_LENGTH = 254
const ZIPLIST_INTEGER_WIDTHS = new Map([
  [0xfe, 1],
  [0xc0, 2],
  [0xf0, 3],
  [0xd0, 4],
  [0xe0, 8],
])

export class Ziplist extends Packed {
  private previousSize = 0

  constructor(bytes: Bytes) {
    super('a ziplist', bytes)
    this.expectSize(bytes.length)
    this.advance(4) // Where the last element is: of no use when walking forward.
    this.readCount()
    this.expectTerminator()
  }

  protected element(): Element {
    const start = this.at
    const short = this.uint(1)
    const previousSize = short === WIDE_LENGTH ? this.uint(4) : short
    this.check(previousSize === this.previousSize, 'has an element whose two lengths differ')
    const element = this.content(this.uint(1))
    this.previousSize = this.at - start
    return element
  }

  private content(first: number): Element {
    if (first < 0x40) return this.string(first)
    if (first < 0x80) return this.string(((first & 0x3f) << 8) | this.uint(1))
    if (first < 0xc0) return this.string(this.buffer.readUInt32BE(this.advance(4)))
    if (first >= 0xf1 && first <= 0xfd) return first - 0xf1
    const width = ZIPLIST_INTEGER_WIDTHS.get(first)
    this.check(width !== undefined, 'has an element of no known kind')
    return this.int(width!)
  }
}

export class Zipmap extends Packed {
  private isAtValue = false

  constructor(bytes: Bytes) {
    super('a zipmap', bytes)
    const pairs = this.uint(1)
    if (pairs < WIDE_LENGTH) this.declared = pairs * 2
    this.expectTerminator()
  }

  protected element(): Element {
    const short = this.uint(1)
    const length = short === WIDE_LENGTH ? this.uint(4) : short
    const unused = this.isAtValue ? this.uint(1) : 0
    this.isAtValue = !this.isAtValue
    return this.string(length + unused).slice(0, length)
  }
}

export class PackedIntset extends Packed {
  private readonly width: number
  private previous: Int64 = -Infinity

  constructor(bytes: Bytes) {
    super('an intset', bytes)
    this.width = this.uint(4)
    this.declared = this.uint(4)
    this.check([2, 4, 8].includes(this.width), 'has integers of no known width')
  }

  protected element(): Element {
    const integer = this.int(this.width)
    this.check(integer > this.previous, 'is out of order')
    return (this.previous = integer)
  }
}

/** Reads a string in this form, and calls `take` until that has taken every element. */
export function* readPacked(input: Input, form: PackedForm, take: (packed: Packed) => void): Work {
  yield* walkPacked(input, new form(yield* input.string()), take)
}

export function* walkPacked(input: Input, packed: Packed, take: (packed: Packed) => void): Work {
  while (packed.hasMore) {
    take(packed)
    if (input.isPauseDue()) yield
  }
}
