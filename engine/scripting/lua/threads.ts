import type { CommandError } from '../../base/command-error'
import { canYield, depthOf, setDepth } from './internals'
import { ALL_RESULTS, Stack, type HostFunction } from './stack'

const YIELDED = 1
const OUT_OF_MEMORY = 4
const COUNT_HOOK = 8
const INSTRUCTIONS_PER_CHECK = 1000

/** Fields of `lua_Debug`. */
const SOURCE = 16
const CURRENT_LINE = 20
const FIRST_LINE = 28

const PRELUDE_NAME = '=[builtin]'
/** The built-in functions that go on after a nested call. A function in Lua can be paused there; one in C cannot. */
const PRELUDE = `
local globals, protect, resume = ...
local create, error, select = globals.coroutine.create, globals.error, globals.select

local function handle(handler, ok, ...)
  if ok then return true, ... end
  return false, (select(2, protect(handler, (...))))
end
function globals.xpcall(body, handler) return handle(handler, protect(body)) end

local function unwrap(ok, ...)
  if ok then return ... end
  error((...), 3)
end
function globals.coroutine.wrap(body)
  local thread = create(body)
  return function(...) return unwrap(resume(thread, ...)) end
end`

export interface Watcher {
  /** Asked again and again while Lua runs. An error ends the run, whatever the script does to catch it. */
  watchdog(canPause: boolean): 'continue' | 'pause' | CommandError
}

interface Frame {
  readonly stack: Stack
  /** Every thread below this one is at a point where it can yield. */
  readonly canPause: boolean
  /** Unset for a script's coroutine. */
  readonly own: OwnThread | undefined
  /** Pushes the results for the thread below, and returns how many they are. */
  readonly finish: (succeeded: boolean) => number
}

interface OwnThread {
  readonly stack: Stack
  readonly handle: number
}

const noResults = (): number => 0

/**
 * Runs Lua so that it can be paused. Lua 5.1 cannot yield across `pcall`, so each protected call gets a thread
 * of its own, as a coroutine has. To pause, the threads yield from the innermost out; they go on in the same order.
 */
export class Threads {
  /** Set once the watchdog has ended the run. */
  abortion: CommandError | undefined
  ranOutOfMemory = false
  private readonly frames: Frame[] = []
  private readonly idle: OwnThread[] = []
  private watcher: Watcher | undefined
  private isPausing = false

  constructor(private readonly main: Stack) {
    const hook = main.machine.addFunction('hook', (thread) => this.check(thread))
    main.api.lua_sethook(main.thread, hook, COUNT_HOOK, INSTRUCTIONS_PER_CHECK)
  }

  /** Puts the functions that switch threads into the table of globals on top of the main stack. */
  install(): void {
    const { main } = this
    const resume: HostFunction = (stack) => this.resumeCoroutine(stack)
    main.define({ pcall: (stack) => this.protect(stack, true) })
    main.pushField(-1, 'coroutine')
    main.define({
      resume,
      status: (stack) => {
        stack.pushText(this.statusOf(coroutineArgument(stack)))
        return 1
      },
      running: (stack) => {
        const running = this.runningCoroutine()
        if (running) {
          stack.api.lua_pushthread(running.thread)
          running.moveTo(stack, 1)
        } else stack.pushNil()
        return 1
      },
      yield: (stack) => {
        if (this.frames.at(-1)!.own === undefined) return stack.api.lua_yield(stack.thread, stack.top)
        stack.pushText('attempt to yield across metamethod/C-call boundary')
        return stack.raise()
      },
    })
    main.pop()
    main.pushText(PRELUDE)
    main.compile(PRELUDE_NAME)
    main.pushCopy(-2)
    main.pushFunction((stack) => this.protect(stack, false))
    main.pushFunction(resume)
    main.call(3, 0)
  }

  /** Returns the stack to push a function and its arguments on. Then `run`, and at last `close`. */
  open(watcher: Watcher): Stack {
    const own = this.takeThread(this.main)
    const { stack } = own
    setDepth(stack, 0)
    this.watcher = watcher
    this.ranOutOfMemory = false
    this.abortion = undefined
    this.frames.push({ stack, own, canPause: true, finish: noResults })
    return stack
  }

  /** Starts, or goes on after a pause. Results, or the error, are left on the stack that `open` gave. */
  run(argumentCount = 0): 'paused' | 'returned' | 'failed' {
    const { frames } = this
    this.isPausing = false
    for (let count = argumentCount; ;) {
      const { stack, finish } = frames.at(-1)!
      const status = this.resume(stack, count)
      if (status === 'paused' || frames.length === 1) return status
      if (this.abortion) return 'failed'
      frames.pop()
      count = finish(status === 'returned')
    }
  }

  /** Where the script failed or stands paused, as `@user_script:3`. */
  position(): string | undefined {
    const { thread, machine, api } = this.frames.at(-1)!.stack
    const record = machine.scratch + 16
    for (let level = 0; api.lua_getstack(thread, level, record); level++) {
      api.lua_getinfo(thread, machine.cString('Sl'), record)
      const { bytes } = machine
      const start = bytes.readInt32LE(record + SOURCE)
      const source = bytes.toString('latin1', start, Math.min(bytes.indexOf(0, start), start + 4096))
      const firstLine = bytes.readInt32LE(record + FIRST_LINE)
      // A function in C has no lines, and one paused at its very start no current line.
      if (firstLine < 0 || source === PRELUDE_NAME) continue
      return `${source}:${Math.max(bytes.readInt32LE(record + CURRENT_LINE), firstLine, 1)}`
    }
    return undefined
  }

  /** Ends the run in whatever state it is. */
  close(): void {
    this.watcher = undefined
    for (let frame; (frame = this.frames.pop());) {
      if (frame.own) this.returnThread(frame.own, this.main)
    }
  }

  private check(thread: number): void {
    const frame = this.frames.at(-1)
    if (frame?.stack.thread !== thread) return
    const verdict = this.abortion ?? this.watcher!.watchdog(frame.canPause && canYield(frame.stack))
    if (verdict === 'continue') return
    if (verdict === 'pause') {
      this.isPausing = true
      frame.stack.api.lua_yield(thread, 0)
    } else {
      this.abortion = verdict
      this.passOnAbortion(frame.stack)
    }
  }

  private passOnAbortion(stack: Stack): void {
    if (!this.abortion) return
    stack.pushNil()
    stack.raise()
  }

  private resume(stack: Stack, argumentCount: number): 'paused' | 'returned' | 'failed' {
    const status = stack.api.lua_resume(stack.thread, argumentCount)
    if (status === OUT_OF_MEMORY) this.ranOutOfMemory = true
    return status > YIELDED ? 'failed' : this.isPausing ? 'paused' : 'returned'
  }

  private nest(caller: Stack, stack: Stack, count: number, finish: Frame['finish'], own?: OwnThread): number {
    const { frames } = this
    frames.push({ stack, own, canPause: frames.at(-1)!.canPause && canYield(caller), finish })
    // So that Lua's limit on nested C calls holds across threads.
    setDepth(stack, depthOf(caller))
    const status = this.resume(stack, count)
    if (status === 'paused') return caller.api.lua_yield(caller.thread, 0)
    frames.pop()
    const resultCount = finish(status === 'returned')
    this.passOnAbortion(caller)
    return resultCount
  }

  /** `pcall`. Redis's hands back the message of an error table, where `xpcall` passes the table. */
  private protect(caller: Stack, takesMessage: boolean): number {
    const { api, top } = caller
    if (top === 0) caller.pushNil()
    if (caller.type(1) !== 'function' || api.lua_iscfunction(caller.thread, 1)) {
      const succeeded = api.lua_pcall(caller.thread, caller.top - 1, ALL_RESULTS, 0) === 0
      this.passOnAbortion(caller)
      if (!succeeded && takesMessage) takeMessage(caller)
      caller.pushBoolean(succeeded)
      caller.insert(1)
      return caller.top
    }
    const own = this.takeThread(caller)
    const { stack } = own
    api.lua_checkstack(stack.thread, top)
    caller.moveTo(stack, top)
    const finish = (succeeded: boolean): number => {
      const count = handBack(stack, caller, succeeded)
      this.returnThread(own, caller, succeeded)
      if (!succeeded && takesMessage) takeMessage(caller)
      return count
    }
    return this.nest(caller, stack, top - 1, finish, own)
  }

  private resumeCoroutine(caller: Stack): number {
    const stack = coroutineArgument(caller)
    const count = caller.top - 1
    const status = this.statusOf(stack)
    if (status !== 'suspended') {
      caller.pushBoolean(false)
      caller.pushText(`cannot resume ${status} coroutine`)
      return 2
    }
    if (!caller.api.lua_checkstack(stack.thread, count)) caller.fail('too many arguments to resume')
    caller.moveTo(stack, count)
    return this.nest(caller, stack, count, (succeeded) => handBack(stack, caller, succeeded))
  }

  private runningCoroutine(): Stack | undefined {
    return this.frames.findLast(({ own }) => own === undefined)?.stack
  }

  private statusOf({ api, thread, top }: Stack): string {
    if (this.runningCoroutine()?.thread === thread) return 'running'
    if (this.frames.some(({ stack }) => stack.thread === thread)) return 'normal'
    const status = api.lua_status(thread)
    return status === YIELDED || (status === 0 && top > 0) ? 'suspended' : 'dead'
  }

  private takeThread(owner: Stack): OwnThread {
    return (
      this.idle.pop() ?? {
        stack: new Stack(owner.machine, owner.api.lua_newthread(owner.thread)),
        handle: owner.keep(),
      }
    )
  }

  /** Only a thread that ran to its end can run again. */
  private returnThread(own: OwnThread, owner: Stack, succeeded = true): void {
    const { stack, handle } = own
    if (!succeeded || stack.api.lua_status(stack.thread) !== 0) return owner.release(handle)
    stack.top = 0
    this.idle.push(own)
  }
}

function coroutineArgument(stack: Stack): Stack {
  if (stack.type(1) !== 'thread') stack.failArgument(1, 'coroutine expected')
  return new Stack(stack.machine, stack.pointer(1))
}

/** Gives `caller` true and the results, or false and the error. */
function handBack(stack: Stack, caller: Stack, succeeded: boolean): number {
  const count = succeeded ? stack.top : 1
  const fits = caller.api.lua_checkstack(caller.thread, count + 3) !== 0
  caller.pushBoolean(succeeded && fits)
  if (fits) stack.moveTo(caller, count)
  else caller.pushText('too many results to resume')
  return fits ? count + 1 : 2
}

function takeMessage(stack: Stack): void {
  if (stack.type(-1) !== 'table') return
  const type = stack.pushField(-1, 'err')
  if (type === 'string' || type === 'number') stack.replace(-2)
  else stack.pop()
}
