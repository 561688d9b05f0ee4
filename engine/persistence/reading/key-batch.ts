import type { Bytes } from '../../base/bytes'
import type { Database } from '../../keyspace/database'
import { NO_BLOCK } from '../../memory/heap'
import type { Value } from '../../values/value'
import { destroyValue, valueAt } from '../../values/value-types'
import type { Census } from '../census'
import { removeKey } from '../key-walk'
import { BATCH_SIZE } from './fillers'

/** Puts new keys in a database some at a time, so that they wait for their slots' memory side by side. */
export class KeyBatch {
  private keys: Bytes[] = []
  private values: Value[] = []

  constructor(
    readonly database: Database,
    private readonly census: Census | undefined,
    private readonly onRepeat: (key: Bytes) => void,
  ) {}

  add(key: Bytes, value: Value): void {
    this.keys.push(key)
    if (this.values.push(value) === BATCH_SIZE) this.flush()
  }

  /** If the table cannot grow, the keys that are left are freed. */
  flush(): void {
    const { keys, values } = this
    const { table } = this.database
    this.keys = []
    this.values = []
    table.cells.prefetch(keys)
    let linked = 0
    try {
      for (; linked < keys.length; linked++) this.link(keys[linked]!, values[linked]!)
    } catch (error) {
      for (const value of values.slice(linked)) {
        table.deadlines.delete(value.cell)
        destroyValue(value)
      }
      throw error
    }
  }

  private link(key: Bytes, value: Value): void {
    const { database } = this
    const previous = database.table.cells.find(key)
    if (previous !== NO_BLOCK) {
      this.onRepeat(key)
      const earlier = valueAt(value.space, previous)
      this.census?.count(earlier, -1)
      removeKey(database, key, earlier)
    }
    database.table.link(key, value)
    this.census?.count(value, 1)
  }
}
