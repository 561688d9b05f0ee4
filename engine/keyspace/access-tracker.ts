import type { Block } from '../memory/heap'
import { ACCESS_SHIFT, META_WORD } from '../values/cell'
import type { ValueSpace } from '../values/value-space'
import type { Operation } from './operation'

const ACCESS_MASK = 2 ** (32 - ACCESS_SHIFT) - 1
const OTHER_BITS = 2 ** ACCESS_SHIFT - 1
const MINUTES_MASK = 0xffff
const HIGHEST_FREQUENCY = 0xff
/** A new key starts above zero, or it would be the first to go. */
const FIRST_FREQUENCY = 5

/**
 * Keeps in 24 bits of each cell what the eviction policy goes by: the second of its last use or last write
 * (wrapping after 194 days), or the minute of its last use over a logarithmic count of uses.
 */
export class AccessTracker {
  tracks: 'last-use' | 'last-write' | 'frequency' = 'last-use'
  /** The higher, the more uses each step of the count takes. */
  logFactor = 10
  /** The count drops by one for each so many idle minutes; 0 is never. */
  decayMinutes = 1

  constructor(
    private readonly space: ValueSpace,
    private readonly operation: Operation,
  ) {}

  created(cell: Block): void {
    if (this.tracks === 'frequency') this.setFrequency(cell, FIRST_FREQUENCY)
    else this.setIdleSeconds(cell, 0)
  }

  read(cell: Block): void {
    if (this.tracks !== 'last-write') this.used(cell)
  }

  written(cell: Block): void {
    this.used(cell)
  }

  /** A key keeps its record of use when its value moves to another cell. */
  inherit(from: Block, to: Block): void {
    this.store(to, this.load(from))
  }

  idleSeconds(cell: Block): number {
    return (this.seconds - this.load(cell)) & ACCESS_MASK
  }

  /** Does nothing under a policy that goes by frequency. */
  setIdleSeconds(cell: Block, idle: number): void {
    if (this.tracks !== 'frequency') this.store(cell, this.seconds - idle)
  }

  frequency(cell: Block): number {
    const access = this.load(cell)
    const idleMinutes = (this.minutes - (access >>> 8)) & MINUTES_MASK
    const decay = this.decayMinutes === 0 ? 0 : Math.floor(idleMinutes / this.decayMinutes)
    return Math.max((access & HIGHEST_FREQUENCY) - decay, 0)
  }

  /** Does nothing unless the policy goes by frequency. */
  setFrequency(cell: Block, frequency: number): void {
    if (this.tracks === 'frequency') this.store(cell, (this.minutes << 8) | frequency)
  }

  private used(cell: Block): void {
    if (this.operation.presence !== 'normal') return
    if (this.tracks !== 'frequency') return this.store(cell, this.seconds)
    const frequency = this.frequency(cell)
    const odds = Math.max(frequency - FIRST_FREQUENCY, 0) * this.logFactor + 1
    this.setFrequency(
      cell,
      frequency < HIGHEST_FREQUENCY && this.space.random() * odds < 1 ? frequency + 1 : frequency,
    )
  }

  /** The 24 bits themselves, which are laid out as Redis's `lru` field is. */
  load(cell: Block): number {
    return this.space.heap.word(cell, META_WORD) >>> ACCESS_SHIFT
  }

  private store(cell: Block, access: number): void {
    const { heap } = this.space
    heap.setWord(cell, META_WORD, (heap.word(cell, META_WORD) & OTHER_BITS) | (access << ACCESS_SHIFT))
  }

  private get seconds(): number {
    return Math.floor(this.operation.steadyNow / 1000)
  }

  private get minutes(): number {
    return Math.floor(this.operation.steadyNow / 60_000)
  }
}
