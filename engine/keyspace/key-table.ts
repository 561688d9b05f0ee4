import type { Bytes } from '../base/bytes'
import { NO_BLOCK, type Block } from '../memory/heap'
import { DeadlineQueue } from '../structures/deadline-queue'
import { HashTable } from '../structures/hash-table'
import { Records } from '../structures/records'
import { DEADLINE_WORD } from '../values/cell'
import type { Value } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { destroyValue, valueAt } from '../values/value-types'

/** The contents of one database. It keeps its three indexes in step, and tells nobody. */
export class KeyTable {
  readonly cells: HashTable
  readonly deadlines: DeadlineQueue
  /** The names of keys with expiring members, by when the first one goes. */
  readonly memberDeadlines: DeadlineQueue
  private readonly memberExpiringKeys: HashTable

  constructor(private readonly space: ValueSpace) {
    this.cells = new HashTable(space.cells)
    this.deadlines = new DeadlineQueue(space.heap, DEADLINE_WORD)
    this.memberExpiringKeys = new HashTable(new Records(space.heap, 2))
    this.memberDeadlines = new DeadlineQueue(space.heap, 1)
  }

  /** What it takes beside the keys and their values. */
  get indexBytes(): number {
    const { cells, deadlines, memberExpiringKeys, memberDeadlines } = this
    return cells.byteSize + deadlines.byteSize + memberExpiringKeys.byteSize + memberDeadlines.byteSize
  }

  /** The key whose members expire first. There must be one. */
  get earliestMemberExpiringKey(): Bytes {
    return this.memberExpiringKeys.records.name(this.memberDeadlines.earliestRecord)
  }

  link(key: Bytes, value: Value): void {
    this.cells.add(value.cell, key)
    this.scheduleMemberExpiry(key, value.earliestMemberExpiry)
  }

  /** Takes the key out without freeing its value. */
  unlink(key: Bytes, cell: Block): void {
    this.cells.remove(key)
    this.deadlines.delete(cell)
    this.scheduleMemberExpiry(key, Infinity)
  }

  /** Puts `value` in the place of `previous`, which is freed. The key's deadline stays. */
  replace(key: Bytes, previous: Block, value: Value): void {
    this.cells.replace(value.cell, key)
    this.deadlines.transfer(previous, value.cell)
    this.scheduleMemberExpiry(key, value.earliestMemberExpiry)
    destroyValue(valueAt(this.space, previous))
  }

  scheduleMemberExpiry(key: Bytes, time: number): void {
    const { memberExpiringKeys: keys, memberDeadlines } = this
    if (time === Infinity) {
      const record = keys.remove(key)
      if (record === NO_BLOCK) return
      memberDeadlines.delete(record)
      this.space.heap.free(record)
      return
    }
    let record = keys.find(key)
    if (record === NO_BLOCK) keys.add((record = keys.records.create(key)))
    memberDeadlines.set(record, time)
  }

  /** Moves every key of `source` here, in the place of any with the same name. Returns how many those were. */
  absorb(source: KeyTable): number {
    const { space } = this
    let overwritten = 0
    source.cells.forEach((cell) => {
      const key = space.cells.name(cell)
      const deadline = source.deadlines.exactTimeOf(cell)
      space.heap.setWord(cell, DEADLINE_WORD, 0)
      const previous = this.cells.find(key)
      if (previous === NO_BLOCK) this.link(key, valueAt(space, cell))
      else {
        this.deadlines.delete(previous)
        this.replace(key, previous, valueAt(space, cell))
        overwritten++
      }
      if (deadline !== undefined) this.deadlines.set(cell, deadline)
    })
    source.releaseIndexes()
    return overwritten
  }

  clear(): void {
    this.cells.forEach((cell) => destroyValue(valueAt(this.space, cell)))
    this.releaseIndexes()
  }

  private releaseIndexes(): void {
    this.memberExpiringKeys.forEach((record) => this.space.heap.free(record))
    for (const index of [this.cells, this.deadlines, this.memberExpiringKeys, this.memberDeadlines])
      index.release()
  }
}
