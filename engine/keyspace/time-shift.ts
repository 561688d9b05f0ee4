import type { Bytes } from '../base/bytes'
import { addInt64, INT64_MAX, type Int64 } from '../base/int64'
import { NEVER_ACTIVE } from '../structures/stream/group'
import { HashValue, LATEST_FIELD_EXPIRY, NEVER } from '../values/hash'
import { StreamValue } from '../values/stream'
import type { Value } from '../values/value'
import { tagAt } from '../values/value-types'
import type { Keyspace } from './keyspace'

// A time never moves to 0 or below, which in a file and in RESTORE stands for none.

export function shiftDeadline(time: Int64, by: number): Int64 {
  if (by === 0) return time
  const shifted = addInt64(time, by) ?? INT64_MAX
  return shifted < 1 ? 1 : shifted
}

export function shiftFieldExpiry(time: number, by: number): number {
  return by === 0 || time === NEVER ? time : Math.min(Math.max(time + by, 1), LATEST_FIELD_EXPIRY)
}

/** For when a consumer was seen or active, or an entry delivered. A released entry's time is 0. */
export function shiftGroupTime(time: number, by: number): number {
  return by === 0 || time === NEVER_ACTIVE || time === 0 ? time : Math.max(time + by, 1)
}

/** Moves every expiry, and the times that consumer groups keep. Stream IDs stay. It tells nobody. */
export function shiftTimes({ databases, space }: Keyspace, by: number): void {
  if (by === 0) return
  for (const { table } of databases) {
    table.deadlines.retime((time) => shiftDeadline(time, by))
    table.memberDeadlines.retime((time) => shiftFieldExpiry(Number(time), by))
    table.cells.forEach((cell) => {
      const tag = tagAt(space, cell)
      if (tag === HashValue.tag) shiftFields(new HashValue(space, cell), by)
      else if (tag === StreamValue.tag) shiftGroups(new StreamValue(space, cell), by)
    })
  }
}

/** For a value that is in no keyspace. */
export function shiftTimesIn(value: Value, by: number): void {
  if (value instanceof HashValue) shiftFields(value, by)
  else if (value instanceof StreamValue) shiftGroups(value, by)
}

function shiftFields(hash: HashValue, by: number): void {
  if (hash.earliestMemberExpiry === NEVER) return
  const timed: [field: Bytes, expiry: number][] = []
  hash.forEach((field, _, expiry) => expiry !== NEVER && timed.push([field.copy(), expiry]))
  // A listpack puts a field before others of the same time, so going backward keeps their order.
  for (const [field, expiry] of timed.reverse()) hash.setExpiry(field, shiftFieldExpiry(expiry, by))
}

function shiftGroups({ stream }: StreamValue, by: number): void {
  for (const group of stream.groups) {
    for (const consumer of group.consumers) {
      consumer.seenAt = shiftGroupTime(consumer.seenAt, by)
      consumer.activeAt = shiftGroupTime(consumer.activeAt, by)
    }
    for (const entry of [...group.pendingByTurn()])
      group.setPending({ ...entry, deliveredAt: shiftGroupTime(entry.deliveredAt, by) })
  }
}
