import type { Bytes } from '../base/bytes'
import type { Random } from '../base/random'

/** A field's expiry is in Unix milliseconds, or this. */
export const NEVER = Infinity
/** Redis keeps a field's expiry in 46 bits. */
export const LATEST_FIELD_EXPIRY = 2 ** 46 - 1

/** It must not change the fields. */
export type FieldVisitor = (field: Bytes, value: Bytes, expiry: number) => void

/** Named values that may each expire: what the compact and the large layout of a hash have in common. */
export interface Fields {
  readonly size: number
  readonly byteSize: number
  readonly earliestExpiry: number
  get(field: Bytes): Bytes | undefined
  /** Undefined if there is no such field. */
  expiryOf(field: Bytes): number | undefined
  /** Whether the field is new. Neither range may be of these same fields. `visit` sees what is overwritten. */
  set(field: Bytes, value: Bytes, keepExpiry: boolean, visit?: FieldVisitor): boolean
  /** The field must exist. */
  setExpiry(field: Bytes, expiry: number): void
  delete(field: Bytes): boolean
  /** Removes up to `limit` fields whose expiry is before `now`, each after a visit, and returns their names. */
  expire(now: number, limit: number, visit: FieldVisitor): Bytes[]
  forEach(visit: FieldVisitor): void
  /** As `HashTable.scan`. */
  scan(cursor: number, count: number, visit: FieldVisitor): number
  /** There must be one. */
  random(random: Random): FieldEntry
  release(): void
}

export type FieldEntry = readonly [field: Bytes, value: Bytes]
export type TimedField = readonly [field: Bytes, value: Bytes, expiry: number]
