import { Bytes } from '../../base/bytes'
import { OutputBuffer } from '../../protocol/output-buffer'

/** Builds a string for Lua, piece by piece. */
export class ByteWriter extends OutputBuffer {
  byte(value: number): void {
    this.reserve(1)
    this.buffer[this.end++] = value
  }

  text(text: string): void {
    this.reserve(text.length)
    for (let i = 0; i < text.length; i++) this.buffer[this.end++] = text.charCodeAt(i)
  }

  /** Adds `length` bytes, which `write` fills in. */
  fixed(length: number, write: (buffer: Buffer, at: number) => void): void {
    this.reserve(length)
    write(this.buffer, this.end)
    this.end += length
  }

  finish(): Bytes {
    return Bytes.wrap(this.take())
  }
}
