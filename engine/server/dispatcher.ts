import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { Args } from '../commands/args'
import type { Wait } from '../commands/context'
import { wrongArity } from '../commands/errors'
import type { Command } from '../commands/table/command'
import type { Operation } from '../keyspace/operation'
import type { Session } from './session'
import type { Store } from './store'

const needsAuth = new CommandError('NOAUTH Authentication required.')
const notInTransaction = new CommandError('ERR Command not allowed inside a transaction')

/** Takes a command from its words to its reply. */
export class Dispatcher {
  private readonly operation: Operation

  constructor(private readonly store: Store) {
    this.operation = store.keyspace.operation
  }

  /** Handles a command as a client sent it: checks it, then queues or runs it. */
  dispatch(session: Session, words: Bytes[]): void {
    const { store } = this
    const args = new Args(words)
    const command = store.commands.lookUp(args)
    if (!command) return this.reject(session, undefined, store.commands.unknown(args))
    const refusal = this.refusalOf(session, command, args)
    if (refusal) return this.reject(session, command, refusal)
    if (session.transaction.queues(command)) {
      session.transaction.queued.push({ command, args })
      return session.reply.status('QUEUED')
    }
    store.keyspace.readClock()
    session.lastActive = this.operation.now
    this.call(session, command, args)
    store.blockedClients.serveChangedKeys()
  }

  /** Runs a checked command, alone or as part of another. An error becomes its reply. */
  call(session: Session, command: Command, args: Args): void {
    const replyStart = session.reply.length
    session.command = command
    session.args = args
    this.enter(session)
    try {
      command.run(session)
    } catch (error) {
      this.fail(session, command, replyStart, error)
    }
    this.operation.finish()
    if (session.isUnseen) return
    const { statistics } = this.store
    statistics.commandsProcessed++
    statistics.of(command).calls++
  }

  /** Tries a blocked command again. Returns whether it has now replied. */
  retry(session: Session, wait: Wait): boolean {
    const replyStart = session.reply.length
    this.enter(session)
    try {
      return wait.serve()
    } catch (error) {
      this.fail(session, session.command, replyStart, error)
      return true
    } finally {
      this.operation.finish()
    }
  }

  private enter(session: Session): void {
    const { name } = session.command
    this.operation.defaultEvent = name
    if (session.isUnseen) this.operation.presence = 'unseen'
    else this.operation.presence = session.noTouch && name !== 'touch' ? 'no-touch' : 'normal'
  }

  private refusalOf(session: Session, command: Command, args: Args): CommandError | undefined {
    if (!command.accepts(args.length)) return wrongArity(command.name)
    if (!session.authenticated && !command.is.no_auth) return needsAuth
    if (session.transaction.isOpen && command.is.no_multi) return notInTransaction
    return undefined
  }

  private reject(session: Session, command: Command | undefined, { message }: CommandError): void {
    const { transaction } = session
    if (command && !session.isUnseen) this.store.statistics.of(command).rejected++
    if (command?.name === 'exec') {
      transaction.discard()
      message = `EXECABORT Transaction discarded because of: ${message.replace(/^ERR /, '')}`
    } else if (transaction.isOpen) transaction.hasErrors = true
    this.replyError(session, message)
  }

  /** A bug in a handler fails that one command, and the store goes on. */
  private fail(session: Session, command: Command, replyStart: number, error: unknown): void {
    session.reply.truncate(replyStart)
    if (!session.isUnseen) this.store.statistics.of(command).failed++
    if (error instanceof CommandError) return this.replyError(session, error.message)
    this.store.reportBug(error)
    this.replyError(session, `ERR internal error in '${command.name}' command: ${String(error)}`)
  }

  private replyError(session: Session, message: string): void {
    if (!session.isUnseen) this.store.statistics.countError(message)
    session.reply.error(message)
  }
}
