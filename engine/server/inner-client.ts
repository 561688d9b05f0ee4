import { Args } from '../commands/args'
import { toBytes, type Argument } from './local-client'
import { NO_TRAFFIC, Session, type Transport } from './session'
import type { Store } from './store'

export const INNER_ADDRESS = '127.0.0.1:0'

export interface InnerClientOptions {
  /** Its name in CLIENT LIST. */
  name: string
  /** Then it is the window's kind of session: it never blocks, and leaves no trace by looking. */
  isUnseen?: boolean
  /** Hears whole messages that no command asked for, in RESP. */
  onMessages: (messages: Buffer) => void
  /** After QUIT, CLIENT KILL or an idle timeout, but not after `close`. */
  onClosed: () => void
}

export interface ClientState {
  db: number
  inTransaction: boolean
  /** After SUBSCRIBE and its kin, or MONITOR. */
  listensTo: 'channels' | 'commands' | null
}

/** A command's replies in RESP: none after CLIENT REPLY OFF, and one for each channel of a SUBSCRIBE. */
export type Ending = Buffer | 'cancelled' | 'closed'

/** An ordinary client inside the process: it counts, blocks and subscribes as one on the port does. */
export class InnerClient implements Transport {
  readonly address = INNER_ADDRESS
  readonly localAddress = this.address
  readonly traffic = NO_TRAFFIC
  private readonly session: Session
  private end: ((ending: Ending) => void) | undefined
  private isWakeScheduled = false
  private isClosed = false

  constructor(
    private readonly store: Store,
    private readonly options: InnerClientOptions,
  ) {
    this.session = options.isUnseen ? new Session(store, 0) : store.openSession(this)
  }

  get state(): ClientState {
    const { session } = this
    const isMonitor = this.store.monitors.has(session)
    const listensTo = session.isSubscribed ? 'channels' : isMonitor ? 'commands' : null
    return { db: session.db.index, inTransaction: session.transaction.isOpen, listensTo }
  }

  /** One command at a time. It runs in `db`, except that a transaction stays where it began. */
  async send(db: number, words: readonly Argument[]): Promise<Ending> {
    const { session } = this
    const database = session.keyspace.databases[db]
    if (!database) throw new RangeError(`There is no database ${db}`)
    if (this.isClosed) return 'closed'
    if (!session.transaction.isOpen) session.select(database)
    // Both again after a RESET. Whoever has the window needs no password.
    session.name ||= this.options.name
    session.authenticated = true
    this.passOnMessages()
    return new Promise((resolve) => {
      this.end = resolve
      this.dispatch(new Args(words.map(toBytes)))
      this.advance()
    })
  }

  /**
   * Withdraws a waiting command, or kills a script that has not written. Work under way, such as SAVE's, goes on.
   * With no command running, it stops listening.
   */
  interrupt(): void {
    const { session, store } = this
    if (session.isSuspended) {
      if (!store.scripting.running?.hasWritten) store.scripting.running?.kill()
    } else if (session.postponed || (session.isBlocked && session.command.is.blocking)) {
      session.unblock()
      store.pause.held.delete(session)
      session.postponed = undefined
      session.isBlocked = false
      session.reply.clear()
      this.finish('cancelled')
    } else if (!this.end) {
      store.pubSub.unsubscribeAll(session)
      store.monitors.delete(session)
    }
  }

  close(): void {
    this.isClosed = true
    this.session.end()
    this.finish('closed')
  }

  wake(): void {
    if (this.isWakeScheduled) return
    this.isWakeScheduled = true
    queueMicrotask(() => {
      this.isWakeScheduled = false
      this.advance()
    })
  }

  finishWith(): void {
    this.session.reply.error('ERR This command needs a connection over the port')
  }

  drop(): void {
    if (this.isClosed) return
    this.close()
    this.options.onClosed()
  }

  private dispatch(args: Args): void {
    this.session.postponed = undefined
    this.store.dispatcher.startBatch()
    this.store.dispatcher.dispatch(this.session, args)
  }

  private advance(): void {
    const { session } = this
    if (this.isClosed) return
    if (session.postponed && !session.isBlocked) this.dispatch(session.postponed)
    // A suspended session may be halfway through a transaction's reply.
    if (session.isSuspended) return
    if (this.end && !session.isBlocked) {
      // If the log cannot take the write, this drops the client before it hears of success.
      this.store.log?.commit()
      this.finish(session.reply.take())
    }
    this.passOnMessages()
    if (session.isClosing) this.drop()
  }

  private finish(ending: Ending): void {
    this.end?.(ending)
    this.end = undefined
  }

  private passOnMessages(): void {
    const { session } = this
    session.deliverMessages()
    if (session.reply.length > 0) this.options.onMessages(session.reply.take())
  }
}
