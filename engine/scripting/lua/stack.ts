import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { REGISTRY, stackSize, stringAt, typeAt } from './internals'
import { SCRATCH_BYTES, type LuaApi, type Machine } from './machine'

const TYPE_NAMES = [
  'no value',
  'nil',
  'boolean',
  'userdata',
  'number',
  'string',
  'table',
  'function',
  'userdata',
  'thread',
] as const
type LuaType = (typeof TYPE_NAMES)[number]

export const GLOBALS = -10_002
export const ALL_RESULTS = -1
const ESCAPE = 0x1b
/** Names and messages are cut here, since a Lua string can be longer than any JavaScript string. */
const LONGEST_TEXT = 2 ** 20

/**
 * A function that Lua can call. It returns how many results it pushed. A `CommandError` that it throws
 * becomes an error table, as from `redis.call`.
 */
export type HostFunction = (stack: Stack) => number

/** The stack of one Lua thread. Indexes are Lua's: from 1 up, or from -1 down. No access runs a metamethod. */
export class Stack {
  readonly api: LuaApi

  constructor(
    readonly machine: Machine,
    readonly thread: number,
  ) {
    this.api = machine.api
  }

  get top(): number {
    return stackSize(this)
  }

  set top(index: number) {
    this.api.lua_settop(this.thread, index)
  }

  pop(count = 1): void {
    this.api.lua_settop(this.thread, -count - 1)
  }

  /** Makes room for more values, or raises an error. */
  reserve(count: number): void {
    if (!this.api.lua_checkstack(this.thread, count)) this.fail('stack overflow')
  }

  type(index: number): LuaType {
    return TYPE_NAMES[typeAt(this, index) + 1]!
  }

  isAbsent(index: number): boolean {
    return typeAt(this, index) <= 0
  }

  boolean(index: number): boolean {
    return this.api.lua_toboolean(this.thread, index) !== 0
  }

  number(index: number): number {
    return this.api.lua_tonumber(this.thread, index)
  }

  /** A view of a string, good until Lua next allocates. A number is turned into a string in place. */
  bytes(index: number): Bytes | undefined {
    if (index > REGISTRY && this.type(index) === 'string') return stringAt(this, index)
    const address = this.api.lua_tolstring(this.thread, index, this.machine.scratch)
    return address === 0 ? undefined : this.reportedString(address)
  }

  text(index: number): string | undefined {
    return this.bytes(index)?.excerpt(LONGEST_TEXT)
  }

  /** The identity of a table, function or thread. */
  pointer(index: number): number {
    return this.api.lua_topointer(this.thread, index)
  }

  numberArgument(index: number): number {
    return this.api.luaL_checknumber(this.thread, index)
  }

  integerArgument(index: number, fallback?: number): number {
    return fallback !== undefined && this.isAbsent(index) ? fallback : Math.trunc(this.numberArgument(index))
  }

  /** A view, as from `bytes`. */
  bytesArgument(index: number): Bytes {
    return this.reportedString(this.api.luaL_checklstring(this.thread, index, this.machine.scratch))
  }

  pushNil(): void {
    this.api.lua_pushnil(this.thread)
  }

  pushBoolean(value: boolean): void {
    this.api.lua_pushboolean(this.thread, value ? 1 : 0)
  }

  pushNumber(value: number): void {
    this.api.lua_pushnumber(this.thread, value)
  }

  /** `bytes` must not be a view of Lua's own memory. */
  pushBytes(bytes: Bytes): void {
    const { machine, api } = this
    const { length } = bytes
    if (length <= SCRATCH_BYTES) {
      bytes.copyTo(machine.bytes, machine.scratch)
      return void api.lua_pushlstring(this.thread, machine.scratch, length)
    }
    const address = api.malloc(length)
    if (address === 0) this.fail('not enough memory')
    try {
      bytes.copyTo(machine.bytes, address)
      api.lua_pushlstring(this.thread, address, length)
    } finally {
      api.free(address)
    }
  }

  pushText(text: string): void {
    this.pushBytes(Bytes.of(text))
  }

  pushCopy(index: number): void {
    this.api.lua_pushvalue(this.thread, index)
  }

  pushTable(arrayLength = 0): void {
    this.api.lua_createtable(this.thread, arrayLength, 0)
  }

  /** The function takes the top `upvalues` values with it. */
  pushFunction(run: HostFunction, upvalues = 0): void {
    this.api.lua_pushcclosure(this.thread, this.addFunction(run), upvalues)
  }

  /** Returns a C pointer to `run`. It is never freed, so this is for setting up, not for a running script. */
  addFunction(run: HostFunction): number {
    const { machine } = this
    return machine.addFunction('function', (thread) => {
      const stack = new Stack(machine, thread)
      try {
        return run(stack)
      } catch (error) {
        if (!(error instanceof CommandError)) throw error
        stack.top = 0
        stack.pushError(error.message)
        return stack.raise()
      }
    })
  }

  /** Pushes `{err = message}`. */
  pushError(message: string): void {
    this.pushText(message)
    this.wrap('err')
  }

  /** Puts the top value into a new table, under `name`. */
  wrap(name: string): void {
    this.api.lua_createtable(this.thread, 0, 1)
    this.insert(-2)
    this.setField(name)
  }

  /** Pushes a field of the table at `index`, and returns its type. */
  pushField(index: number, name: string): LuaType {
    this.pushName(name)
    this.api.lua_rawget(this.thread, index < 0 && index > REGISTRY ? index - 1 : index)
    return this.type(-1)
  }

  pushItem(index: number, position: number): LuaType {
    this.api.lua_rawgeti(this.thread, index, position)
    return this.type(-1)
  }

  /** Pops a value into the table below it. */
  setField(name: string): void {
    this.pushName(name)
    this.insert(-2)
    this.setPair()
  }

  /** Pops a value into the table below it. */
  setItem(position: number): void {
    this.api.lua_rawseti(this.thread, -2, position)
  }

  /** Pops a key and a value into the table below them. */
  setPair(): void {
    this.api.lua_rawset(this.thread, -3)
  }

  /** Pops a table, and makes it the metatable of the value below it. */
  setMetatable(): void {
    this.api.lua_setmetatable(this.thread, -2)
  }

  /** Adds fields to the table on top. */
  define(fields: Record<string, HostFunction | string | number>): void {
    for (const [name, value] of Object.entries(fields)) {
      if (typeof value === 'function') this.pushFunction(value)
      else if (typeof value === 'string') this.pushText(value)
      else this.pushNumber(value)
      this.setField(name)
    }
  }

  /** Replaces a C function of the table on top. `run` may hand its arguments on to the original. */
  override(name: string, run: (stack: Stack, original: (thread: number) => number) => number): void {
    this.pushField(-1, name)
    const original = this.machine.functionAt(this.api.lua_tocfunction(this.thread, -1))
    const upvalues = this.api.lua_getupvalue(this.thread, -1, 1) === 0 ? 0 : 1
    this.pushFunction((stack) => run(stack, original), upvalues)
    this.replace(-2)
    this.setField(name)
  }

  /** Pops a key, and pushes the next key and value of the table below it; at the end it pushes nothing. */
  next(): boolean {
    return this.api.lua_next(this.thread, -2) !== 0
  }

  /** Moves the top value down to `index`. */
  insert(index: number): void {
    this.api.lua_insert(this.thread, index)
  }

  /** Pops a value over the one at `index`. */
  replace(index: number): void {
    this.api.lua_replace(this.thread, index)
  }

  moveTo(other: Stack, count: number): void {
    this.api.lua_xmove(this.thread, other.thread, count)
  }

  /** Pops a value and keeps it alive under the returned handle, until `release`. */
  keep(): number {
    return this.api.luaL_ref(this.thread, REGISTRY)
  }

  pushKept(handle: number): void {
    this.api.lua_rawgeti(this.thread, REGISTRY, handle)
  }

  release(handle: number): void {
    this.api.luaL_unref(this.thread, REGISTRY, handle)
  }

  call(argumentCount: number, resultCount: number): void {
    this.api.lua_call(this.thread, argumentCount, resultCount)
  }

  /** Replaces the source text on top with its function, or with an error message and returns false. */
  compile(chunkName: string): boolean {
    const { start, length, buffer } = this.bytes(-1)!
    // Lua takes what starts with ESC for bytecode, and trusts it. Another control character is a syntax error.
    const isBytecode = length > 0 && buffer[start] === ESCAPE
    const source = isBytecode ? this.machine.cString('\x01') : start
    const name = this.machine.cString(chunkName, 2)
    const failed = this.api.luaL_loadbuffer(this.thread, source, isBytecode ? 1 : length, name) !== 0
    this.replace(-2)
    if (isBytecode) {
      this.pushText(this.text(-1)!.replace(/char\(1\)'$/, `char(${ESCAPE})'`))
      this.replace(-2)
    }
    return !failed
  }

  /** Raises the value on top as an error. */
  raise(): never {
    return this.api.lua_error(this.thread) as never
  }

  /** Raises a message that starts with the caller's line. */
  fail(message: string): never {
    this.top = 0
    this.api.luaL_where(this.thread, 1)
    this.pushText(message)
    this.api.lua_concat(this.thread, 2)
    return this.raise()
  }

  failArgument(index: number, reason: string): never {
    return this.api.luaL_argerror(this.thread, index, this.machine.cString(reason)) as never
  }

  /** The name stays for good, so it must not come from a script. */
  private pushName(name: string): void {
    const handle = this.machine.names.get(name)
    if (handle !== undefined) return this.pushKept(handle)
    this.pushText(name)
    this.pushCopy(-1)
    this.machine.names.set(name, this.keep())
  }

  /** Lua has left the string's length in the scratch room. */
  private reportedString(address: number): Bytes {
    const { bytes, words, scratch } = this.machine
    return new Bytes(bytes, address, address + words[scratch >> 2]!)
  }
}
