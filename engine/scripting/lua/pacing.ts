import type { Stack } from './stack'

/** Lua collects each time its heap doubles, which with a few small scripts is every few dozen runs. */
const LEAST_THRESHOLD = 512 * 1024

// The C API sets only a ratio, which scripts can read and change. These are fields of Lua's own structures.
const GLOBAL_STATE = 16
const COLLECTOR_PHASE = 21
const THRESHOLD = 64
const BETWEEN_CYCLES = 0

/** Keeps the collector from starting its next cycle while the heap is small. */
export function postponeCollection({ machine: { bytes, words }, thread }: Stack): void {
  const state = words[(thread + GLOBAL_STATE) >> 2]!
  const threshold = (state + THRESHOLD) >> 2
  if (bytes[state + COLLECTOR_PHASE] === BETWEEN_CYCLES && words[threshold]! >>> 0 < LEAST_THRESHOLD)
    words[threshold] = LEAST_THRESHOLD
}
