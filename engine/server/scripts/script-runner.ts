import type { CommandError } from '../../base/command-error'
import type { Args } from '../../commands/args'
import { busy } from '../../commands/scripting/kill'
import type { ProgramKind, RunRequest, Scripting } from '../../commands/scripting/services'
import type { Command } from '../../commands/table/command'
import { Libraries } from '../../scripting/function-libraries'
import { Interpreter } from '../../scripting/interpreter'
import { Scripts } from '../../scripting/script-cache'
import { NO_TRAFFIC, Session, type Transport } from '../session'
import type { Store } from '../store'
import { ScriptRun, stopped } from './script-run'
import { StuckScripts, type StuckScriptOptions } from './stuck-scripts'

export interface ScriptOptions extends StuckScriptOptions {
  /** Hears what scripts pass to `redis.log`, one byte to a character. */
  log?: (message: string) => void
}

/** A script's commands come over no connection. MONITOR shows this address for them. */
const inScript: Transport = {
  address: 'lua',
  localAddress: '',
  traffic: NO_TRAFFIC,
  wake: () => undefined,
  finishWith: () => undefined,
  drop: () => undefined,
}

/**
 * Runs scripts and functions. One that overruns goes on in slices, between which the event loop turns. The
 * keyspace is held for it until it ends, and so is the rest of its transaction.
 */
export class ScriptRunner implements Scripting {
  readonly scripts: Scripts
  readonly libraries: Libraries
  running: ScriptRun | undefined = undefined
  private readonly stuck: StuckScripts
  private readonly interpreters: Record<ProgramKind, Interpreter>
  private readonly sessions: Record<'seen' | 'unseen', Session>
  private isUndoing = false
  private nextSlice: NodeJS.Immediate | undefined

  constructor(
    private readonly store: Store,
    options: ScriptOptions,
  ) {
    const { keyspace } = store
    const { random } = keyspace.space
    const log = (message: string): void => options.log?.(message)
    this.interpreters = {
      script: new Interpreter({ kind: 'script', random, log }),
      function: new Interpreter({ kind: 'function', random, log }),
    }
    this.scripts = new Scripts(this.interpreters.script, () => store.statistics.evictedScripts++)
    this.libraries = new Libraries(this.interpreters.function, () => keyspace.gate.changeCount++)
    keyspace.libraries = this.libraries
    this.stuck = new StuckScripts(options)
    this.sessions = { seen: new Session(store, 0, inScript), unseen: new Session(store, 0) }
    for (const session of Object.values(this.sessions)) {
      session.mayBlock = false
      session.isScript = true
    }
  }

  run(caller: Session, request: RunRequest): void {
    const { monitors } = this.store
    const run = new ScriptRun(caller, this.sessions[caller.isUnseen ? 'unseen' : 'seen'], request, this.stuck)
    // Before the commands that it calls.
    if (monitors.size > 0 && !caller.isUnseen) monitors.report(caller, caller.command, request.args)
    this.running = run
    if (!this.advance(run, true)) this.store.dispatcher.suspend(caller)
  }

  /** The BUSY error, unless this command may run while a script is paused. */
  refusalOf(command: Command, args: Args): CommandError | undefined {
    const savesFirst =
      command.name === 'shutdown' && !args.all.some((_, at) => /^(NOSAVE|ABORT)$/.test(args.keyword(at)))
    return command.is.allow_busy && !savesFirst ? undefined : busy(this.running!.request.kind)
  }

  /** Ends a paused script, and any that follow it in its transaction, now. */
  stop(): void {
    while (this.running && !this.isUndoing) {
      clearImmediate(this.nextSlice)
      this.running.abortion = stopped
      this.continue(this.running)
    }
  }

  private schedule(run: ScriptRun): void {
    this.nextSlice = setImmediate(() => this.continue(run))
  }

  private continue(run: ScriptRun): void {
    const { dispatcher } = this.store
    dispatcher.current = run.caller
    run.startSlice()
    if (this.advance(run, false)) return dispatcher.resume(run.caller)
    dispatcher.current = undefined
  }

  /** Returns whether the run has ended, and replied. If not, it goes on by itself. */
  private advance(run: ScriptRun, isStart: boolean): boolean {
    const { caller, request } = run
    const interpreter = this.interpreters[request.kind]
    const replyStart = caller.reply.length
    try {
      if (!(isStart ? interpreter.start(run) : interpreter.resume(run.abortion))) {
        this.schedule(run)
        return false
      }
    } catch (error) {
      this.store.dispatcher.fail(caller, caller.command, replyStart, error)
    }
    const { log } = this.store
    if (run.abortion === stopped && run.logMark && log && !log.isSealed) {
      void this.undo(run, log.returnTo(run.logMark))
      return false
    }
    this.end(run)
    return true
  }

  /** The run counts as running until its writes are gone, so that nobody sees them. */
  private async undo(run: ScriptRun, returning: Promise<void>): Promise<void> {
    this.isUndoing = true
    await returning.catch(this.store.reportBug)
    this.isUndoing = false
    this.end(run)
    this.store.dispatcher.current = run.caller
    this.store.dispatcher.resume(run.caller)
  }

  private end(run: ScriptRun): void {
    this.running = undefined
    if (run.isOverdue) this.stuck.ended()
  }
}
