import { CommandError } from '../base/command-error'
import type { Random } from '../base/random'
import type { LibraryFunction, Program, RunRequest } from '../commands/scripting/services'
import { ArgumentList, pushList } from './argument-list'
import { withoutShebang } from './flags'
import { bit } from './libraries/bit'
import { pushCjson } from './libraries/cjson'
import { cmsgpack } from './libraries/cmsgpack'
import { widenFormat } from './libraries/format'
import { defineRandom, widenIntegers } from './libraries/numbers'
import { basicApi, commandApi, evalApi, refuse, type CommandRunner } from './libraries/redis'
import { readRegistration } from './libraries/registration'
import { struct } from './libraries/struct'
import { LuaToReply, readError, type Recipient, type ScriptError } from './lua-to-reply'
import { postponeCollection } from './lua/internals'
import { Machine } from './lua/machine'
import { Sandbox } from './lua/sandbox'
import { Stack } from './lua/stack'
import { Threads, type Watcher } from './lua/threads'

const FIRST_KEY = 3
const LONGEST_LOAD_MILLISECONDS = 500
const loadTimeout = new CommandError('ERR FUNCTION LOAD timeout')
const Collector = { collect: 2, kilobytes: 3, remainder: 4, step: 5 } as const

export interface LuaOptions {
  /** Scripts get their arguments as globals, functions as parameters. */
  kind: 'script' | 'function'
  random: Random
  log: (message: string) => void
}

/** One run of a program: what it is given, and where its outcome goes. */
export interface Invocation extends CommandRunner, Watcher, Recipient {
  readonly request: RunRequest
  protocol: 2 | 3
}

/** A Lua state with Redis's libraries, and the programs that have been compiled in it. */
export class LuaState {
  readonly programs = new Map<Program, number>()
  private readonly main: Stack
  private readonly threads: Threads
  private readonly sandbox: Sandbox
  private readonly globals: number
  private readonly globalsWhileLoading: number
  private readonly keys: ArgumentList
  private readonly parameters: ArgumentList
  private registered: Map<string, LibraryFunction> | undefined
  private running: { invocation: Invocation; stack: Stack } | undefined

  constructor(private readonly options: LuaOptions) {
    const machine = new Machine()
    const main = (this.main = new Stack(machine, machine.api.luaL_newstate()))
    this.threads = new Threads(main)
    this.sandbox = new Sandbox(main)
    this.pushGlobals()
    this.globals = this.sandbox.seal()
    this.keys = new ArgumentList(this.globals, 'KEYS')
    this.parameters = new ArgumentList(this.globals, 'ARGV')
    this.pushGlobalsWhileLoading()
    this.globalsWhileLoading = main.keep()
  }

  get usedBytes(): number {
    return this.collector('kilobytes') * 1024 + this.collector('remainder')
  }

  /** What the machine has taken from the system. It never shrinks. */
  get reservedBytes(): number {
    return this.main.machine.bytes.length
  }

  get isStarved(): boolean {
    return this.main.machine.isStarved
  }

  compileScript(program: Program, source: string): void {
    this.compile(this.main, source, 'Error compiling script (new function)')
    this.programs.set(program, this.main.keep())
  }

  /** Runs a library's code, and returns the functions that it registered. */
  loadLibrary(source: string): LibraryFunction[] {
    const { threads, sandbox } = this
    const registered = (this.registered = new Map<string, LibraryFunction>())
    const deadline = performance.now() + LONGEST_LOAD_MILLISECONDS
    const stack = threads.open({ watchdog: () => (performance.now() < deadline ? 'continue' : loadTimeout) })
    sandbox.showGlobals(this.globalsWhileLoading)
    try {
      this.compile(stack, source, 'Error compiling function')
      if (threads.run() === 'returned') return [...registered.values()]
      for (const program of registered.values()) this.forget(program)
      return refuse(`Error registering functions: ${this.errorOf(stack).message}`)
    } finally {
      this.registered = undefined
      sandbox.showGlobals(this.globals)
      threads.close()
    }
  }

  forget(program: Program): void {
    const handle = this.programs.get(program)
    if (handle !== undefined) this.main.release(handle)
    this.programs.delete(program)
  }

  /** Returns true once the outcome is written, and false when the watchdog has paused the run. */
  start(invocation: Invocation): boolean {
    const stack = this.threads.open(invocation)
    this.running = { invocation, stack }
    const { program, args, keyCount } = invocation.request
    const keysEnd = FIRST_KEY + keyCount
    stack.pushKept(this.programs.get(program)!)
    if (this.options.kind === 'function') {
      pushList(stack, args.all, FIRST_KEY, keysEnd)
      pushList(stack, args.all, keysEnd, args.length)
      return this.proceed(2)
    }
    this.keys.set(stack, args.all, FIRST_KEY, keysEnd)
    this.parameters.set(stack, args.all, keysEnd, args.length)
    return this.proceed(0)
  }

  /** As `start`. With an abortion, the run ends where it stands. */
  resume(abortion?: CommandError): boolean {
    this.threads.abortion = abortion
    return this.proceed(0)
  }

  private proceed(argumentCount: number): boolean {
    const { threads } = this
    const { invocation, stack } = this.running!
    const outcome = threads.abortion ? 'failed' : threads.run(argumentCount)
    if (outcome === 'paused') return false
    this.running = undefined
    try {
      if (outcome === 'returned') {
        stack.top = 1
        new LuaToReply(stack, invocation).write(0)
      } else {
        const position = threads.position()
        const { message, isCounted } = this.errorOf(stack)
        const suffix = position ? ` script: ${invocation.request.program.name}, on ${position}.` : ''
        invocation.writeError({ message: message + suffix, isCounted })
      }
    } finally {
      threads.close()
    }
    // Lua 5.1 does not collect when it runs out, so what a failed script held could starve the next.
    if (threads.ranOutOfMemory) this.collector('collect')
    else postponeCollection(this.main)
    return true
  }

  private errorOf(failed: Stack): ScriptError {
    const { main, threads } = this
    if (threads.abortion) return { message: threads.abortion.message, isCounted: false }
    failed.moveTo(main, 1)
    const type = main.type(-1)
    const text = type === 'boolean' ? String(main.boolean(-1)) : (main.text(-1) ?? type)
    if (type !== 'table') main.pushError(`ERR ${text}`)
    const error = readError(main)
    main.top = 0
    return error
  }

  private compile(stack: Stack, source: string, failure: string): void {
    // Compiling leaves more garbage than it keeps, and Lua would let the heap double before it collects.
    this.collector('step')
    stack.pushText(withoutShebang(source))
    if (stack.compile(`@user_${this.options.kind}`)) return
    const reason = stack.text(-1)
    stack.pop()
    refuse(`${failure}: ${reason}`)
  }

  private collector(request: keyof typeof Collector): number {
    return this.main.api.lua_gc(this.main.thread, Collector[request], 0)
  }

  private pushGlobals(): void {
    const { main, sandbox } = this
    const { kind, random, log } = this.options
    sandbox.pushStandardLibrary()
    this.threads.install()
    widenIntegers(main)
    widenFormat(main)
    main.pushField(-1, 'math')
    defineRandom(main, random)
    main.pop()
    pushCjson(main, sandbox)
    main.setField('cjson')
    const runner = (): CommandRunner => this.running?.invocation ?? refuse('No script is running')
    const clock = (stack: Stack): number => {
      stack.pushNumber(performance.now() / 1000)
      return 1
    }
    const redis = { ...basicApi(log), ...commandApi(runner), ...(kind === 'script' && evalApi) }
    for (const [name, fields] of Object.entries({ redis, cmsgpack, bit, struct, os: { clock } })) {
      main.pushTable()
      main.define(fields)
      main.setField(name)
    }
  }

  private pushGlobalsWhileLoading(): void {
    const { main, sandbox } = this
    main.pushTable()
    main.define({ ...basicApi(this.options.log), register_function: (stack) => this.register(stack) })
    sandbox.makeStrict()
    sandbox.freeze()
    main.wrap('redis')
    sandbox.makeStrict()
  }

  private register(stack: Stack): number {
    const registered =
      this.registered ?? refuse('redis.register_function can only be called on FUNCTION LOAD command')
    const program = readRegistration(stack)
    if (registered.has(program.name)) refuse('Function already exists in the library')
    registered.set(program.name, program)
    this.programs.set(program, stack.keep())
    return 0
  }
}
