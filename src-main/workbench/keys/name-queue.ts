import { Bytes } from '../../../engine'

const chunkBytes = 256 * 1024
const headerBytes = 4

interface Chunk {
  buffer: Buffer
  read: number
  written: number
}

/** Names, first in first out, each with one bit beside it, and with no object for each. */
export class NameQueue {
  length = 0
  byteLength = 0
  private readonly chunks: Chunk[] = []

  push(name: Bytes, marked = false): void {
    const size = headerBytes + name.length
    let chunk = this.chunks.at(-1)
    if (!chunk || chunk.written + size > chunk.buffer.length) {
      chunk = { buffer: Buffer.allocUnsafeSlow(Math.max(chunkBytes, size)), read: 0, written: 0 }
      this.chunks.push(chunk)
    }
    chunk.buffer.writeUInt32LE(name.length * 2 + Number(marked), chunk.written)
    name.copyTo(chunk.buffer, chunk.written + headerBytes)
    chunk.written += size
    this.length++
    this.byteLength += size
  }

  /** The name stays good, since chunks are never written over. */
  shift(): { name: Bytes; marked: boolean } | undefined {
    if (this.length === 0) return undefined
    if (this.chunks[0]!.read === this.chunks[0]!.written) this.chunks.shift()
    const chunk = this.chunks[0]!
    const header = chunk.buffer.readUInt32LE(chunk.read)
    const start = chunk.read + headerBytes
    chunk.read = start + (header >>> 1)
    this.length--
    this.byteLength -= headerBytes + (header >>> 1)
    return { name: new Bytes(chunk.buffer, start, chunk.read), marked: (header & 1) === 1 }
  }
}
