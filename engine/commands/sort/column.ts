import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { processMemory } from '../../base/process-memory'
import { LARGEST_OUTPUT } from '../../protocol/output-buffer'

const tooMuchToSort = new CommandError('ERR the elements or their weights take more than 1.5 GB')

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
      const size = Math.max(end, Math.min(this.buffer.length * 2, LARGEST_OUTPUT))
      if (size > LARGEST_OUTPUT) throw tooMuchToSort
      processMemory.expectRoomForBuffer(size)
      const larger = Buffer.allocUnsafe(size)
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
