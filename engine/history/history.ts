import type { Dispose } from '../base/dispose'
import type { Keyspace } from '../keyspace/keyspace'
import type { ChangeCapture } from './capture'
import type { Change } from './change'
import { copyChange, readChange } from './record-reader'
import { Ring } from './ring'

const MEGABYTE = 2 ** 20
const DEFAULT_HISTORY_BUDGET = 64 * MEGABYTE

/** The store's latest changes, within a budget. It starts stopped. A change's ID counts up from 0. */
export class History {
  readonly ring = new Ring(DEFAULT_HISTORY_BUDGET)
  /** When it first started, or was cleared. */
  private startedAt: number | undefined = undefined
  private stoppedAt: { time: number; changeCount: number } | undefined = undefined
  private unsubscribe: Dispose | undefined = undefined

  constructor(
    private readonly capture: ChangeCapture,
    private readonly keyspace: Keyspace,
  ) {}

  /** The most that is kept of one change to one key, in bytes. */
  get limit(): number {
    return Math.min(MEGABYTE, this.ring.budget / 16)
  }

  /** From when on it knows the changes. */
  get since(): number {
    const oldest = this.ring.dropped > 0 ? this.ring.find(this.ring.firstId) : undefined
    return oldest ? readChange(...oldest, 0).time : (this.startedAt ?? this.keyspace.clock.now())
  }

  /** Changes since it was stopped. */
  get missed(): number {
    return this.stoppedAt ? this.keyspace.gate.changeCount - this.stoppedAt.changeCount : 0
  }

  start(): void {
    if (this.unsubscribe) return
    this.keyspace.readClock()
    this.startedAt ??= this.keyspace.clock.now()
    this.subscribe(this.stoppedAt && { since: this.stoppedAt.time, missed: this.missed })
    this.stoppedAt = undefined
  }

  stop(): void {
    if (!this.unsubscribe) return
    this.unsubscribe()
    this.unsubscribe = undefined
    this.stoppedAt = { time: this.keyspace.clock.now(), changeCount: this.keyspace.gate.changeCount }
  }

  clear(): void {
    this.ring.clear()
    this.startedAt = this.keyspace.clock.now()
    if (this.unsubscribe) this.subscribe()
  }

  /** At least a megabyte. */
  setBudget(bytes: number): void {
    if (bytes === this.ring.budget) return
    this.ring.budget = bytes
    this.ring.trim()
    if (this.unsubscribe) this.subscribe()
  }

  /** Undefined once it has been dropped. */
  at(id: number): Change | undefined {
    const found = this.ring.find(id)
    return found && copyChange(...found)
  }

  private subscribe(gap?: { since: number; missed: number }): void {
    const { ring, limit } = this
    this.unsubscribe?.()
    this.unsubscribe = this.capture.subscribe(
      { limit, bulkLimit: 4 * limit, newPage: (bytes) => ring.newPage(bytes), onRecord: () => ring.added() },
      gap,
    )
  }
}
