import type { Socket } from 'node:net'
import type { Bytes } from '../base/bytes'
import { ProtocolError, RequestParser, type RequestLimits } from '../protocol/request-parser'
import type { Session, Transport } from './session'
import type { Store } from './store'

/** A long pipeline's replies go out in pieces of this size. */
const FLUSH_BYTES = 256 * 1024
/** With this much unsent, a client's commands wait until it reads. */
const BACKLOG_BYTES = 16 * 2 ** 20

/** Until it has given the password, a client cannot make the store hold much. */
const STRANGER_LIMITS = { maxArguments: 10, maxBulkLength: 16 * 1024, pendingBytes: 2 ** 20 }

/** Joins a socket to a session. */
export class Connection implements Transport, RequestLimits {
  readonly address: string
  readonly localAddress: string
  private readonly session: Session
  private readonly parser = new RequestParser(this)
  private wakeScheduled = false
  private inputEnded = false

  constructor(
    private readonly store: Store,
    private readonly socket: Socket,
  ) {
    this.address = formatAddress(socket.remoteAddress, socket.remotePort)
    this.localAddress = formatAddress(socket.localAddress, socket.localPort)
    this.session = store.openSession(this)
    socket.on('data', (chunk: Buffer) => this.receive(chunk))
    socket.on('drain', () => this.process())
    socket.on('end', () => {
      this.inputEnded = true
      this.process()
    })
    socket.on('close', () => this.session.end())
  }

  get maxArguments(): number {
    return this.session.authenticated ? 2 ** 31 - 1 : STRANGER_LIMITS.maxArguments
  }

  get maxBulkLength(): number {
    return this.session.authenticated
      ? this.session.limits['proto-max-bulk-len']
      : STRANGER_LIMITS.maxBulkLength
  }

  wake(): void {
    if (this.wakeScheduled) return
    this.wakeScheduled = true
    queueMicrotask(() => {
      this.wakeScheduled = false
      this.process()
    })
  }

  private receive(chunk: Buffer): void {
    const { store, session, parser } = this
    if (session.isClosing) return
    store.statistics.bytesReceived += chunk.length
    parser.feed(chunk)
    this.process()
    const limit = session.authenticated
      ? store.settings.values['client-query-buffer-limit']
      : STRANGER_LIMITS.pendingBytes
    if (parser.pendingBytes > limit) this.drop()
  }

  private process(): void {
    const { session, socket } = this
    while (!session.isBlocked && !session.isClosing) {
      if (session.reply.length >= FLUSH_BYTES) this.flush()
      if (socket.writableLength >= BACKLOG_BYTES) return this.flush()
      const words = this.nextCommand()
      if (!words) break
      if (speaksHttp(words[0]!)) return this.drop()
      this.store.dispatcher.dispatch(session, words)
    }
    this.flush()
    if (!session.isClosing && !this.inputEnded) return
    session.end()
    socket.destroySoon()
  }

  private nextCommand(): Bytes[] | undefined {
    try {
      return this.parser.next()
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error
      this.session.reply.error(`ERR Protocol error: ${error.message}`)
      this.session.closeAfterReply()
      return undefined
    }
  }

  private flush(): void {
    const { reply } = this.session
    if (reply.length === 0) return
    this.store.statistics.bytesSent += reply.length
    const bytes = reply.take()
    if (this.socket.writable) this.socket.write(bytes)
  }

  private drop(): void {
    this.session.end()
    this.socket.destroy()
  }
}

/** A web page can make a browser send a request here; it starts with POST or has a Host line before its body. */
function speaksHttp(name: Bytes): boolean {
  const isCandidate =
    (name.length === 4 && (name.at(1) | 0x20) === 0x6f) || (name.length === 5 && name.at(4) === 0x3a)
  return isCandidate && ['post', 'host:'].includes(name.toString().toLowerCase())
}

function formatAddress(host = '', port = 0): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`
}
