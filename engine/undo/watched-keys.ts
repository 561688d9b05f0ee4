import type { Bytes } from '../base/bytes'
import { DATABASE_COUNT } from '../keyspace/keyspace'
import { Heap, NO_BLOCK, type Block } from '../memory/heap'
import { HashTable } from '../structures/hash-table'
import { Records } from '../structures/records'

const WORDS = { holders: 1, db: 2, touchedAt: 3, changedAt: 4, lapsedAt: 5 }

/** When an action last touched a key, when anyone else last changed it, and when it or a field last expired. */
type Stamp = 'touchedAt' | 'changedAt' | 'lapsedAt'

/** The names of the keys that recorded actions care about, off the JavaScript heap. A look-up allocates nothing. */
export class WatchedKeys {
  private readonly heap = new Heap()
  private readonly records = new Records(this.heap, 1 + Object.keys(WORDS).length)
  private readonly tables = Array.from({ length: DATABASE_COUNT }, () => new HashTable(this.records))
  /** When anyone else last changed a whole database. */
  readonly databaseChangedAt = this.tables.map(() => 0)

  find(db: number, key: Bytes): Block {
    return this.tables[db]!.find(key)
  }

  /** The caller must `hold` a key that was not watched. */
  findOrAdd(db: number, key: Bytes): Block {
    const { heap } = this
    let entry = this.find(db, key)
    if (entry === NO_BLOCK) {
      this.tables[db]!.add((entry = this.records.create(key)), key)
      heap.setWord(entry, WORDS.db, db)
    }
    return entry
  }

  /** The key is watched until each who holds it has released it. */
  hold(entry: Block): Block {
    this.heap.setWord(entry, WORDS.holders, this.heap.word(entry, WORDS.holders) + 1)
    return entry
  }

  release(entries: readonly Block[]): void {
    const { heap } = this
    for (const entry of entries) {
      const holders = heap.word(entry, WORDS.holders) - 1
      heap.setWord(entry, WORDS.holders, holders)
      if (holders === 0) heap.free(this.tables[this.dbOf(entry)]!.remove(this.nameOf(entry)))
    }
  }

  dbOf(entry: Block): number {
    return this.heap.word(entry, WORDS.db)
  }

  nameOf(entry: Block): Bytes {
    return this.records.name(entry)
  }

  /** 0 for a key that is not watched. */
  stampOf(entry: Block, stamp: Stamp): number {
    return entry === NO_BLOCK ? 0 : this.heap.word(entry, WORDS[stamp])
  }

  stamp(entry: Block, stamp: Stamp, serial: number): void {
    if (entry !== NO_BLOCK) this.heap.setWord(entry, WORDS[stamp], serial)
  }
}
