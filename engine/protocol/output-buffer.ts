import { withView } from '../base/buffers'
import { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { processMemory } from '../base/process-memory'

const SLAB_BYTES = 64 * 1024
const LARGEST_REUSED = 8 * SLAB_BYTES
const NOTHING = Buffer.alloc(0)
/** Room for the largest value twice over, and under Electron's limit for one buffer. */
export const LARGEST_OUTPUT = 1.5 * 2 ** 30

export const replyTooLarge = new CommandError('ERR the reply is larger than 1.5 GB; ask for less at a time')

// The unused end of a slab goes from one connection to the next, so an idle one holds no memory.
let spare: Buffer = NOTHING
let spareFrom = 0

/** Bytes waiting to be sent. What `take` returns is never written to again. */
export class OutputBuffer {
  protected buffer: Buffer = NOTHING
  protected start = 0
  protected end = 0

  get length(): number {
    return this.end - this.start
  }

  /** Forgets everything after the first `length` bytes. */
  truncate(length: number): void {
    this.end = this.start + length
  }

  append(bytes: Bytes): void {
    this.reserve(bytes.length)
    bytes.copyTo(this.buffer, this.end)
    this.end += bytes.length
  }

  /** What follows the first `length` bytes. Good until the next write. */
  after(length: number): Buffer {
    return this.buffer.subarray(this.start + length, this.end)
  }

  take(): Buffer {
    const taken = this.buffer.subarray(this.start, this.end)
    if (this.buffer.length === SLAB_BYTES && SLAB_BYTES - this.end > spare.length - spareFrom) {
      spare = this.buffer
      spareFrom = this.end
    }
    this.buffer = NOTHING
    this.start = this.end = 0
    return taken
  }

  /** As `take`, but good only until the next write, which uses the same room again. */
  drain(): Bytes {
    if (this.buffer.length > LARGEST_REUSED) return Bytes.wrap(this.take())
    const written = new Bytes(this.buffer, this.start, this.end)
    this.end = this.start
    return written
  }

  protected reserve(bytes: number): void {
    if (this.end + bytes > this.buffer.length) this.grow(bytes)
  }

  private grow(bytes: number): void {
    const { buffer, start, end, length } = this
    const needed = length + bytes
    if (needed > LARGEST_OUTPUT) throw replyTooLarge
    if (needed <= spare.length - spareFrom) {
      this.buffer = spare
      this.start = spareFrom
      spare = NOTHING
      spareFrom = 0
    } else {
      const size = Math.min(Math.max(needed + length, SLAB_BYTES), LARGEST_OUTPUT)
      processMemory.expectRoomForBuffer(size)
      this.buffer = withView(Buffer.allocUnsafeSlow(size))
      this.start = 0
    }
    if (length > 0) buffer.copy(this.buffer, this.start, start, end)
    this.end = this.start + length
  }
}
