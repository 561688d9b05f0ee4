import type { KeyRef } from './common'

export const keyMethods = {}

export interface KeyEvents {
  /** A key that this window watches was written, renamed, deleted or has expired. */
  'key.changed': KeyRef
}
