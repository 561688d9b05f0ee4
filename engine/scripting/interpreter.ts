import { CommandError } from '../base/command-error'
import type { LibraryFunction, Program } from '../commands/scripting/services'
import { LuaState, type Invocation, type LuaOptions } from './lua-state'

/** A machine keeps the memory that it once needed. Scripts keep no state, so past this size theirs is replaced. */
const LARGEST_KEPT_BYTES = 256 * 2 ** 20

/**
 * All that the store knows of Lua. The state is made when it is first needed, and can be lost at any time: whoever
 * holds a program also holds its source, and asks `has` before running it.
 */
export class Interpreter {
  private state: LuaState | undefined

  constructor(private readonly options: LuaOptions) {}

  get usedBytes(): number {
    return this.state?.usedBytes ?? 0
  }

  has(program: Program): boolean {
    return this.state?.programs.has(program) ?? false
  }

  compileScript(program: Program, source: string): void {
    this.using((state) => state.compileScript(program, source))
  }

  loadLibrary(source: string): LibraryFunction[] {
    return this.using((state) => state.loadLibrary(source))
  }

  forget(program: Program): void {
    this.state?.forget(program)
  }

  /** Forgets every program, and gives the memory back. */
  reset(): void {
    this.state = undefined
  }

  /** Returns true once the outcome is written, and false when the watchdog has paused the run. */
  start(invocation: Invocation): boolean {
    return this.using((state) => state.start(invocation)) && this.tidy()
  }

  /** As `start`. With an abortion, the run ends where it stands. */
  resume(abortion?: CommandError): boolean {
    return this.using((state) => state.resume(abortion)) && this.tidy()
  }

  private tidy(): true {
    const { state, options } = this
    const isLarge = options.kind === 'script' && state!.reservedBytes > LARGEST_KEPT_BYTES
    if (isLarge || state!.isStarved) this.reset()
    return true
  }

  private using<Result>(action: (state: LuaState) => Result): Result {
    try {
      return action((this.state ??= new LuaState(this.options)))
    } catch (error) {
      if (error instanceof CommandError) throw error
      // Whatever else has unwound through Lua's C code has left it in no known state.
      this.reset()
      if (!(error instanceof RangeError || error instanceof WebAssembly.RuntimeError)) throw error
      throw new CommandError(`ERR Lua could not go on: ${error.message}`)
    }
  }
}
