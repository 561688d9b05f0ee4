import { totalmem } from 'node:os'
import { getHeapStatistics, setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { outOfMemory } from './out-of-memory'

const MB = 2 ** 20
/** What Node itself and the host's thread take, which the measure here does not see. */
const UNSEEN_BYTES = 96 * MB
const SMALL_BUFFER_BYTES = 4 * MB
/** Two copies of so much data are still within the reach of a block's handle. */
const LARGEST_DEFAULT = 12 * 1024 * MB

/**
 * How much of the memory each purpose may fill. A file stops first, so that opening one never costs apps their
 * writes; a command that is under way stops last, so that few are cut short.
 */
const SHARES = { file: 0.75, write: 0.8, command: 0.88 }
/** V8 gives up on its heap of objects before that is full. */
const USABLE_OBJECT_SHARE = 0.8
const MOST_RESIDENT_SHARE = 0.94
export type Purpose = keyof typeof SHARES

/** In a container, that is its limit. */
const machineBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity)
const usableBytes = Math.max(machineBytes - UNSEEN_BYTES, machineBytes / 2)

/** The rest is for a second copy, as a restore needs, and for what `maxmemory` does not count. */
export const DEFAULT_MAXMEMORY = Math.min(Math.floor(usableBytes / 3 / MB) * MB, LARGEST_DEFAULT)
export const DEFAULT_MAXMEMORY_CLIENTS = Math.floor(usableBytes / 4 / MB) * MB

let gc: ((options?: { type: 'minor' }) => void) | undefined

/** An idle thread never collects by itself, however large the buffers are that it has let go of. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc')
  gc ??= runInNewContext('gc') as () => void
  gc()
  // Buffers are freed in the background, and the next collection waits for that.
  gc({ type: 'minor' })
}

/**
 * Keeps this thread within the machine's memory. It goes by V8's own count, which has everything: pages, buffers,
 * Lua and objects. The resident size alone would not do, since it need not fall when memory is freed.
 */
class ProcessMemory {
  /** What the shares are of. */
  bytes = usableBytes
  private exemptions = 0
  private restsUntil = 0

  get usedBytes(): number {
    const { used_heap_size: objects, external_memory: buffers } = getHeapStatistics()
    return objects + buffers
  }

  mostBytesFor(purpose: Purpose): number {
    return this.bytes * SHARES[purpose]
  }

  /** Whoever sets more than the machine seems to have, or no limit, is taken at their word. */
  allowFor(maxmemory: number): void {
    this.bytes = maxmemory === 0 ? Infinity : Math.max(usableBytes, maxmemory * 1.5)
  }

  hasRoom(purpose: Purpose, bytes = 0): boolean {
    if (this.exemptions > 0 || this.fits(purpose, bytes)) return true
    const start = performance.now()
    // Writes ask again and again, so collecting for them gets a tenth of the time at most.
    if (purpose === 'write' && start < this.restsUntil) return false
    collectGarbage()
    this.restsUntil = start + (performance.now() - start) * 10
    return this.fits(purpose, bytes)
  }

  /** Throws `outOfMemory` unless so many more bytes fit. */
  expectRoom(purpose: Purpose, bytes = 0): void {
    if (!this.hasRoom(purpose, bytes)) throw outOfMemory
  }

  /** For a command's own buffers. A small one is always granted, so that a full store can still answer. */
  hasRoomForBuffer(bytes: number): boolean {
    return bytes <= SMALL_BUFFER_BYTES || this.hasRoom('command', bytes)
  }

  expectRoomForBuffer(bytes: number): void {
    if (!this.hasRoomForBuffer(bytes)) throw outOfMemory
  }

  /** For what must be read whole, whatever it takes. */
  async exempt<Result>(work: () => Promise<Result>): Promise<Result> {
    this.exemptions++
    try {
      return await work()
    } finally {
      this.exemptions--
    }
  }

  private fits(purpose: Purpose, bytes: number): boolean {
    const { used_heap_size: objects, heap_size_limit: mostObjects } = getHeapStatistics()
    const hasRoomForObjects = objects <= mostObjects * USABLE_OBJECT_SHARE * SHARES[purpose]
    return (
      hasRoomForObjects && this.usedBytes + bytes <= this.mostBytesFor(purpose) && this.canBeSupplied(bytes)
    )
  }

  /** Small pieces that were freed stay with the process. They serve new small ones, but a large one comes on top. */
  private canBeSupplied(bytes: number): boolean {
    if (bytes <= SMALL_BUFFER_BYTES || this.bytes > usableBytes) return true
    return process.memoryUsage.rss() + bytes <= machineBytes * MOST_RESIDENT_SHARE
  }
}

export const processMemory = new ProcessMemory()
