import type { Socket } from 'node:net'

/**
 * Holds writes until every socket that was ready has been read. Waking a sleeping client costs more than a
 * write does, and a client with many connections is then woken once for all of them.
 */
export class WriteBatch {
  private corked: Socket[] = []

  /** `beforeSending` makes true what the replies say. */
  constructor(private readonly beforeSending: () => void) {}

  write(socket: Socket, bytes: Buffer): void {
    if (socket.writableCorked === 0) {
      socket.cork()
      if (this.corked.push(socket) === 1) setImmediate(() => this.send())
    }
    socket.write(bytes)
  }

  private send(): void {
    const { corked } = this
    this.corked = []
    this.beforeSending()
    for (const socket of corked) socket.uncork()
  }
}
