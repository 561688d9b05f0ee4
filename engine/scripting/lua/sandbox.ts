import { REGISTRY } from './internals'
import { GLOBALS, type HostFunction, type Stack } from './stack'

const READ_ONLY = 'Attempt to modify a readonly table'

const KEPT_GLOBALS = [
  ...['assert', 'collectgarbage', 'error', 'gcinfo', 'getmetatable', 'ipairs', 'next', 'pairs', 'rawequal'],
  ...['rawget', 'rawset', 'select', 'setmetatable', 'tonumber', 'tostring', 'type', 'unpack', '_VERSION'],
  ...['coroutine', 'math', 'string', 'table'],
]

/**
 * The globals that scripts share, and so must not change. Plain Lua has no read-only table: each is an empty
 * stand-in that reads through to the real one, and the functions that skip metatables are taught about stand-ins.
 */
export class Sandbox {
  /** Handles of the real tables, by the address of their stand-in. */
  private readonly realTables = new Map<number, number>()
  private readonly refuseWrite: number
  private readonly refuseRead: number

  constructor(private readonly main: Stack) {
    main.pushFunction((stack) => stack.fail(READ_ONLY))
    this.refuseWrite = main.keep()
    main.pushFunction((stack) =>
      stack.fail(
        `Script attempted to access nonexistent global variable '${stack.text(2) ?? stack.type(2)}'`,
      ),
    )
    this.refuseRead = main.keep()
  }

  /** Pushes a table with the harmless part of Lua's standard library. */
  pushStandardLibrary(): void {
    const { main } = this
    const { api, thread, top } = main
    for (const open of [api.luaopen_base, api.luaopen_math, api.luaopen_string, api.luaopen_table]) {
      main.pushFunction((stack) => open(stack.thread))
      main.call(0, 0)
    }
    main.pushTable()
    for (const name of KEPT_GLOBALS) {
      main.pushField(GLOBALS, name)
      main.setField(name)
    }
    main.define({ loadstring: (stack) => loadString(stack, 2), load })
    this.guardRawAccess()
    api.lua_settop(thread, top + 1)
  }

  /** Replaces the table on top with its read-only stand-in. `metatable` is what `getmetatable` shows. */
  freeze(metatable?: number): void {
    const { main } = this
    main.pushCopy(-1)
    const real = main.keep()
    main.wrap('__index')
    main.pushKept(this.refuseWrite)
    main.setField('__newindex')
    if (metatable === undefined) main.pushBoolean(false)
    else main.pushKept(metatable)
    main.setField('__metatable')
    main.pushTable()
    main.insert(-2)
    main.setMetatable()
    this.realTables.set(main.pointer(-1), real)
    main.pushCopy(-1)
    main.keep()
  }

  /** Makes it an error to read a missing field of the table on top. */
  makeStrict(): void {
    const { main } = this
    main.pushKept(this.refuseRead)
    main.wrap('__index')
    main.setMetatable()
  }

  /** Pops a table, freezes it and the libraries in it, and makes it the globals. Returns a handle of the real table. */
  seal(): number {
    const { main } = this
    for (main.pushNil(); main.next();) {
      if (main.type(-1) === 'table') this.freeze()
      main.pushCopy(-2)
      main.insert(-2)
      main.api.lua_rawset(main.thread, -4)
    }
    this.hideStringMetatable()
    this.makeStrict()
    main.pushCopy(-1)
    main.pushKept(this.refuseRead)
    main.wrap('__index')
    this.freeze()
    this.freeze(main.keep())
    main.pushCopy(-1)
    main.replace(GLOBALS)
    main.setField('_G')
    return main.keep()
  }

  /** Lets scripts see another table of globals. */
  showGlobals(handle: number): void {
    const { main } = this
    main.api.lua_getmetatable(main.thread, GLOBALS)
    main.pushKept(handle)
    main.setField('__index')
    main.pop()
  }

  private hideStringMetatable(): void {
    const { main } = this
    main.pushText('')
    main.api.lua_getmetatable(main.thread, -1)
    main.pushField(-3, 'string')
    main.wrap('__index')
    this.freeze()
    main.setField('__metatable')
    main.pop(2)
  }

  private guardRawAccess(): void {
    const { main, realTables } = this
    const isFrozen = (stack: Stack): boolean => realTables.has(stack.pointer(1))
    main.override('getmetatable', (stack, original) => {
      const count = original(stack.thread)
      if (isFrozen(stack) && !stack.boolean(-1)) stack.pushNil()
      return count
    })
    const reading: Parameters<Stack['override']>[1] = (stack, original) => {
      if (isFrozen(stack)) {
        stack.pushItem(REGISTRY, realTables.get(stack.pointer(1))!)
        stack.replace(1)
      }
      return original(stack.thread)
    }
    const writing: typeof reading = (stack, original) => {
      if (!isFrozen(stack)) return original(stack.thread)
      stack.pushText(READ_ONLY)
      return stack.raise()
    }
    main.override('next', reading)
    main.override('rawget', reading)
    main.override('rawset', writing)
    main.override('setmetatable', writing)
    main.pushField(-1, 'next')
    const next = main.keep()
    main.override('pairs', (stack, original) => {
      if (!isFrozen(stack)) return original(stack.thread)
      stack.pushKept(next)
      stack.pushCopy(1)
      stack.pushNil()
      return 3
    })
    main.pushField(-1, 'table')
    main.override('insert', writing)
    main.pop()
  }
}

function loadString(stack: Stack, nameAt: number, defaultName?: string): number {
  const source = stack.bytesArgument(1).excerpt(256)
  const name = stack.isAbsent(nameAt) ? (defaultName ?? source) : stack.bytesArgument(nameAt).excerpt(256)
  stack.top = 1
  if (stack.compile(name)) return 1
  stack.pushNil()
  stack.insert(1)
  return 2
}

const load: HostFunction = (stack) => {
  if (stack.type(1) !== 'function') stack.failArgument(1, `function expected, got ${stack.type(1)}`)
  stack.top = 2
  stack.pushText('')
  for (;;) {
    stack.pushCopy(1)
    stack.call(0, 1)
    if (!stack.bytes(-1)?.length) break
    stack.api.lua_concat(stack.thread, 2)
  }
  stack.pop()
  stack.replace(1)
  return loadString(stack, 2, '=(load)')
}
