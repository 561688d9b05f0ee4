// What the C API does not tell, read from Lua's own structures. The offsets hold for this one build of Lua.
import type { Stack } from './stack'

const Thread = {
  globalState: 16,
  /** Two 16-bit fields: how many C calls deep it is, and how deep it was when it was resumed. */
  depths: 52,
} as const
const GlobalState = { collectorPhase: 21, threshold: 64 } as const
const Table = { hashSizeLog: 7, metatable: 8, nodes: 16, arraySize: 28 } as const
const Node = { keyType: 24 } as const

const NIL = 0
const BETWEEN_CYCLES = 0
/** Lua collects each time its heap doubles, which with a few small scripts is every few dozen runs. */
const LEAST_THRESHOLD = 512 * 1024

function field({ machine }: Stack, structure: number, offset: number): number {
  return machine.words[(structure + offset) >> 2]!
}

function setField({ machine }: Stack, structure: number, offset: number, value: number): void {
  machine.words[(structure + offset) >> 2] = value
}

export function depthOf(stack: Stack): number {
  return field(stack, stack.thread, Thread.depths) & 0xffff
}

/** For a thread that is about to be resumed. */
export function setDepth(stack: Stack, depth: number): void {
  setField(stack, stack.thread, Thread.depths, depth)
}

export function canYield(stack: Stack): boolean {
  return depthOf(stack) <= field(stack, stack.thread, Thread.depths) >>> 16
}

/** Keeps the collector from starting its next cycle while the heap is small. */
export function postponeCollection(stack: Stack): void {
  const state = field(stack, stack.thread, Thread.globalState)
  if (stack.machine.bytes[state + GlobalState.collectorPhase] !== BETWEEN_CYCLES) return
  if (field(stack, state, GlobalState.threshold) >>> 0 < LEAST_THRESHOLD)
    setField(stack, state, GlobalState.threshold, LEAST_THRESHOLD)
}

/** Without one, the table on top has only positions for keys. */
export function hasHashPart(stack: Stack): boolean {
  const table = stack.pointer(-1)
  if (stack.machine.bytes[table + Table.hashSizeLog] !== 0) return true
  return field(stack, field(stack, table, Table.nodes), Node.keyType) !== NIL
}

/** Whether the table on top has the shape that `pushTable(length)` gives. */
export function isBareList(stack: Stack, length: number): boolean {
  const address = stack.pointer(-1)
  return (
    field(stack, address, Table.arraySize) === length &&
    field(stack, address, Table.metatable) === 0 &&
    !hasHashPart(stack)
  )
}
