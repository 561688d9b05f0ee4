import { copyBytes, sameBytes, withView } from './buffers'

/** Below this length a loop beats a call into Node. */
const SHORT = 48

const SLAB_BYTES = 16 * 1024
let slab: Buffer = Buffer.alloc(0)
let slabUsed = 0

/**
 * A range of a buffer: how keys, arguments and elements are passed without copying.
 *
 * A range read from a stored value is good until that value next changes; `copy()` it to keep it.
 * Inside the engine, strings hold one byte per character (latin1), so text converts without loss.
 */
export class Bytes {
  static readonly empty = Bytes.wrap(Buffer.alloc(0))

  /** Remembered by `hashBytes`; 0 until then. */
  hash = 0

  constructor(
    readonly buffer: Buffer,
    readonly start: number,
    readonly end: number,
  ) {}

  static wrap(buffer: Buffer): Bytes {
    return new Bytes(buffer, 0, buffer.length)
  }

  static of(text: string): Bytes {
    const { length } = text
    if (length > SHORT) return Bytes.wrap(Buffer.from(text, 'latin1'))
    const bytes = Bytes.allocate(length)
    for (let i = 0; i < length; i++) bytes.buffer[bytes.start + i] = text.charCodeAt(i)
    return bytes
  }

  /** Zeroed, and owned by the garbage collector. Short ranges share a slab, since a Buffer each is slow. */
  static allocate(length: number): Bytes {
    if (length > SLAB_BYTES / 8) return Bytes.wrap(withView(Buffer.alloc(length)))
    if (slabUsed + length > slab.length) {
      slab = withView(Buffer.alloc(SLAB_BYTES))
      slabUsed = 0
    }
    slabUsed += length
    return new Bytes(slab, slabUsed - length, slabUsed)
  }

  get length(): number {
    return this.end - this.start
  }

  at(index: number): number {
    return this.buffer[this.start + index]!
  }

  slice(from: number, to = this.length): Bytes {
    return new Bytes(this.buffer, this.start + from, this.start + to)
  }

  /** The same memory, as a Buffer. */
  view(): Buffer {
    return this.buffer.subarray(this.start, this.end)
  }

  copy(): Bytes {
    const copy = Bytes.allocate(this.length)
    this.copyTo(copy.buffer, copy.start)
    return copy
  }

  copyTo(target: Buffer, at: number): void {
    copyBytes(this.buffer, this.start, this.end, target, at)
  }

  equals(other: Bytes): boolean {
    return this.length === other.length && this.occursAt(other.buffer, other.start)
  }

  /** Whether `other` holds these bytes from `at` on. */
  occursAt(other: Buffer, at: number): boolean {
    return sameBytes(this.buffer, this.start, this.end, other, at)
  }

  /** Negative, zero or positive, in byte order. */
  compare(other: Bytes): number {
    const shared = Math.min(this.length, other.length)
    if (shared > SHORT * 4)
      return this.buffer.compare(other.buffer, other.start, other.end, this.start, this.end)
    for (let i = 0; i < shared; i++) {
      const difference = this.buffer[this.start + i]! - other.buffer[other.start + i]!
      if (difference !== 0) return difference
    }
    return this.length - other.length
  }

  toString(): string {
    return this.buffer.toString('latin1', this.start, this.end)
  }

  /** For error texts and logs, where an argument may be far too long for a string. */
  excerpt(limit: number): string {
    return this.slice(0, Math.min(limit, this.length)).toString()
  }
}
