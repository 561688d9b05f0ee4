import { databaseRef, keyRef, type Excerpt } from '../common'
import { takes } from '../method'

/** A client that is blocked until a key has something for it. */
interface WaiterRow {
  id: number
  name: string
  address: string
  /** The start of its command, with spaces between the words. */
  command: Excerpt
  /** Both are milliseconds. `left` is null without a timeout. */
  waited: number
  left: number | null
}

/** Both answers are empty where the source cannot tell. */
export const waiterMethods = {
  /** The first few, in the order in which they will be served. */
  'waiters.list': takes(keyRef).returns<{ total: number; rows: WaiterRow[] }>(),
  /** Some of the keys that clients wait on. Most do not exist, so no tree shows them. */
  'waiters.keys': takes(databaseRef).returns<{ key: Uint8Array; clients: number }[]>(),
}
