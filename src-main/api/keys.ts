import { z } from 'zod'
import { bytes, keyRef, type KeyRef, type KeyType } from './common'
import { takes } from './method'

export interface KeyDescription {
  type: KeyType
  /** Elements, or the bytes of a string. */
  length: number
  memoryBytes: number
  /** `remaining` is by the source's clock, which need not agree with the window's. Both are milliseconds. */
  expiry: { at: number; remaining: number } | null
}

export const keyMethods = {
  /** `key.changed` is sent for the key until this window watches another, or null. */
  'key.watch': takes(keyRef.nullable()).returns<null>(),
  /** Null when there is no such key. */
  'key.describe': takes(keyRef).returns<KeyDescription | null>(),
  'key.rename': takes(keyRef.extend({ to: bytes, overwrite: z.boolean() })).returns<null>(),
  'key.delete': takes(keyRef).returns<null>(),
}

export interface KeyEvents {
  /**
   * The key that this window watches was written, renamed, deleted or has expired. Changes close together
   * are told as one, and `event` is the last of them, such as `hset` or `expired`. It is null after a flush,
   * a swap or an import.
   */
  'key.changed': KeyRef & { event: string | null }
}
