import { Bytes } from '../base/bytes'
import { DATABASE_COUNT } from '../keyspace/keyspace'
import { NameTree } from '../structures/name-tree'
import type { Change } from './element-change'

const CHANGES: Change[] = ['changed', 'added', 'removed']
const ASPECTS = ['type', 'contents', 'expiry'] as const
export type Aspect = (typeof ASPECTS)[number]

export interface DifferingKey {
  db: number
  key: Bytes
  change: Change
  /** In what a changed key differs. */
  aspects: Aspect[]
}

/** Keys in the order of their change, their database and their name. Only names are kept, off the JavaScript heap. */
export class DifferingKeys {
  private readonly names = new NameTree()

  get size(): number {
    return this.names.size
  }

  /** A key that a write has brought up a second time keeps its first place. */
  add({ db, key, change, aspects }: DifferingKey): void {
    if (CHANGES.some((listed) => this.names.find(groupOf(listed, db), key))) return
    const flags = aspects.reduce((sum, aspect) => sum | (1 << ASPECTS.indexOf(aspect)), 0)
    this.names.addToTally(
      this.names.add(groupOf(change, db), key),
      (groupOf(change, db) << ASPECTS.length) | flags,
    )
  }

  /** Where the keys with one change are. Null stands for all. */
  spanOf(change: Change | null): { start: number; count: number } {
    if (!change) return { start: 0, count: this.size }
    const start = this.names.rank(groupOf(change, 0), Bytes.empty)
    return { start, count: this.names.rank(groupOf(change, DATABASE_COUNT), Bytes.empty) - start }
  }

  at(index: number): DifferingKey {
    const entry = this.names.at(index)
    const tally = this.names.tallyOf(entry)
    const group = tally >> ASPECTS.length
    return {
      db: group % DATABASE_COUNT,
      key: this.names.nameOf(entry),
      change: CHANGES[Math.floor(group / DATABASE_COUNT)]!,
      aspects: ASPECTS.filter((_, bit) => tally & (1 << bit)),
    }
  }
}

function groupOf(change: Change, db: number): number {
  return CHANGES.indexOf(change) * DATABASE_COUNT + db
}
