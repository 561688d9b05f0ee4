import { Bytes } from '../base/bytes'
import type { CommandError } from '../base/command-error'
import { isOutOfMemory } from '../base/out-of-memory'
import type { Random } from '../base/random'
import { Args } from '../commands/args'
import type { Client, CommandContext, Wait } from '../commands/context'
import type { ChannelKind, TrackingOptions } from '../commands/services'
import type { Command } from '../commands/table/command'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import { replyTooLarge } from '../protocol/output-buffer'
import { ReplyWriter, type ReplyTree } from '../protocol/reply-writer'
import type { EncodingLimits } from '../values/value-space'
import { describeSession } from './reporting/describe-session'
import { UNCOUNTED_OUTPUT_BYTES } from './settings/output-limits'
import type { Store } from './store'
import { SessionTransaction } from './transaction'

export interface Traffic {
  receivedBytes: number
  sentBytes: number
  unreadBytes: number
  unsentBytes: number
}

/** What carries a session's commands and replies. */
export interface Transport {
  readonly address: string
  readonly localAddress: string
  readonly traffic: Traffic
  /** The session has something to send, or can take commands again. Must not call back at once. */
  wake(): void
  /** Sends this after the replies so far, and closes. */
  finishWith(chunks: AsyncIterable<Buffer | string>): void
  /** Closes at once. */
  drop(): void
}

/** The objects of a short command. */
const QUEUED_CALL_BYTES = 256

/** Not empty, which stands for a client that has sent nothing yet. */
const FORGOTTEN = new Args([Bytes.empty])

export const NO_TRAFFIC: Traffic = { receivedBytes: 0, sentBytes: 0, unreadBytes: 0, unsentBytes: 0 }

/** One client's state. It is also the context that its commands run in, so dispatch allocates none. */
export class Session implements CommandContext, Client {
  readonly reply = new ReplyWriter()
  readonly random: Random
  readonly limits: EncodingLimits
  readonly transaction: SessionTransaction
  readonly client = this
  readonly createdAt: number
  db: Database
  /** The running command, or else the last one. */
  command: Command
  args = new Args([])

  name = ''
  libraryName = ''
  libraryVersion = ''
  noTouch = false
  noEvict = false
  wantsSnapshotOnly = false
  repliesToDrop = 0
  readonly subscriptions: Record<ChannelKind, Set<string>> = {
    channel: new Set(),
    pattern: new Set(),
    shard: new Set(),
  }
  subscriptionCount = 0
  tracking: TrackingOptions | undefined = undefined

  mayBlock: boolean
  isScript = false
  /** Its script has overrun, and goes on in slices. */
  isSuspended = false
  isBlocked = false
  isClosing = false
  /** A command that a pause held back. */
  postponed: Args | undefined = undefined
  lastActive: number
  commandCount = 0
  private isTrusted: boolean
  /** Kept apart until the running command has replied, so that a message never lands inside a reply. */
  private readonly messages = new ReplyWriter()

  /** Without a transport the session is the window's: it never blocks, and leaves no trace by looking. */
  constructor(
    readonly server: Store,
    readonly id: number,
    readonly transport?: Transport,
    readonly keyspace: Keyspace = server.keyspace,
  ) {
    this.random = server.keyspace.space.random
    this.limits = server.settings.values
    this.transaction = new SessionTransaction(this, server.watchedKeys)
    this.db = keyspace.databases[0]!
    this.command = server.commands.all[0]!
    this.isTrusted = !this.needsPassword
    this.mayBlock = transport !== undefined
    this.createdAt = this.lastActive = server.keyspace.clock.real.now()
  }

  get isUnseen(): boolean {
    return this.transport === undefined
  }

  get now(): number {
    return this.keyspace.operation.now
  }

  get realNow(): number {
    return this.keyspace.operation.realNow
  }

  get address(): string {
    return this.transport?.address ?? ''
  }

  get localAddress(): string {
    return this.transport?.localAddress ?? ''
  }

  get traffic(): Traffic {
    return this.transport?.traffic ?? NO_TRAFFIC
  }

  /** What counts against `maxmemory-clients`. */
  get heldBytes(): number {
    const { unreadBytes, unsentBytes } = this.traffic
    const { queued, queuedBytes } = this.transaction
    const waitingBytes =
      queuedBytes + queued.length * QUEUED_CALL_BYTES + (this.isBlocked ? this.args.byteLength : 0)
    return unreadBytes + unsentBytes + this.messages.length + waitingBytes
  }

  get isSubscribed(): boolean {
    return this.subscriptionCount > 0
  }

  /** A connection made while there was no password stays trusted when one is set. */
  get authenticated(): boolean {
    return this.isTrusted || !this.needsPassword
  }

  set authenticated(isTrusted: boolean) {
    this.isTrusted = isTrusted
  }

  /** Between commands. They may be all that keeps a large buffer alive. */
  forgetArguments(): void {
    if (this.args.length > 0) this.args = FORGOTTEN
  }

  select(db: Database): void {
    this.db = db
  }

  serveOrBlock(wait: Wait): void {
    if (wait.serve()) return
    if (this.mayBlock) this.server.blockedClients.block(this, wait)
    else wait.giveUp(false)
  }

  unblock(error?: CommandError): boolean {
    return this.server.blockedClients.release(this, error)
  }

  withoutBlocking(run: () => void): void {
    const { mayBlock } = this
    this.mayBlock = false
    try {
      run()
    } finally {
      this.mayBlock = mayBlock
    }
  }

  push(items: readonly ReplyTree[]): void {
    this.tell((messages) => {
      messages.push(items.length)
      for (const item of items) messages.tree(item)
    })
  }

  /** Writes what the client did not ask for just now. One command can send any amount, so the limits apply at once. */
  tell(write: (messages: ReplyWriter) => void): void {
    const { settings, clientMemory, statistics } = this.server
    const { messages } = this
    const { length } = messages
    messages.protocol = this.reply.protocol
    this.wake()
    const [hardLimit] = settings.values['client-output-buffer-limit'].pubsub
    try {
      write(messages)
      const isWithinLimit = hardLimit === 0 || messages.length < hardLimit + UNCOUNTED_OUTPUT_BYTES
      if (isWithinLimit) return clientMemory.grew(messages.length - length)
    } catch (error) {
      if (error !== replyTooLarge && !isOutOfMemory(error)) throw error
    }
    statistics.outputOverflows++
    this.kill()
  }

  /** Moves the waiting messages behind the replies. Only between commands. */
  deliverMessages(): void {
    if (this.messages.length === 0) return
    this.reply.append(this.messages.written)
    this.messages.clear()
  }

  wake(): void {
    this.transport?.wake()
  }

  closeAfterReply(): void {
    this.isClosing = true
  }

  kill(): void {
    this.messages.clear()
    this.transport?.drop()
  }

  reset(): void {
    this.letGo()
    this.db = this.keyspace.databases[0]!
    this.reply.protocol = 2
    this.name = ''
    this.noTouch = this.noEvict = false
    this.repliesToDrop = 0
    this.isTrusted = !this.needsPassword
  }

  /** Once the transport has closed, or is about to. */
  end(): void {
    this.isClosing = true
    this.letGo()
    this.server.blockedClients.forget(this)
    this.server.pause.held.delete(this)
    this.server.clients.delete(this.id)
  }

  describe(): string {
    return describeSession(this)
  }

  private letGo(): void {
    this.transaction.discard()
    this.server.pubSub.unsubscribeAll(this)
    this.server.tracking.stop(this)
    this.server.monitors.delete(this)
  }

  private get needsPassword(): boolean {
    return !this.isUnseen && this.server.settings.values.requirepass !== ''
  }
}
