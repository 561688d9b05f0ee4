import { evictOne } from '../keyspace/eviction'
import type { Store } from './store'

/** About a millisecond's work. */
const EVICTIONS_PER_SLICE = 256

/** Keeps the store within `maxmemory`. */
export class MemoryLimit {
  /** No room could be made for the last command that a client sent. */
  isFull = false

  constructor(private readonly store: Store) {}

  /**
   * Evicts until so many more bytes fit. False when nothing more can go. A large excess is
   * worked off a slice at a time, and writes are let through meanwhile, as in Redis.
   */
  makeRoom(incomingBytes = 0): boolean {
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

  /** One slice of eviction in idle time. Returns whether there is more to do. */
  evictExcess(): boolean {
    const { keyspace, settings } = this.store
    return this.makeRoom() && keyspace.usedBytes > (settings.values.maxmemory || Infinity)
  }
}
