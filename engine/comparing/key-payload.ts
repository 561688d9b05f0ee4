import { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import type { Database } from '../keyspace/database'
import { shiftDeadline } from '../keyspace/time-shift'
import { dumpValue } from '../persistence/dump'
import { HashValue, NEVER } from '../values/hash'
import type { Value } from '../values/value'
import { copyValue, destroyValue } from '../values/value-types'

/** What a store whose time is `now` would make of a key: `expired` if nothing of it would be left. */
export function standingOf(database: Database, key: Bytes, now: number): 'absent' | 'expired' | 'alive' {
  const value = database.peek(key)
  if (!value) return 'absent'
  const expired = expiredFields(value, now).length
  const isSpent = (database.expiryOf(value) ?? Infinity) <= now || (expired > 0 && expired === value.length)
  return isSpent ? 'expired' : 'alive'
}

/**
 * A key that exists, as RESTORE takes it. Every expiry up to `revivedUntil` is dropped, a field's too.
 * The others are moved by `timeShift`.
 */
export function payloadOf(
  database: Database,
  key: Bytes,
  revivedUntil = -Infinity,
  timeShift = 0,
): { payload: Bytes; expiry: Int64 | undefined } {
  const value = database.peek(key)!
  const stated = database.expiryOf(value)
  const expiry = stated !== undefined && stated > revivedUntil ? shiftDeadline(stated, timeShift) : undefined
  const revived = expiredFields(value, revivedUntil)
  if (revived.length === 0) return { payload: dumpValue(value, timeShift), expiry }
  const copy = new HashValue(value.space, copyValue(value, Bytes.empty).cell)
  try {
    for (const field of revived) copy.setExpiry(field, NEVER)
    return { payload: dumpValue(copy, timeShift), expiry }
  } finally {
    destroyValue(copy)
  }
}

function expiredFields(value: Value, now: number): Bytes[] {
  const fields: Bytes[] = []
  if (value instanceof HashValue && value.earliestMemberExpiry <= now) {
    value.forEach((field, _, expiry) => {
      if (expiry <= now) fields.push(field)
    })
  }
  return fields
}
