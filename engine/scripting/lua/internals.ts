// What the C API does not tell, or takes too long to, read from Lua's own structures. The offsets hold for this one
// build of Lua.
import { Bytes } from '../../base/bytes'
import type { Machine } from './machine'

export const REGISTRY = -10_000

interface LuaThread {
  readonly machine: Machine
  readonly thread: number
}

const Slot = { value: 0, type: 8, bytes: 16 } as const
const LuaString = { length: 12, text: 16 } as const
const Thread = {
  top: 8,
  base: 12,
  globalState: 16,
  /** Two 16-bit fields: how many C calls deep it is, and how deep it was when it was resumed. */
  depths: 52,
} as const
const GlobalState = { collectorPhase: 21, threshold: 64 } as const
const Table = { hashSizeLog: 7, metatable: 8, nodes: 16, arraySize: 28 } as const
const Node = { keyType: 24 } as const

const NO_VALUE = -1
const NIL = 0
const BETWEEN_CYCLES = 0
/** Lua collects each time its heap doubles, which with a few small scripts is every few dozen runs. */
const LEAST_THRESHOLD = 512 * 1024

function field({ machine }: LuaThread, structure: number, offset: number): number {
  return machine.words[(structure + offset) >> 2]!
}

function setField({ machine }: LuaThread, structure: number, offset: number, value: number): void {
  machine.words[(structure + offset) >> 2] = value
}

/** The address of the value at an index of the stack itself. */
function slotAt(stack: LuaThread, index: number): number {
  return index > 0
    ? field(stack, stack.thread, Thread.base) + (index - 1) * Slot.bytes
    : field(stack, stack.thread, Thread.top) + index * Slot.bytes
}

export function stackSize(stack: LuaThread): number {
  return (field(stack, stack.thread, Thread.top) - field(stack, stack.thread, Thread.base)) / Slot.bytes
}

/** As `lua_type`. */
export function typeAt(stack: LuaThread, index: number): number {
  if (index <= REGISTRY) return stack.machine.api.lua_type(stack.thread, index)
  const slot = slotAt(stack, index)
  return slot < field(stack, stack.thread, Thread.top) ? field(stack, slot, Slot.type) : NO_VALUE
}

/** The value must be a string. */
export function stringAt(stack: LuaThread, index: number): Bytes {
  const string = field(stack, slotAt(stack, index), Slot.value)
  const start = string + LuaString.text
  return new Bytes(stack.machine.bytes, start, start + field(stack, string, LuaString.length))
}

export function depthOf(stack: LuaThread): number {
  return field(stack, stack.thread, Thread.depths) & 0xffff
}

/** For a thread that is about to be resumed. */
export function setDepth(stack: LuaThread, depth: number): void {
  setField(stack, stack.thread, Thread.depths, depth)
}

export function canYield(stack: LuaThread): boolean {
  return depthOf(stack) <= field(stack, stack.thread, Thread.depths) >>> 16
}

/** Keeps the collector from starting its next cycle while the heap is small. */
export function postponeCollection(stack: LuaThread): void {
  const state = field(stack, stack.thread, Thread.globalState)
  if (stack.machine.bytes[state + GlobalState.collectorPhase] !== BETWEEN_CYCLES) return
  if (field(stack, state, GlobalState.threshold) >>> 0 < LEAST_THRESHOLD)
    setField(stack, state, GlobalState.threshold, LEAST_THRESHOLD)
}

/** Without one, the table on top has only positions for keys. */
export function hasHashPart(stack: LuaThread): boolean {
  const table = field(stack, slotAt(stack, -1), Slot.value)
  if (stack.machine.bytes[table + Table.hashSizeLog] !== 0) return true
  return field(stack, field(stack, table, Table.nodes), Node.keyType) !== NIL
}

/** Whether the table on top has the shape that `pushTable(length)` gives. */
export function isBareList(stack: LuaThread, length: number): boolean {
  const address = field(stack, slotAt(stack, -1), Slot.value)
  return (
    field(stack, address, Table.arraySize) === length &&
    field(stack, address, Table.metatable) === 0 &&
    !hasHashPart(stack)
  )
}
