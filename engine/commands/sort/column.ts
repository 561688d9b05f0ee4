import { Bytes } from '../../base/bytes'

/** Copies of a known number of byte strings, end to end: an object each would fill the JavaScript heap. */
export class Column {
  length = 0
  private buffer = Buffer.allocUnsafe(256)
  /** Where each starts, and where the last ends. */
  private readonly bounds: Float64Array

  constructor(capacity: number) {
    this.bounds = new Float64Array(capacity + 1)
  }

  push(bytes: Bytes): void {
    const start = this.bounds[this.length]!
    const end = start + bytes.length
    if (end > this.buffer.length) {
      const larger = Buffer.allocUnsafe(Math.max(end, this.buffer.length * 2))
      this.buffer.copy(larger, 0, 0, start)
      this.buffer = larger
    }
    bytes.copyTo(this.buffer, start)
    this.bounds[++this.length] = end
  }

  at(index: number): Bytes {
    return new Bytes(this.buffer, this.bounds[index]!, this.bounds[index + 1]!)
  }

  compare(a: number, b: number): number {
    return this.at(a).compare(this.at(b))
  }
}
