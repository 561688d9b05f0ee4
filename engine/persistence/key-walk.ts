import type { Bytes } from '../base/bytes'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import type { Value } from '../values/value'
import { destroyValue, valueAt } from '../values/value-types'
import { GROUPS_PER_STEP, Sweep } from './sweep'
import { Slices, type JobControl } from './work'

/**
 * Visits every key, expired or not, in slices and without leaving a trace. A key that is there throughout is
 * visited once. `visit` may change or remove the key that it is given, and no other.
 */
export async function walkKeys(
  keyspace: Keyspace,
  control: JobControl,
  visit: (database: Database, key: Bytes, value: Value) => void,
): Promise<void> {
  const { space, size } = keyspace
  let keys = 0
  const slices = new Slices(control, () => ({ fraction: Math.min(keys / Math.max(size, 1), 1), keys }))
  for (const database of keyspace.databases) {
    const { table } = database
    for (const sweep = new Sweep(table.cells); !sweep.isOver;) {
      if (slices.isOver) await slices.next()
      // A swap has taken its keys away.
      if (database.table !== table) break
      const cells = sweep.advance(GROUPS_PER_STEP)
      for (const cell of cells) visit(database, space.cells.name(cell), valueAt(space, cell))
      keys += cells.length
    }
  }
}

/** What the tables take that find its keys. */
export function indexBytesOf(keyspace: Keyspace): number {
  return keyspace.databases.reduce((sum, { table }) => sum + table.indexBytes, 0)
}

/** What a keyspace that holds still takes of the heap. */
export async function weighKeys(keyspace: Keyspace, control: JobControl): Promise<number> {
  let bytes = indexBytesOf(keyspace)
  await walkKeys(keyspace, control, (_, __, value) => (bytes += value.memoryBytes))
  return bytes
}

/** Takes a key out of a keyspace that nobody watches, and frees it. */
export function removeKey({ table }: Database, key: Bytes, value: Value): void {
  table.unlink(key, value.cell)
  destroyValue(value)
}
