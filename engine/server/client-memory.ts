import { processMemory } from '../base/process-memory'
import type { Session } from './session'
import type { Store } from './store'

/** Adding up takes a millisecond with 10,000 clients, so it waits until this part of the limit has come in. */
const COUNTS_PER_LIMIT = 16
/** The part of the memory that clients keep once there is none to spare. */
const LEAN_SHARE = 1 / 16

/** Keeps all clients' buffers together within `maxmemory-clients`, by closing those that hold the most. */
export class ClientMemory {
  private uncountedBytes = 0

  constructor(private readonly store: Store) {}

  /** A client holds so many more bytes, for now. Any client may be closed by this, the caller too. */
  grew(bytes: number): void {
    if ((this.uncountedBytes += bytes) * COUNTS_PER_LIMIT > this.limit) this.enforce()
  }

  private get limit(): number {
    const { settings, memoryLimit } = this.store
    const chosen = settings.values['maxmemory-clients'] || Infinity
    return Math.min(chosen, processMemory.bytes * (memoryLimit.isExhausted ? LEAN_SHARE : 1))
  }

  private enforce(): void {
    const { clients, memoryLimit, statistics } = this.store
    this.uncountedBytes = 0
    memoryLimit.review()
    const holders: { session: Session; bytes: number }[] = []
    for (const session of clients.values()) {
      const bytes = session.heldBytes
      if (bytes > 0 && !session.noEvict) holders.push({ session, bytes })
    }
    let excess = holders.reduce((sum, { bytes }) => sum + bytes, -this.limit)
    if (excess <= 0) return
    for (const { session, bytes } of holders.sort((a, b) => b.bytes - a.bytes)) {
      statistics.evictedClients++
      session.kill()
      if ((excess -= bytes) <= 0) return
    }
  }
}
