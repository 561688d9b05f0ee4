import { copyBytes, withView } from '../base/buffers'
import { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { processMemory } from '../base/process-memory'

const SLAB_BYTES = 64 * 1024
export const MOST_IDLE_SLABS = 64
const LARGEST_REUSED = 8 * SLAB_BYTES
const NOTHING = withView(Buffer.alloc(0))
/** Room for the largest value twice over, and under Electron's limit for one buffer. */
export const LARGEST_OUTPUT = 1.5 * 2 ** 30

export const replyTooLarge = new CommandError('ERR the reply is larger than 1.5 GB; ask for less at a time')

// Slabs go from one connection to the next, so an idle one holds no memory and a busy one allocates none.
const idleSlabs: Buffer[] = []

/** Bytes waiting to be sent. */
export class OutputBuffer {
  protected buffer: Buffer = NOTHING
  protected end = 0

  get length(): number {
    return this.end
  }

  /** Good until the next write, or `clear`. */
  get written(): Bytes {
    return new Bytes(this.buffer, 0, this.end)
  }

  /** Forgets everything after the first `length` bytes. */
  truncate(length: number): void {
    this.end = length
  }

  append({ buffer, start, end }: Bytes): void {
    this.reserve(end - start)
    copyBytes(buffer, start, end, this.buffer, this.end)
    this.end += end - start
  }

  /** Forgets everything, and gives up its room. */
  clear(): void {
    this.giveUpRoom()
    this.buffer = NOTHING
    this.end = 0
  }

  /** As `clear`, but returns what was written, to keep. */
  take(): Buffer {
    const { written } = this
    const taken = written.buffer.length === SLAB_BYTES ? written.copy() : written
    this.clear()
    return taken.view()
  }

  /** As `take`, but good only until the next write, which uses the same room again. */
  drain(): Bytes {
    const { written } = this
    if (this.buffer.length > LARGEST_REUSED) this.clear()
    this.end = 0
    return written
  }

  protected reserve(bytes: number): void {
    if (this.end + bytes > this.buffer.length) this.grow(bytes)
  }

  private grow(bytes: number): void {
    const { buffer, end } = this
    const needed = end + bytes
    if (needed > LARGEST_OUTPUT) throw replyTooLarge
    const larger =
      needed <= SLAB_BYTES
        ? (idleSlabs.pop() ?? allocate(SLAB_BYTES))
        : allocate(Math.min(needed + end, LARGEST_OUTPUT))
    if (end > 0) buffer.copy(larger, 0, 0, end)
    this.giveUpRoom()
    this.buffer = larger
  }

  private giveUpRoom(): void {
    if (this.buffer.length === SLAB_BYTES && idleSlabs.length < MOST_IDLE_SLABS) idleSlabs.push(this.buffer)
  }
}

function allocate(size: number): Buffer {
  processMemory.expectRoomForBuffer(size)
  return withView(Buffer.allocUnsafeSlow(size))
}
