import { walkTable, type KeyAtHand, type Keyspace } from '../../../engine'
import type { KeyScan } from '../keys/scan-keys'

/** A scan straight through a keyspace, of the keys that `keeps`. It is many times faster than asking about each. */
export function siftedScan(keyspace: Keyspace, db: number, keeps: (key: KeyAtHand) => boolean): KeyScan {
  const kept: Buffer[] = []
  let due = 0
  const walk = walkTable(keyspace, db, (key) => {
    due--
    if (keeps(key)) kept.push(Buffer.from(key.name.view()))
  })
  const scan = {
    isDone: false,
    next: (count: number) =>
      keyspace.hold.whenFree(() => {
        for (due += count; due > 0 && !scan.isDone;) scan.isDone = walk.next().done === true
        return kept.splice(0)
      }),
  }
  return scan
}
