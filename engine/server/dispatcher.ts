import { CommandError } from '../base/command-error'
import { isOutOfMemory, outOfMemory } from '../base/out-of-memory'
import { stopwatch } from '../base/stopwatch'
import type { Args } from '../commands/args'
import type { Wait } from '../commands/context'
import type { Command } from '../commands/table/command'
import type { Operation } from '../keyspace/operation'
import { refusalOf } from './admission'
import { isDeferred } from './deferred-writes'
import type { Session } from './session'
import type { Store } from './store'

/** In milliseconds. Reading the clock for each command of a pipeline would take a twentieth of its time. */
const CLOCK_READING_LASTS = 0.1

/** In microseconds. With a slow log that wants commands quicker than this, each is timed by itself. */
const SHARED_TIMING_FROM = 1000

/** One command on one key, several times in a row. */
export interface Run {
  /** Undefined while there is no run. */
  readonly command: Command | undefined
  /** The same comes next. */
  readonly goesOn: boolean
}

/** Takes a command from its words to its reply. */
export class Dispatcher {
  /** The client whose command is running. */
  current: Session | undefined = undefined
  /** The session that the innermost command runs in, which for a script's command is not the client's. */
  running: Session | undefined = undefined
  /** When the last command ended. The next is timed from here, which saves reading the time twice for each. */
  lastTick = 0
  private readonly operation: Operation
  /** What is left of a suspended session's command, from the innermost step out. */
  private readonly remainingSteps: (() => void)[] = []
  private clockReadAt = 0

  constructor(private readonly store: Store) {
    this.operation = store.keyspace.operation
  }

  /** Call before a client's run of commands, and after anything slow between them. */
  startBatch(): void {
    this.startTiming()
    this.readClock()
  }

  /** Call before a command inside another, for which the clock must stand still. */
  startTiming(): void {
    this.lastTick = stopwatch()
  }

  /** Handles a command as a client sent it: checks it, then queues or runs it. */
  dispatch(session: Session, args: Args, run?: Run): void {
    const { store } = this
    const { reply, transaction } = session
    const command = run?.command ?? store.commands.lookUp(args)
    if (this.lastTick - this.clockReadAt > CLOCK_READING_LASTS) this.readClock()
    session.lastActive = this.operation.realNow
    const refusal = command && this.admit(session, command, args)
    // Keys evicted to make room for the command are announced ahead of its reply.
    if (session.tracking) session.deliverMessages()
    const replyStart = reply.length
    if (refusal === 'paused') return
    if (!command || refusal) this.reject(session, command, refusal ?? store.commands.unknown(args))
    else if (transaction.queues(command)) {
      transaction.enqueue(command, args)
      reply.status('QUEUED')
    } else {
      this.current = session
      this.call(session, command, args, !run?.goesOn || !this.mayShareTiming(command))
      this.current = undefined
    }
    if (session.isSuspended) this.endDispatchLater(session, command, replyStart)
    else this.endDispatch(session, command, replyStart)
  }

  /** Runs a checked command, alone or as part of another. An error becomes its reply. */
  call(session: Session, command: Command, args: Args, isTimed = true): void {
    const replyStart = session.reply.length
    const startedAt = this.lastTick
    session.command = command
    session.args = args
    this.enter(session)
    try {
      command.run(session)
    } catch (error) {
      this.fail(session, command, replyStart, error)
    }
    if (session.isSuspended) this.endCallLater(session, command, args, replyStart, startedAt, true)
    else this.endCall(session, command, args, replyStart, startedAt, isTimed)
  }

  /** Leaves the session's command unfinished, and holds the keyspace for it until `resume`. */
  suspend(session: Session): void {
    session.isSuspended = true
    this.store.keyspace.hold.take()
  }

  /** For a step that finds its session suspended. */
  onResume(step: () => void): void {
    this.remainingSteps.push(step)
  }

  /** Finishes a suspended command. If it is suspended again on the way, the new steps go before the rest. */
  resume(session: Session): void {
    const steps = this.remainingSteps.splice(0)
    session.isSuspended = false
    this.startTiming()
    while (steps.length > 0 && this.remainingSteps.length === 0) steps.shift()!()
    this.current = undefined
    this.remainingSteps.push(...steps)
  }

  /** Tries a blocked command again. Returns whether it has now replied. */
  retry(session: Session, wait: Wait): boolean {
    const replyStart = session.reply.length
    this.current = session
    this.enter(session)
    try {
      return wait.serve()
    } catch (error) {
      this.fail(session, session.command, replyStart, error)
      return true
    } finally {
      this.leave(session, session.command, replyStart)
      this.current = undefined
    }
  }

  /** Counts a command once it has replied. `microseconds` leaves out any time that it spent blocked. */
  count(session: Session, command: Command, args: Args, microseconds: number): void {
    const { statistics, slowLog } = this.store
    const own = statistics.of(command)
    own.calls++
    own.microseconds += microseconds
    statistics.commandsProcessed++
    session.commandCount++
    slowLog.consider(session, command, args, microseconds)
  }

  /** Makes `error` the reply to the session's command. */
  fail(session: Session, command: Command, replyStart: number, error: unknown): void {
    session.reply.truncate(replyStart)
    if (!session.isUnseen) this.store.statistics.of(command).failed++
    if (error instanceof CommandError) return this.replyError(session, error.message)
    if (isOutOfMemory(error)) return this.replyError(session, outOfMemory.message)
    this.replyError(session, this.blame(command, error).message)
  }

  /** Why the command may not run, or not yet. */
  private admit(session: Session, command: Command, args: Args): CommandError | 'paused' | undefined {
    const { pause, keyspace } = this.store
    try {
      const refusal = refusalOf(session, command, args)
      if (refusal) return refusal
      if (pause.mode && pause.holds(session, command, args)) return 'paused'
      return keyspace.gate.mayDefer && isDeferred(session, command, args) ? 'paused' : undefined
    } catch (error) {
      return this.blame(command, error)
    }
  }

  /** Reading the time takes a tenth as long as a fast command, so a run of them is timed as its last one. */
  private mayShareTiming(command: Command): boolean {
    return command.is.fast && this.store.settings.values['slowlog-log-slower-than'] >= SHARED_TIMING_FROM
  }

  /** A bug fails that one command, and the store goes on. */
  private blame(command: Command, bug: unknown): CommandError {
    this.store.reportBug(bug)
    return new CommandError(`ERR internal error in '${command.name}' command: ${String(bug)}`)
  }

  private endCall(
    session: Session,
    command: Command,
    args: Args,
    replyStart: number,
    startedAt: number,
    isTimed: boolean,
  ): void {
    this.leave(session, command, replyStart)
    if (session.isUnseen) return
    if (isTimed) this.lastTick = stopwatch()
    try {
      this.record(session, command, args, (this.lastTick - startedAt) * 1000)
    } catch (error) {
      // The command has done its work, and its reply stands.
      this.store.reportBug(error)
    }
  }

  private endDispatch(session: Session, command: Command | undefined, replyStart: number): void {
    if (session.repliesToDrop > 0) this.dropReply(session, command, replyStart)
    if (session.tracking?.exceptionLasts && !session.transaction.isOpen) session.tracking.exceptionLasts--
    this.store.settle()
  }

  // These two are methods of their own so that `call` and `dispatch` allocate no closure scope.
  private endCallLater(...call: Parameters<Dispatcher['endCall']>): void {
    this.onResume(() => this.endCall(...call))
  }

  private endDispatchLater(session: Session, command: Command | undefined, replyStart: number): void {
    this.onResume(() => {
      const { hold } = this.store.keyspace
      this.current = undefined
      hold.release(() => this.endDispatch(session, command, replyStart))
      session.wake()
    })
  }

  private readClock(): void {
    this.clockReadAt = this.lastTick
    this.store.keyspace.readClock()
  }

  private enter(session: Session): void {
    const { name } = session.command
    this.store.log?.journal.begin(session.args)
    this.running = session
    this.operation.defaultEvent = name
    if (session.isUnseen) this.operation.presence = 'unseen'
    else this.operation.presence = session.noTouch && name !== 'touch' ? 'no-touch' : 'normal'
  }

  private leave(session: Session, command: Command, replyStart: number): void {
    this.operation.finish()
    this.running = undefined
    this.store.log?.journal.end(session, command, replyStart)
  }

  private record(session: Session, command: Command, args: Args, microseconds: number): void {
    const { monitors, tracking, blockedClients } = this.store
    if (session.isBlocked) blockedClients.addWork(session, microseconds)
    else this.count(session, command, args, microseconds)
    if (monitors.size > 0 && !command.is.skip_monitor) monitors.report(session, command, args)
    if (this.current?.tracking) tracking.commandRan(this.current, command, args)
  }

  private dropReply(session: Session, command: Command | undefined, replyStart: number): void {
    session.repliesToDrop--
    // A subscription is confirmed by a message, and CLIENT REPLY silences only replies.
    if (!command?.is.pubsub || !command.is.while_subscribed) session.reply.truncate(replyStart)
  }

  /** Answers a command that may not run. */
  reject(session: Session, command: Command | undefined, { message }: CommandError): void {
    const { transaction } = session
    if (command && !session.isUnseen) this.store.statistics.of(command).rejected++
    if (command?.name === 'exec') {
      transaction.discard()
      message = `EXECABORT Transaction discarded because of: ${message.replace(/^ERR /, '')}`
    } else if (transaction.isOpen) transaction.hasErrors = true
    this.replyError(session, message)
  }

  private replyError(session: Session, message: string): void {
    if (!session.isUnseen) this.store.statistics.countError(message)
    session.reply.error(message)
  }
}
