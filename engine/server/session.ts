import type { Random } from '../base/random'
import { Args } from '../commands/args'
import type { Client, CommandContext, Wait } from '../commands/context'
import type { Command } from '../commands/table/command'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import { ReplyWriter } from '../protocol/reply-writer'
import type { EncodingLimits } from '../values/value-space'
import type { Store } from './store'
import { SessionTransaction } from './transaction'

/** What carries a session's commands and replies. */
export interface Transport {
  readonly address: string
  readonly localAddress: string
  /** The session has something to send, or can take commands again. Must not call back at once. */
  wake(): void
}

const NO_ARGS = new Args([])

/** One client's state. It is also the context that its commands run in, so dispatch allocates none. */
export class Session implements CommandContext, Client {
  readonly reply = new ReplyWriter()
  readonly keyspace: Keyspace
  readonly random: Random
  readonly limits: EncodingLimits
  readonly transaction: SessionTransaction
  readonly client = this
  db: Database
  /** The running command, or else the last one. */
  command: Command
  args = NO_ARGS

  name = ''
  libraryName = ''
  libraryVersion = ''
  authenticated: boolean
  noTouch = false
  isBlocked = false
  isClosing = false
  lastActive: number
  private readonly createdAt: number
  private mayBlock: boolean

  /** Without a transport the session is the window's: it never blocks, and leaves no trace by looking. */
  constructor(
    readonly server: Store,
    readonly id: number,
    private readonly transport?: Transport,
  ) {
    this.keyspace = server.keyspace
    this.random = server.keyspace.space.random
    this.limits = server.settings.values
    this.transaction = new SessionTransaction(this, server.watchedKeys)
    this.db = server.keyspace.databases[0]!
    this.command = server.commands.all[0]!
    this.authenticated = !this.needsPassword
    this.mayBlock = transport !== undefined
    this.createdAt = this.lastActive = server.keyspace.clock.now()
  }

  get isUnseen(): boolean {
    return this.transport === undefined
  }

  get now(): number {
    return this.keyspace.operation.now
  }

  select(db: Database): void {
    this.db = db
  }

  serveOrBlock(wait: Wait): void {
    if (wait.serve()) return
    if (this.mayBlock) this.server.blockedClients.block(this, wait)
    else wait.giveUp(false)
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

  wake(): void {
    this.transport?.wake()
  }

  closeAfterReply(): void {
    this.isClosing = true
  }

  reset(): void {
    this.transaction.discard()
    this.db = this.keyspace.databases[0]!
    this.reply.protocol = 2
    this.name = ''
    this.noTouch = false
    this.authenticated = !this.needsPassword
  }

  /** Lets go of everything, once the transport has closed. */
  end(): void {
    this.isClosing = true
    this.server.blockedClients.forget(this)
    this.transaction.discard()
    this.server.clients.delete(this)
  }

  describe(): string {
    const { transaction } = this
    const flags = {
      x: transaction.isOpen,
      b: this.isBlocked,
      d: transaction.watchedKeyChanged,
      T: this.noTouch,
    }
    const secondsSince = (time: number): number => Math.floor((this.now - time) / 1000)
    const fields = {
      id: this.id,
      addr: this.transport?.address ?? '',
      laddr: this.transport?.localAddress ?? '',
      name: this.name,
      age: secondsSince(this.createdAt),
      idle: secondsSince(this.lastActive),
      flags:
        Object.entries(flags).reduce((letters, [letter, on]) => (on ? letters + letter : letters), '') || 'N',
      db: this.db.index,
      multi: transaction.isOpen ? transaction.queued.length : -1,
      watch: transaction.watches.size,
      cmd: this.args === NO_ARGS ? 'NULL' : this.command.name,
      user: 'default',
      resp: this.reply.protocol,
      'lib-name': this.libraryName,
      'lib-ver': this.libraryVersion,
    }
    return Object.entries(fields)
      .map((field) => field.join('='))
      .join(' ')
  }

  private get needsPassword(): boolean {
    return !this.isUnseen && this.server.settings.values.requirepass !== ''
  }
}
