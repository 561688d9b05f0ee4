import type { Bytes } from '../base/bytes'
import { randomBelow, type Random } from '../base/random'
import { NO_BLOCK, type Block } from '../memory/heap'
import { prefetchBlocks } from '../memory/prefetch-blocks'
import { hashBytes } from './hash-function'
import type { Records } from './records'
import { NO_SLOT, Slots } from './slots'

const MIN_SLOTS = 8
/** Homes moved by each write during a resize: enough to finish long before either array can fill. */
const HOMES_PER_STEP = 64

/** A smaller table stays in the cache by itself. */
const PREFETCH_FROM = 4096
const LONGEST_PREFETCHED = 256

/** What a prefetch is working on: hashes, and then records. */
const pending = new Int32Array(64)
const sink = new Int32Array(1)
let tablesMade = 0

/**
 * Finds records by name. It does not own them: the caller creates and frees them.
 *
 * A resize moves a few homes with each write. Homes below `movedHomes` live in the new array and the rest
 * in the old one, so a look-up still probes only one.
 */
export class HashTable {
  size = 0
  /** Undefined until the first record, so that an empty table costs no memory. */
  private slots: Slots | undefined = undefined
  private next: Slots | undefined = undefined
  private movedHomes = 0
  /** Tables must disagree on order, or filling one from another would pile records onto a few homes. */
  private readonly salt = Math.imul(++tablesMade, 0x9e3779b9)

  constructor(readonly records: Records) {}

  get slotCount(): number {
    return (this.next ?? this.slots)?.count ?? 0
  }

  /** Of the table alone, without its records. */
  get byteSize(): number {
    return (this.slots?.byteSize ?? 0) + (this.next?.byteSize ?? 0)
  }

  /** For looking only. There are two arrays during a resize, the old one first. */
  get layout(): { arrays: Slots[]; movedHomes: number } {
    return {
      arrays: [this.slots, this.next].filter((slots) => slots !== undefined),
      movedHomes: this.movedHomes,
    }
  }

  find(name: Bytes): Block {
    if (this.size === 0) return NO_BLOCK
    const hash = this.hashOf(name)
    const slots = this.slotsFor(hash)
    const slot = slots.find(hash, name, this.records)
    return slot === NO_SLOT ? NO_BLOCK : slots.recordAt(slot)
  }

  /**
   * Brings the slots and records for these names into the processor's cache. The loads of each loop do not
   * depend on one another, so they wait for memory side by side.
   */
  prefetch(names: readonly Bytes[]): void {
    if (this.size < PREFETCH_FROM) return
    const count = Math.min(names.length, pending.length)
    let loaded = 0
    for (let i = 0; i < count; i++)
      pending[i] = names[i]!.length > LONGEST_PREFETCHED ? 0 : this.hashOf(names[i]!)
    for (let i = 0; i < count; i++) {
      const slots = this.slotsFor(pending[i]!)
      loaded ^= slots.hashAt(pending[i]! & slots.mask)
    }
    for (let i = 0; i < count; i++) pending[i] = this.slotsFor(pending[i]!).firstWithHash(pending[i]!)
    prefetchBlocks(this.records.heap, pending, count)
    // Or the compiler would drop the loads.
    sink[0] = loaded
  }

  /** The record's name must not be in the table yet. Passing a `name` that was just looked up saves hashing it again. */
  add(record: Block, name = this.records.name(record)): void {
    const hash = this.hashOf(name)
    this.slots ??= new Slots(this.records.heap, MIN_SLOTS)
    if (!this.next && this.size * 4 >= this.slots.count * 3) this.startResize(this.slots.count * 2)
    this.continueResize()
    this.slotsFor(hash).insert(hash, record)
    this.size++
  }

  /** Puts `record` in the place of the one with its name, which must not have been freed yet. */
  replace(record: Block, name: Bytes): void {
    const hash = this.hashOf(name)
    const slots = this.slotsFor(hash)
    slots.put(slots.find(hash, name, this.records), hash, record)
  }

  /** Returns the record taken out, or NO_BLOCK. */
  remove(name: Bytes): Block {
    if (this.size === 0) return NO_BLOCK
    const hash = this.hashOf(name)
    const slots = this.slotsFor(hash)
    const slot = slots.find(hash, name, this.records)
    if (slot === NO_SLOT) return NO_BLOCK
    const record = slots.recordAt(slot)
    slots.vacate(slot)
    if (--this.size === 0) this.release()
    else if (!this.next && slots.count > MIN_SLOTS && this.size * 8 < slots.count)
      this.startResize(slots.count / 2)
    this.continueResize()
    return record
  }

  /** `visit` must not add or remove records. */
  forEach(visit: (record: Block) => void): void {
    for (const slots of [this.slots, this.next]) {
      for (let slot = 0; slots && slot < slots.count; slot++) {
        if (this.isLive(slots, slot)) visit(slots.recordAt(slot))
      }
    }
  }

  /**
   * Visits about `count` records and returns the cursor to go on from; 0 starts and ends a scan.
   *
   * Records come in the order of their bit-reversed hashes, and the cursor is a point in that order, which
   * no resize changes. So a record that stays throughout is visited exactly once. `visit` must not add or
   * remove records.
   */
  scan(cursor: number, count: number, visit: (record: Block) => void): number {
    if (!this.slots) return 0
    const mask = this.slots.mask | (this.next?.mask ?? 0)
    const stride = 2 ** 32 / (mask + 1)
    let visited = 0
    do {
      const bucket = reverseBits(cursor) & mask
      const slots = this.slotsFor(bucket)
      for (
        let slot = bucket & slots.mask;
        slots.recordAt(slot) !== NO_BLOCK;
        slot = (slot + 1) & slots.mask
      ) {
        const hash = slots.hashAt(slot)
        if ((hash & mask) !== bucket || reverseBits(hash) < cursor) continue
        visit(slots.recordAt(slot))
        visited++
      }
      cursor += stride - (cursor % stride)
    } while (cursor < 2 ** 32 && visited < count)
    return cursor % 2 ** 32
  }

  /** Which of so many groups, a power of two, the name falls in. No resize changes that. */
  groupOf(name: Bytes, groups: number): number {
    return this.hashOf(name) & (groups - 1)
  }

  /** Adds a group's records to `found`. Groups that follow one another lie side by side in memory. */
  collectGroup(group: number, groups: number, found: Block[]): void {
    if (!this.slots) return
    const mask = this.slots.mask | (this.next?.mask ?? 0)
    const telling = mask | (groups - 1)
    for (let ending = group; ending <= telling; ending += groups) {
      const slots = this.slotsFor(ending)
      for (let slot = ending & slots.mask; slots.recordAt(slot) !== NO_BLOCK; slot = (slot + 1) & slots.mask)
        if ((slots.hashAt(slot) & telling) === ending) found.push(slots.recordAt(slot))
    }
  }

  /** Sizes an empty table for so many records. If they may not all have come, `trim` it before any other use. */
  reserve(count: number): void {
    this.slots ??= new Slots(this.records.heap, slotsToHold(count))
  }

  trim(): void {
    if (this.size === 0) return this.release()
    if (this.next || this.size * 4 >= this.slotCount) return
    this.startResize(slotsToHold(this.size))
    this.continueResize(Infinity)
  }

  /** Every record is equally likely. NO_BLOCK if there is none. */
  random(random: Random): Block {
    while (this.slots) {
      const pick = randomBelow(random, this.slots.count + (this.next?.count ?? 0))
      const [slots, slot] =
        pick < this.slots.count ? [this.slots, pick] : [this.next!, pick - this.slots.count]
      if (this.isLive(slots, slot)) return slots.recordAt(slot)
    }
    return NO_BLOCK
  }

  /** Moves a pending resize along. Idle time can call it, to give the old array back sooner. */
  continueResize(homes = HOMES_PER_STEP): void {
    const { slots, next } = this
    if (!slots || !next) return
    const end = Math.min(this.movedHomes + homes, slots.count)
    slots.copyHomes(this.movedHomes, end, next)
    this.movedHomes = end
    if (end < slots.count) return
    slots.release()
    this.slots = next
    this.next = undefined
    this.movedHomes = 0
  }

  /** Empties the table. Its records are not freed. */
  release(): void {
    this.slots?.release()
    this.next?.release()
    this.slots = this.next = undefined
    this.size = this.movedHomes = 0
  }

  /** The old array keeps stale copies of what has moved. */
  isLive(slots: Slots, slot: number): boolean {
    return slots.recordAt(slot) !== NO_BLOCK && this.slotsFor(slots.hashAt(slot)) === slots
  }

  private hashOf(name: Bytes): number {
    const mixed = Math.imul(hashBytes(name) ^ this.salt, 0x85ebca6b)
    return mixed ^ (mixed >>> 15)
  }

  private startResize(slotCount: number): void {
    this.next = new Slots(this.records.heap, slotCount)
  }

  private slotsFor(hash: number): Slots {
    const slots = this.slots!
    return (hash & slots.mask) < this.movedHomes ? this.next! : slots
  }
}

function slotsToHold(count: number): number {
  return Math.max(2 ** Math.ceil(Math.log2((count * 4) / 3)), MIN_SLOTS)
}

export function reverseBits(word: number): number {
  word = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1)
  word = ((word >>> 2) & 0x33333333) | ((word & 0x33333333) << 2)
  word = ((word >>> 4) & 0x0f0f0f0f) | ((word & 0x0f0f0f0f) << 4)
  word = ((word >>> 8) & 0x00ff00ff) | ((word & 0x00ff00ff) << 8)
  return ((word >>> 16) | (word << 16)) >>> 0
}
