import {
  LARGE_ACTION_BYTES,
  reachOfCommand,
  weightOf,
  type Engine,
  type History,
  type Keyspace,
  type Reach,
} from '../../../engine'
import type { Input } from '../../api'
import { plannedWork } from '../keys/bulk/bulk-handlers'
import type { WindowSession } from '../window-session'

/** Null if the call will change no data, and `final` if what it destroys is not kept. */
export type Foresight = Reach | 'final' | null

export interface Surroundings {
  keyspace: Keyspace
  checkpoints: Engine['checkpoints']
  history: History
}

interface Key {
  db: number
  key: Uint8Array
}

/** It keeps about as much as the user has typed or picked, however large the key is. */
export const inPlace = (): Reach => ({})

export const large = (): Reach => ({ isLarge: true })

export function wholeKey(key: Key, { keyspace }: Surroundings): Reach {
  return ofKeys(keyspace, [key])
}

export function ofKeys(keyspace: Keyspace, keys: Key[]): Reach {
  const weight = keys.reduce((sum, { db, key }) => sum + weightOf(keyspace, db, key), 0)
  return { isLarge: weight > LARGE_ACTION_BYTES }
}

export async function ofBulkWork(keyspace: Keyspace, window: WindowSession): Promise<Reach> {
  const work = plannedWork(window)
  let weight = 0
  for await (const batch of work?.keys.batches({}) ?? []) {
    for (const key of batch) weight += weightOf(keyspace, work!.query.db, key)
    if (weight > LARGE_ACTION_BYTES) return large()
  }
  return inPlace()
}

export function ofHistoryChange({ id }: { id: number }, surroundings: Surroundings): Reach {
  const change = surroundings.history.at(id)
  return change?.scope === 'key'
    ? wholeKey({ ...change, key: change.key.head.view() }, surroundings)
    : large()
}

export function ofConsoleCommand(
  { db, words, isQueued, confirmed }: Input<'console.run'>,
  surroundings: Surroundings,
): Foresight {
  const name = Buffer.from(words[0]!.subarray(0, 16)).toString().toUpperCase()
  const onlyAsks = !confirmed && (name === 'FLUSHDB' || name === 'FLUSHALL')
  return onlyAsks || (isQueued && name !== 'EXEC') ? null : reachOfCommand(surroundings, db, words)
}
