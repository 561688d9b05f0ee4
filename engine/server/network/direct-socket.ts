import { writeSync } from 'node:fs'
import { Socket } from 'node:net'
import { withView } from '../../base/buffers'
import { Bytes } from '../../base/bytes'
import type { OutputBuffer } from '../../protocol/output-buffer'

/** Every socket of the thread reads into this, one at a time. */
const inbox = withView(Buffer.allocUnsafeSlow(64 * 1024))

/**
 * A connection that goes round Node's streams while it can. They allocate a buffer for each read and a request for each
 * write, which costs more than a command does.
 */
export class DirectSocket {
  readonly stream: Socket
  /** -1 on Windows. */
  private readonly descriptor: number
  private directBytes = 0
  private isReading = true

  /** `accepted` must be paused. A server has no option for `onread`, so its handle moves to a socket that has. */
  constructor(accepted: Socket, receive: (chunk: Bytes) => void) {
    const holder = accepted as Socket & { _handle: { fd: number } | null }
    const callback = (length: number): boolean => {
      receive(new Bytes(inbox, 0, length).copy())
      return true
    }
    const options = { handle: holder._handle, allowHalfOpen: true, onread: { buffer: inbox, callback } }
    this.descriptor = holder._handle!.fd
    holder._handle = null
    accepted.destroy()
    this.stream = new Socket(options)
  }

  get sentBytes(): number {
    return this.directBytes + this.stream.bytesWritten - this.stream.writableLength
  }

  setReading(isReading: boolean): void {
    if (isReading === this.isReading) return
    this.isReading = isReading
    if (isReading) this.stream.resume()
    else this.stream.pause()
  }

  /** Empties `output`. What the system does not take at once waits in the stream. */
  send(output: OutputBuffer): void {
    const { stream } = this
    // Once it is not, the descriptor may be another file's.
    if (stream.writable) {
      const sent = stream.writableLength > 0 || this.descriptor < 0 ? 0 : this.writeAtOnce(output.written)
      this.directBytes += sent
      if (sent < output.length) stream.write(output.take().subarray(sent))
    }
    output.clear()
  }

  private writeAtOnce({ buffer, start, length }: Bytes): number {
    try {
      return writeSync(this.descriptor, buffer, start, length)
    } catch {
      // Full or broken. The stream waits for the one, and reports the other.
      return 0
    }
  }
}
