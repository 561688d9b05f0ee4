import { hashBytes, type Bytes } from '../../../engine'
import type { HotList } from '../../api/activity'

/** A longer name is known by this much of it, its length and its hash. */
const longestName = 256

/**
 * The Misra–Gries summary: when a new key finds every counter taken, it and all of them lose one. So a count is
 * too low by at most the number of such rounds, which is at most one in `capacity` of the uses.
 * It runs on the apps' path, and so allocates nothing.
 */
export class FrequentKeys {
  private readonly names: Buffer
  private readonly hashes: Int32Array
  private readonly lengths: Uint32Array
  private readonly databases: Uint32Array
  private readonly counts: Float64Array
  /** Open addressing. It holds a counter's number plus one. */
  private readonly index: Uint16Array
  private size = 0
  private total = 0
  private rounds = 0

  /** `capacity` is a power of two. */
  constructor(private readonly capacity: number) {
    this.names = Buffer.alloc(capacity * longestName)
    this.hashes = new Int32Array(capacity)
    this.lengths = new Uint32Array(capacity)
    this.databases = new Uint32Array(capacity)
    this.counts = new Float64Array(capacity)
    this.index = new Uint16Array(capacity * 4)
  }

  add(db: number, key: Bytes): void {
    const { index, hashes, lengths, databases, counts } = this
    const hash = hashBytes(key) | 0
    const head = key.length > longestName ? key.slice(0, longestName) : key
    let slot = hash & (index.length - 1)
    this.total++
    for (; index[slot] !== 0; slot = (slot + 1) & (index.length - 1)) {
      const at = index[slot]! - 1
      const isAlike = hashes[at] === hash && databases[at] === db && lengths[at] === key.length
      if (!isAlike || !head.occursAt(this.names, at * longestName)) continue
      counts[at]!++
      return
    }
    if (this.size === this.capacity) return this.lowerAll()
    const at = this.size++
    index[slot] = at + 1
    hashes[at] = hash
    databases[at] = db
    lengths[at] = key.length
    counts[at] = 1
    head.copyTo(this.names, at * longestName)
  }

  /** Hands over what has been counted, and starts again. */
  take(): HotList {
    const tally: HotList = { keys: [], total: this.total, mostMissed: this.rounds }
    for (let at = 0; at < this.size; at++) {
      const [db, length, start] = [this.databases[at]!, this.lengths[at]!, at * longestName]
      const head = Buffer.from(this.names.subarray(start, start + Math.min(length, longestName)))
      const id = `${db} ${length} ${this.hashes[at]} ${head.toString('latin1')}`
      tally.keys.push({ id, db, name: { head, length }, count: this.counts[at]! })
    }
    this.size = this.total = this.rounds = 0
    this.index.fill(0)
    return tally
  }

  private lowerAll(): void {
    const { index, hashes, lengths, databases, counts } = this
    this.rounds++
    this.size = 0
    index.fill(0)
    for (let from = 0; from < this.capacity; from++) {
      if (counts[from] === 1) continue
      const at = this.size++
      counts[at] = counts[from]! - 1
      hashes[at] = hashes[from]!
      lengths[at] = lengths[from]!
      databases[at] = databases[from]!
      if (at < from) this.names.copyWithin(at * longestName, from * longestName, (from + 1) * longestName)
      let slot = hashes[at] & (index.length - 1)
      while (index[slot] !== 0) slot = (slot + 1) & (index.length - 1)
      index[slot] = at + 1
    }
  }
}
