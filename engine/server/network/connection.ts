import type { Socket } from 'node:net'
import { pipeline } from 'node:stream/promises'
import type { Bytes } from '../../base/bytes'
import type { Args } from '../../commands/args'
import { RequestParser, type RequestLimits } from '../../protocol/request-parser'
import type { Session, Traffic, Transport } from '../session'
import { UNCOUNTED_OUTPUT_BYTES } from '../settings/output-limits'
import type { Store } from '../store'
import { DirectSocket } from './direct-socket'
import { RequestQueue } from './request-queue'
import type { Sender, WriteBatch } from './write-batch'

/** A long pipeline's replies go out in pieces of this size. */
const FLUSH_BYTES = 256 * 1024
/** So much is worth waking a client for, and is best sent while it is in the processor's cache. */
const UNBATCHED_BYTES = 16 * 1024
/** With this much unsent, a client's commands wait until it reads. */
const BACKLOG_BYTES = 16 * 2 ** 20

/** While the store makes a client wait, no more than this is read from it. */
const WAITING_INPUT_BYTES = 2 ** 20

/** Until it has given the password, a client cannot make the store hold much. */
const STRANGER_LIMITS = { maxArguments: 10, maxBulkLength: 16 * 1024, pendingBytes: 2 ** 20 }

/** Joins a socket to a session. */
export class Connection implements Transport, RequestLimits, Sender {
  readonly address: string
  readonly localAddress: string
  readonly socket: Socket
  private readonly wire: DirectSocket
  private readonly session: Session
  private readonly parser = new RequestParser(this)
  private readonly requests: RequestQueue
  private wakeScheduled = false
  private isInBatch = false
  /** Of the replies that wait for the batch, those that `ClientMemory` has heard of. */
  private reportedBytes = 0
  private inputEnded = false
  private isHandedOver = false
  /** Since when more than the soft limit has been waiting to be sent. */
  private behindSince = Infinity

  constructor(
    private readonly store: Store,
    accepted: Socket,
    private readonly batch: WriteBatch,
  ) {
    this.wire = new DirectSocket(accepted, (chunk) => this.receive(chunk))
    const socket = (this.socket = this.wire.stream)
    this.address = formatAddress(socket.remoteAddress, socket.remotePort)
    this.localAddress = formatAddress(socket.localAddress, socket.localPort)
    this.session = store.openSession(this)
    this.requests = new RequestQueue(this.parser, this.session)
    socket.on('drain', () => this.process())
    socket.on('end', () => {
      this.inputEnded = true
      this.process()
    })
    socket.on('close', () => this.session.end())
  }

  get isStranger(): boolean {
    return !this.session.authenticated
  }

  get maxArguments(): number {
    return this.session.authenticated ? 2 ** 31 - 1 : STRANGER_LIMITS.maxArguments
  }

  get maxBulkLength(): number {
    return this.session.authenticated
      ? this.session.limits['proto-max-bulk-len']
      : STRANGER_LIMITS.maxBulkLength
  }

  get traffic(): Traffic {
    return {
      receivedBytes: this.socket.bytesRead,
      sentBytes: this.wire.sentBytes,
      unreadBytes: this.parser.pendingBytes,
      unsentBytes: this.socket.writableLength + this.reportedBytes,
    }
  }

  finishWith(chunks: AsyncIterable<Buffer | string>): void {
    this.isHandedOver = true
    this.sendNow()
    this.session.end()
    pipeline(chunks, this.socket).catch((error: unknown) => {
      // A client that leaves halfway is no fault of the store's.
      if (!/^(EPIPE|ECONNRESET|ERR_STREAM_)/.test((error as NodeJS.ErrnoException).code ?? ''))
        this.store.reportBug(error)
    })
  }

  drop(): void {
    this.session.end()
    this.socket.destroy()
  }

  wake(): void {
    if (this.wakeScheduled) return
    this.wakeScheduled = true
    queueMicrotask(() => {
      this.wakeScheduled = false
      this.process()
    })
  }

  send(): void {
    const { session, socket, store } = this
    this.isInBatch = false
    // A suspended session may be halfway through a transaction's reply.
    if (session.isSuspended || session.reply.length === 0) return
    this.reportReplies()
    this.reportedBytes = 0
    this.wire.send(session.reply)
    if (socket.destroyed || !this.isTooFarBehind()) return
    store.statistics.outputOverflows++
    this.drop()
  }

  private receive(chunk: Bytes): void {
    const { store, session, parser } = this
    if (session.isClosing) return
    store.statistics.bytesReceived += chunk.length
    parser.feed(chunk)
    store.clientMemory.grew(chunk.length)
    const limit = session.authenticated
      ? store.settings.values['client-query-buffer-limit']
      : STRANGER_LIMITS.pendingBytes
    if (parser.pendingBytes <= limit) return this.process()
    store.statistics.inputOverflows++
    this.drop()
  }

  private process(): void {
    // A suspended session may be halfway through a transaction's reply.
    if (!this.session.isSuspended) this.serve()
  }

  private serve(): void {
    const { session, socket } = this
    const { dispatcher } = this.store
    dispatcher.startBatch()
    session.deliverMessages()
    let isHeldBack = socket.writableLength >= BACKLOG_BYTES
    while (!session.isBlocked && !session.isClosing && !isHeldBack) {
      const args = session.postponed ?? this.nextCommand()
      if (!args) break
      if (speaksHttp(args.at(0))) return this.drop()
      session.postponed = undefined
      dispatcher.dispatch(session, args, this.requests)
      if (session.isSuspended) return
      session.deliverMessages()
      if (session.reply.length < FLUSH_BYTES) continue
      this.sendNow()
      isHeldBack = socket.writableLength >= BACKLOG_BYTES
      dispatcher.startBatch()
    }
    if (!session.isBlocked) session.forgetArguments()
    if (this.isHandedOver) return
    // A wait that the client cannot know of must cost it no command, whether it sends on or has sent all it had.
    const waitsForStore = session.postponed !== undefined && !this.store.pause.isAskedFor
    this.wire.setReading(!waitsForStore || this.parser.pendingBytes < WAITING_INPUT_BYTES)
    if (!session.isClosing && (!this.inputEnded || isHeldBack || waitsForStore)) return this.sendSoon()
    this.sendNow()
    session.end()
    socket.destroySoon()
  }

  private nextCommand(): Args | undefined {
    const next = this.requests.next()
    const { error } = this.requests
    if (next || !error) return next
    this.session.reply.error(`ERR Protocol error: ${error.message}`)
    this.session.closeAfterReply()
    return undefined
  }

  private sendSoon(): void {
    const { length } = this.session.reply
    if (length >= UNBATCHED_BYTES && !this.store.log?.hasUncommitted) return this.sendNow()
    if (length === 0) return
    this.reportReplies()
    if (this.isInBatch) return
    this.isInBatch = true
    this.batch.add(this)
  }

  private sendNow(): void {
    this.store.log?.commit()
    this.send()
  }

  private reportReplies(): void {
    const added = this.session.reply.length - this.reportedBytes
    this.reportedBytes += added
    this.store.statistics.bytesSent += added
    this.store.clientMemory.grew(added)
  }

  /** Messages, unlike replies, cannot be held back by not running the client's commands. */
  private isTooFarBehind(): boolean {
    const { session, store } = this
    const unsent = this.socket.writableLength - UNCOUNTED_OUTPUT_BYTES
    if (unsent <= 0) {
      this.behindSince = Infinity
      return false
    }
    const getsMessages = session.isSubscribed || store.monitors.has(session)
    const [hard, soft, seconds] =
      store.settings.values['client-output-buffer-limit'][getsMessages ? 'pubsub' : 'normal']
    this.behindSince = soft > 0 && unsent >= soft ? Math.min(this.behindSince, session.realNow) : Infinity
    return (hard > 0 && unsent >= hard) || session.realNow - this.behindSince > seconds * 1000
  }
}

/** A web page can make a browser send a request here; it starts with POST or has a Host line before its body. */
function speaksHttp(name: Bytes): boolean {
  const isCandidate =
    (name.length === 4 && (name.at(0) | 0x20) === 0x70 && (name.at(1) | 0x20) === 0x6f) ||
    (name.length === 5 && name.at(4) === 0x3a)
  return isCandidate && ['post', 'host:'].includes(name.toString().toLowerCase())
}

function formatAddress(host = '', port = 0): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`
}
