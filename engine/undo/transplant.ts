import { isDeepStrictEqual } from 'node:util'
import type { Bytes } from '../base/bytes'
import type { KeyTable } from '../keyspace/key-table'
import type { Keyspace } from '../keyspace/keyspace'
import type { ClockSetting } from '../keyspace/store-clock'
import { shiftTimes } from '../keyspace/time-shift'
import { NO_BLOCK, type Block } from '../memory/heap'
import type { Store } from '../server/store'
import { changeDurably, restate } from '../server/time/logged-change'
import type { ValueSpace } from '../values/value-space'
import { destroyValue, valueAt } from '../values/value-types'
import type { ClockMove } from './recorded-action'
import type { WatchedKeys } from './watched-keys'

/** Makes `keys` what they are in `earlier`, which loses them, and takes back the clock's move. All in one step. */
export function transplant(
  store: Store,
  earlier: Keyspace,
  watched: WatchedKeys,
  keys: readonly Block[],
  move: ClockMove | undefined,
): Promise<void> {
  const { keyspace, clock } = store
  const { databases, gate, space } = keyspace
  const shift = move?.shift ?? 0
  const used = new Set(shift === 0 ? [] : databases.filter(({ size }) => size > 0).map(({ index }) => index))
  for (const key of keys) used.add(watched.dbOf(key))
  const change = (): void => {
    if (move) clock.returnTo(settingBefore(move, keyspace.clock.setting), -shift)
    shiftTimes(keyspace, -shift)
    for (const key of keys) {
      const db = watched.dbOf(key)
      moveKey(space, watched.nameOf(key), earlier.databases[db]!.table, databases[db]!.table)
    }
  }
  return changeDurably(store, { action: shift === 0 ? 'undo' : 'clock-reset' }, () =>
    restate(store, () => gate.changeDatabases([...used], change)),
  )
}

/** A clock that has been frozen or moved since stays so, less this move. */
function settingBefore({ before, after, by }: ClockMove, present: ClockSetting): ClockSetting {
  if (isDeepStrictEqual(present, after)) return before
  const { frozenAt, offset } = present
  return frozenAt === null ? { frozenAt, offset: offset - by } : { frozenAt: frozenAt - by, offset }
}

function moveKey(space: ValueSpace, key: Bytes, from: KeyTable, to: KeyTable): void {
  const rival = to.cells.find(key)
  if (rival !== NO_BLOCK) {
    to.unlink(key, rival)
    destroyValue(valueAt(space, rival))
  }
  const cell = from.cells.find(key)
  if (cell === NO_BLOCK) return
  const deadline = from.deadlines.exactTimeOf(cell)
  from.unlink(key, cell)
  to.link(key, valueAt(space, cell))
  if (deadline !== undefined) to.deadlines.set(cell, deadline)
}
