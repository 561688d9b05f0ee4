import { z } from 'zod'

export const keyTypes = ['string', 'list', 'set', 'zset', 'hash', 'stream'] as const
export type KeyType = (typeof keyTypes)[number]

/** What a snapshot can bring and no command here can edit. `module` is any module's type but RedisJSON's. */
export type OpaqueType = 'json' | 'array' | 'vectorset' | 'module'
export type ShownType = KeyType | OpaqueType

export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array, 'expected bytes')

/** One database of one source. The embedded store's source is `local`. */
export const databaseRef = z.object({ source: z.string(), db: z.int().nonnegative() })
export type DatabaseRef = z.infer<typeof databaseRef>

export const keyRef = databaseRef.extend({ key: bytes })
export type KeyRef = z.infer<typeof keyRef>

/** The rows that are on screen. */
export const rowRange = z.object({ start: z.int().nonnegative(), count: z.int().min(1).max(500) })
export type RowRange = z.infer<typeof rowRange>

export interface Page<Row> {
  total: number
  start: number
  rows: Row[]
}

/** What two states of a collection can differ in. */
export type ElementPart =
  | 'value'
  | 'field'
  | 'field expiry'
  | 'member'
  | 'element'
  | 'entry'
  | 'last ID'
  | 'group'
  | 'consumer'
  | 'pending'

/** The first bytes of a value that may be too long to cross whole. */
export interface Excerpt {
  head: Uint8Array
  /** Of the whole value. */
  length: number
}
