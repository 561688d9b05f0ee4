import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { withView } from '../../base/buffers'
import { processMemory } from '../../base/process-memory'

type Call = (...args: number[]) => number

type ApiName =
  | `lua_${'call' | 'checkstack' | 'concat' | 'createtable' | 'error' | 'gc' | 'getfield' | 'getinfo'}`
  | `lua_${'getmetatable' | 'getstack' | 'gettop' | 'getupvalue' | 'insert' | 'iscfunction' | 'isnumber'}`
  | `lua_${'newthread' | 'next' | 'objlen' | 'pcall' | 'pushboolean' | 'pushcclosure' | 'pushlightuserdata'}`
  | `lua_${'pushlstring' | 'pushnil' | 'pushnumber' | 'pushthread' | 'pushvalue' | 'rawget' | 'rawgeti'}`
  | `lua_${'rawset' | 'rawseti' | 'replace' | 'resume' | 'sethook' | 'setmetatable' | 'settop' | 'status'}`
  | `lua_${'toboolean' | 'tocfunction' | 'tolstring' | 'tonumber' | 'topointer' | 'type' | 'xmove' | 'yield'}`
  | `luaL_${'argerror' | 'checklstring' | 'checknumber' | 'loadbuffer' | 'newstate' | 'ref' | 'unref' | 'where'}`
  | `luaopen_${'base' | 'math' | 'string' | 'table'}`
  | `stack${'Save' | 'Restore'}`
  | 'emscripten_stack_init'
  | '__wasm_call_ctors'
  | 'setThrew'
  | 'malloc'
  | 'free'

/** Lua's C API, in which every pointer is a number. */
export type LuaApi = Readonly<Record<ApiName, Call>>

interface Exports extends LuaApi {
  memory: WebAssembly.Memory
  __indirect_function_table: WebAssembly.Table
}

const PAGE_BYTES = 65_536
/** Pointers cross into JavaScript as signed 32-bit numbers. */
const MOST_PAGES = 2 ** 31 / PAGE_BYTES - 1
export const SCRATCH_BYTES = 65_536

/** C's `longjmp`, which Lua raises its errors with. */
const longJump = new Error('longjmp')

/** A module that exports the one function that it imports: only so can JavaScript enter a function table. */
function adapterModule(signature: number[]): WebAssembly.Module {
  const section = (id: number, body: number[]): number[] => [id, body.length + 1, 1, ...body]
  const name = [1, 'f'.charCodeAt(0)]
  return new WebAssembly.Module(
    Uint8Array.from([
      ...Buffer.from('\0asm\x01\0\0\0'),
      ...section(1, [0x60, ...signature]),
      ...section(2, [...name, ...name, 0, 0]),
      ...section(7, [...name, 0, 0]),
    ]),
  )
}

const I32 = 0x7f
let compiled: Record<'lua' | 'function' | 'hook', WebAssembly.Module> | undefined

function modules(): NonNullable<typeof compiled> {
  return (compiled ??= {
    lua: new WebAssembly.Module(
      readFileSync(createRequire(import.meta.url).resolve('wasmoon-lua5.1/dist/liblua5.1.wasm')),
    ),
    function: adapterModule([1, I32, 1, I32]),
    hook: adapterModule([2, I32, I32, 0]),
  })
}

/** One instance of Lua 5.1 in WebAssembly. Its system calls lead nowhere: each of them throws. */
export class Machine {
  readonly api: LuaApi
  /** It has been refused memory because the process had no room. */
  isStarved = false
  /** All of Lua's memory. A view of it dies whenever Lua allocates. */
  bytes: Buffer
  /** The same memory, by a quarter of the address. */
  words: Int32Array
  /** Room for passing things to and from C. */
  readonly scratch: number
  /** Handles of the field names that the host uses, so that each is made only once. */
  readonly names = new Map<string, number>()
  private readonly exports: Exports
  private readonly functions: (Call | undefined)[] = []

  constructor() {
    const refuse = (name: string) => (): never => {
      throw new RangeError(name === 'exit' ? 'not enough memory' : `${name} is not available`)
    }
    const imports: Record<string, WebAssembly.ModuleImports> = {}
    for (const { module, name } of WebAssembly.Module.imports(modules().lua)) {
      ;(imports[module] ??= {})[name] = refuse(name)
    }
    Object.assign(imports.env!, this.runtime())
    // Lua prints a last word before it exits.
    imports.wasi_snapshot_preview1!.fd_write = refuse('exit')
    imports.wasi_snapshot_preview1!.environ_sizes_get = () => 1
    this.api = this.exports = new WebAssembly.Instance(modules().lua, imports).exports as unknown as Exports
    this.bytes = withView(Buffer.from(this.exports.memory.buffer))
    this.words = new Int32Array(this.bytes.buffer)
    this.api.emscripten_stack_init()
    this.api.__wasm_call_ctors()
    this.scratch = this.api.malloc(SCRATCH_BYTES)
  }

  /** Returns a C pointer to `run`. */
  addFunction(kind: 'function' | 'hook', run: (thread: number) => unknown): number {
    const table = this.exports.__indirect_function_table
    const pointer = table.grow(1)
    table.set(pointer, new WebAssembly.Instance(modules()[kind], { f: { f: run } }).exports.f)
    return pointer
  }

  functionAt(pointer: number): Call {
    return (this.functions[pointer] ??= this.exports.__indirect_function_table.get(pointer) as Call)
  }

  /** Writes a C string into the scratch room, `offset` bytes in. */
  cString(text: string, offset = 0): number {
    const address = this.scratch + offset
    this.bytes[address + this.bytes.write(text, address, SCRATCH_BYTES - offset - 1, 'latin1')] = 0
    return address
  }

  /** What Emscripten's C library expects of its host. */
  private runtime(): WebAssembly.ModuleImports {
    return {
      invoke_vii: (pointer: number, first: number, second: number): void => {
        const stack = this.api.stackSave()
        try {
          this.functionAt(pointer)(first, second)
        } catch (error) {
          if (error !== longJump) throw error
          this.api.stackRestore(stack)
          this.api.setThrew(1, 0)
        }
      },
      _emscripten_throw_longjmp: (): never => {
        throw longJump
      },
      emscripten_memcpy_js: (target: number, source: number, length: number): void => {
        this.bytes.copyWithin(target, source, source + length)
      },
      emscripten_resize_heap: (size: number): boolean => {
        const pages = this.bytes.length / PAGE_BYTES
        const needed = Math.ceil((size >>> 0) / PAGE_BYTES)
        if (needed > MOST_PAGES) return false
        const more = [2, 1.125]
          .map((factor) => Math.min(Math.max(needed, Math.ceil(pages * factor)), MOST_PAGES) - pages)
          .find((count) => processMemory.hasRoomForBuffer(count * PAGE_BYTES))
        this.isStarved ||= more === undefined
        if (more === undefined) return false
        this.exports.memory.grow(more)
        this.bytes = withView(Buffer.from(this.exports.memory.buffer))
        this.words = new Int32Array(this.bytes.buffer)
        return true
      },
    }
  }
}
