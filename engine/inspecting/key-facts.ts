import type { Bytes } from '../base/bytes'
import { runInSlices } from '../comparing/guarded-work'
import type { Keyspace } from '../keyspace/keyspace'
import { Slices, type JobControl, type Work } from '../persistence/work'
import { valueAt } from '../values/value-types'
import { overrunOf, type Overrun } from './overrun'

const KEYS_PER_STEP = 32

/** What SCAN, TYPE, OBJECT ENCODING, MEMORY USAGE and PEXPIRETIME tell of a key. */
export interface KeyFacts {
  db: number
  /** Good only during the call. */
  key: Bytes
  type: string
  encoding: string
  memoryBytes: number
  expiresAt: number | null
  /** Left out by a feed that cannot measure it. */
  overrun?: Overrun | null
}

/** Tells of each key once, in slices. It can be run again. */
export type KeyFeed = (visit: (facts: KeyFacts) => void, control: JobControl) => Promise<void>

/** The keys of one database, or with null of all. Reading them leaves no trace. */
export function feedOfKeys(keyspace: Keyspace, db: number | null): KeyFeed {
  const { space, operation } = keyspace
  const databases = keyspace.databases.filter(({ index }) => db === null || index === db)
  return (visit, control) => {
    const size = databases.reduce((sum, database) => sum + database.size, 0)
    let keys = 0

    function* walk(): Work {
      for (const database of databases) {
        let cursor = 0
        do {
          const { cells, deadlines } = database.table
          cursor = cells.scan(cursor, KEYS_PER_STEP, (cell) => {
            keys++
            const deadline = deadlines.timeOf(cell)
            if (deadline < operation.now && !keyspace.keepsExpired) return
            const value = valueAt(space, cell)
            visit({
              db: database.index,
              key: space.cells.name(cell),
              type: value.typeName,
              encoding: value.encoding,
              memoryBytes: value.memoryBytes,
              expiresAt: deadline === Infinity ? null : deadline,
              overrun: overrunOf(value),
            })
          })
          yield
        } while (cursor !== 0)
      }
    }

    const slices = new Slices(control, () => ({ fraction: Math.min(keys / Math.max(size, 1), 1), keys }))
    return runInSlices([keyspace], slices, walk())
  }
}
