import { processMemory } from '../base/process-memory'
import { evictOne } from '../keyspace/eviction'
import type { Heap } from '../memory/heap'
import type { Store } from './store'

/** About a millisecond's work. */
const EVICTIONS_PER_SLICE = 256
const ALWAYS_GRANTED_BYTES = 8 * 2 ** 20
const LARGE_INPUT_BYTES = 2 ** 20
/** One in the store, with the slack of its block, and one on its way to the log. */
const COPIES_OF_INPUT = 2.25

/** Keeps the store within `maxmemory`, and stops its growth before the process would outgrow the machine. */
export class MemoryLimit {
  /** No room could be made for the last command that a client sent. */
  isFull = false
  /** The process has no room to spare. Then even a script or a transaction that is under way may add nothing. */
  isExhausted = false
  private readonly heap: Heap
  private maxmemory: number
  /** Up to here the heap needs no closer look. */
  private easyBytes: number
  /** Of the heap, during one command. */
  private growth = { serial: 0, bytes: 0 }

  constructor(private readonly store: Store) {
    this.heap = store.keyspace.space.heap
    this.maxmemory = store.settings.values.maxmemory
    this.easyBytes = this.maxmemory || Infinity
    this.heap.beforeGrowing ??= (bytes) => this.admitGrowth(bytes)
  }

  /** Asked before every command. If it is false, `makeRoom` decides. */
  hasAmpleRoom(incomingBytes: number): boolean {
    return incomingBytes < LARGE_INPUT_BYTES && this.heap.allocatedBytes + incomingBytes <= this.easyBytes
  }

  /** Call when the setting has changed, or memory may have been taken or freed. */
  review(): void {
    const { maxmemory } = this.store.settings.values
    if (maxmemory !== this.maxmemory) processMemory.allowFor((this.maxmemory = maxmemory))
    this.isExhausted = !processMemory.hasRoom('write')
    this.easyBytes = this.isExhausted ? 0 : maxmemory || Infinity
  }

  /**
   * Evicts until so many more bytes fit. False when nothing more can go. A large excess is
   * worked off a slice at a time, and writes are let through meanwhile, as in Redis.
   */
  makeRoom(incomingBytes: number): boolean {
    if (this.isExhausted && incomingBytes > 0) this.review()
    const canBeHandled =
      incomingBytes < LARGE_INPUT_BYTES || processMemory.hasRoom('command', incomingBytes * COPIES_OF_INPUT)
    return canBeHandled && this.evictFor(incomingBytes) && !this.isExhausted
  }

  /** One slice of eviction in idle time. Returns whether there is more to do. */
  evictExcess(): boolean {
    const { keyspace, settings } = this.store
    return this.evictFor(0) && keyspace.usedBytes > (settings.values.maxmemory || Infinity)
  }

  private evictFor(incomingBytes: number): boolean {
    const { keyspace, settings, pause } = this.store
    const { values } = settings
    if (values.maxmemory === 0) return true
    const room = values.maxmemory - incomingBytes
    // No amount of evicting would help.
    if (room < 0) return false
    for (let left = EVICTIONS_PER_SLICE; left > 0 && keyspace.usedBytes > room; left--) {
      if (pause.mode && values['maxmemory-policy'] !== 'noeviction') return true
      if (!evictOne(keyspace, values['maxmemory-policy'], values['maxmemory-samples'])) return false
    }
    return true
  }

  /**
   * One short command can ask for any amount. Its first few pages are always granted, so that a value which is
   * changed in place is not left half done; and so is all that a command needs in order to free memory.
   */
  private admitGrowth(bytes: number): void {
    const { dispatcher, keyspace } = this.store
    const is = dispatcher.running?.command.is
    if (!is || (is.write && !is.denyoom)) return
    const { serial } = keyspace.operation
    if (this.growth.serial !== serial) this.growth = { serial, bytes: 0 }
    this.review()
    if ((this.growth.bytes += bytes) > ALWAYS_GRANTED_BYTES) processMemory.expectRoom('command', bytes)
  }
}
