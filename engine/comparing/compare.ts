import type { Bytes } from '../base/bytes'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import { Slices, type JobControl, type Progress, type Work } from '../persistence/work'
import { Deadlines } from './deadlines'
import { DifferingKeys, type Aspect } from './differing-keys'
import { runInSlices, whileUnchanged } from './guarded-work'
import { valueChanges } from './value-changes'

const KEYS_PER_STEP = 32

export interface Comparison {
  keys: DifferingKeys
  /** How many keys are the same on both sides. */
  same: number
  librariesDiffer: boolean
}

interface CompareOptions extends JobControl {
  /** By default, both sides go by one clock. */
  deadlines?: Deadlines
  /** Which keys to compare. */
  selects?: (db: number, key: Bytes) => boolean
}

/** What has happened from `a` to `b`. Writes may go on: each key is compared as it is when its turn comes. */
export async function compareKeyspaces(
  a: Keyspace,
  b: Keyspace,
  { deadlines = new Deadlines(), selects = () => true, ...control }: CompareOptions = {},
): Promise<Comparison> {
  const keys = new DifferingKeys()
  const total = a.size + b.size
  let [visited, same] = [0, 0]

  function* compareDatabases(first: Database, second: Database): Work {
    const db = first.index
    for (const batch of namesOf(first)) {
      for (const key of batch) {
        if (!selects(db, key)) continue
        const outcome = yield* whileUnchanged([a, b], db, key, compareKey(first, second, key, deadlines))
        if (outcome === 'removed') keys.add({ db, key, change: 'removed', aspects: [] })
        else if (outcome?.length) keys.add({ db, key, change: 'changed', aspects: outcome })
        else if (outcome) same++
      }
      visited += batch.length
      yield
    }
    for (const batch of namesOf(second)) {
      for (const key of batch)
        if (!first.has(key) && selects(db, key)) keys.add({ db, key, change: 'added', aspects: [] })
      visited += batch.length
      yield
    }
  }

  function* compareAll(): Work {
    for (const database of a.databases) yield* compareDatabases(database, b.databases[database.index]!)
  }

  const progress = (): Progress => ({
    fraction: Math.min(1, visited / Math.max(1, total)),
    keys: same + keys.size,
  })
  await runInSlices([a, b], new Slices(control, progress), compareAll())
  const [before, after] = [a, b].map(({ libraries }) => JSON.stringify(libraries.sources.toSorted()))
  return { keys, same, librariesDiffer: before !== after }
}

function* namesOf(database: Database): Generator<Bytes[]> {
  let cursor = 0
  do {
    const names: Bytes[] = []
    cursor = database.scan(cursor, KEYS_PER_STEP, (key) => names.push(key.copy()))
    yield names
  } while (cursor !== 0)
}

/** Undefined if the key has gone from `first` since it was listed. */
function* compareKey(
  first: Database,
  second: Database,
  key: Bytes,
  deadlines: Deadlines,
): Work<Aspect[] | 'removed' | undefined> {
  const [before, after] = [first.peek(key), second.peek(key)]
  if (!before || !after) return before && 'removed'
  const expiry: Aspect[] = deadlines.agree(first.expiryOf(before), second.expiryOf(after)) ? [] : ['expiry']
  if (before.typeName !== after.typeName) return ['type', ...expiry]
  for (const change of valueChanges(before, after, deadlines)) {
    if (change) return ['contents', ...expiry]
    yield
  }
  return expiry
}
