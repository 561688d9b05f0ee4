import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { outOfMemory } from '../../base/out-of-memory'
import { stopwatch } from '../../base/stopwatch'
import { Args } from '../../commands/args'
import type { RunningProgram, RunRequest } from '../../commands/scripting/services'
import type { Command } from '../../commands/table/command'
import type { ReplyWriter } from '../../protocol/reply-writer'
import type { Invocation } from '../../scripting/lua-state'
import type { ScriptError } from '../../scripting/lua-to-reply'
import { lacksReplicas, noReplicas } from '../admission'
import type { LogMark } from '../durability/append-log'
import type { Session } from '../session'

/** How long an overrunning script runs between turns of the event loop. */
const SLICE_MILLISECONDS = 5

const unknownCommand = new CommandError('ERR Unknown Redis command called from script')
const wrongArity = new CommandError('ERR Wrong number of args calling Redis command from script')
const notFromScript = new CommandError('ERR This Redis command is not allowed from script')
const notFromReadOnly = new CommandError('ERR Write commands are not allowed from read-only scripts.')
const mayWrite = new CommandError('ERR Can not execute a script with write flag using *_ro command.')
const killed = new CommandError('ERR Script killed by user with SCRIPT KILL...')
export const stopped = new CommandError('ERR Script stopped by user in Keyglass.')

/** Watches over a run that has passed `busy-reply-threshold`. */
export interface Overseer {
  /** Called when the threshold is passed, and again at the first write after that. */
  report(run: ScriptRun): void
  isStopAskedFor(): boolean
}

/** One run of a script or function: the commands that it may call, and its time. */
export class ScriptRun implements Invocation, RunningProgram {
  readonly reply: ReplyWriter
  hasWritten = false
  isOverdue = false
  abortion: CommandError | undefined = undefined
  /** Where the log stood before its first write. */
  logMark: LogMark | undefined = undefined
  private readonly isReadOnly: boolean
  private readonly isShortOfMemory: boolean
  private readonly startedAt: number
  private sliceEndsAt: number
  private hasFailed = false

  /** Throws if the program may not run now. Its commands run in `session`, on behalf of `caller`. */
  constructor(
    readonly caller: Session,
    private readonly session: Session,
    readonly request: RunRequest,
    private readonly overseer: Overseer,
  ) {
    const { flags } = request.program
    const { dispatcher, memoryLimit, settings } = caller.server
    const neverWrites = flags?.includes('no-writes') ?? false
    this.isShortOfMemory = memoryLimit.isFull && !flags?.includes('allow-oom')
    if (flags && !neverWrites && this.isShortOfMemory && !request.isReadOnly) throw outOfMemory
    if (flags && !neverWrites && request.isReadOnly) throw mayWrite
    if (flags && !neverWrites && lacksReplicas(caller)) throw noReplicas
    this.isReadOnly = request.isReadOnly || neverWrites
    this.reply = caller.reply
    this.startedAt = dispatcher.lastTick
    this.sliceEndsAt = this.startedAt + (settings.values['busy-reply-threshold'] || Infinity)
    session.db = caller.db
    session.noTouch = caller.noTouch
    session.reply.protocol = 2
  }

  get protocol(): 2 | 3 {
    return this.session.reply.protocol
  }

  set protocol(protocol: 2 | 3) {
    this.session.reply.protocol = protocol
  }

  get elapsedMilliseconds(): number {
    return stopwatch() - this.startedAt
  }

  call(words: Bytes[]): Bytes {
    const { session } = this
    const { commands, dispatcher } = session.server
    const args = new Args(words)
    const command = commands.lookUp(args)
    const refusal = command ? this.refusalOf(command, args) : unknownCommand
    if (!command || refusal) dispatcher.reject(session, command, refusal!)
    else {
      if (command.is.write && !this.hasWritten) this.startWriting()
      dispatcher.startTiming()
      dispatcher.call(session, command, args)
    }
    return session.reply.drain()
  }

  check(words: Bytes[]): 'valid' | 'unknown' | 'arity' {
    const command = this.session.server.commands.lookUp(new Args(words))
    if (!command) return 'unknown'
    return command.accepts(words.length) ? 'valid' : 'arity'
  }

  watchdog(canPause: boolean): 'continue' | 'pause' | CommandError {
    if (this.isOverdue && this.overseer.isStopAskedFor()) return (this.abortion = stopped)
    if (stopwatch() < this.sliceEndsAt) return 'continue'
    if (!this.isOverdue) {
      this.isOverdue = true
      this.overseer.report(this)
    }
    // A client inside the process waits for its reply on this same thread.
    return canPause && !this.caller.isUnseen ? 'pause' : 'continue'
  }

  startSlice(): void {
    this.sliceEndsAt = stopwatch() + SLICE_MILLISECONDS
  }

  kill(): void {
    this.abortion = killed
  }

  writeError({ message, isCounted }: ScriptError): void {
    const { caller } = this
    const { statistics } = caller.server
    if (!caller.isUnseen) {
      if (!this.hasFailed) statistics.of(caller.command).failed++
      if (!isCounted) statistics.countError(message)
    }
    this.hasFailed = true
    caller.reply.error(message)
  }

  private startWriting(): void {
    this.hasWritten = true
    // Going back takes turns of the event loop, which a client inside the process cannot wait for.
    if (!this.caller.isUnseen) this.logMark = this.caller.server.log?.mark
    if (this.isOverdue) this.overseer.report(this)
  }

  private refusalOf(command: Command, args: Args): CommandError | undefined {
    const { is } = command
    if (!command.accepts(args.length)) return wrongArity
    // CLUSTER is one entry of the table here, and Redis closes only this subcommand to scripts.
    if (is.noscript || (command.name === 'cluster' && args.keyword(1) === 'RESET')) return notFromScript
    if (this.isReadOnly && (is.write || is.may_write)) return notFromReadOnly
    if (is.write && lacksReplicas(this.caller)) return noReplicas
    if (is.denyoom && this.caller.server.memoryLimit.isExhausted) return outOfMemory
    // Short of that, a script that has written must be able to finish.
    if (this.hasWritten) return undefined
    if (is.denyoom && this.isShortOfMemory) return outOfMemory
    return is.write ? this.caller.server.log?.refusalFor(this.caller) : undefined
  }
}
