import type { Bytes } from '../base/bytes'

export type Change = 'changed' | 'added' | 'removed'

/** What one side holds. Bytes are good until the value next changes, and text holds one byte per character. */
export type Content = Bytes | string

/** One difference inside a key. A side that lacks the part is undefined. */
export interface ElementChange {
  part:
    | 'type'
    | 'expiry'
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
  name: Content
  before: Content | undefined
  after: Content | undefined
}

/** Yields undefined wherever it can be paused without having found anything. Neither value may change meanwhile. */
export type ElementChanges = Generator<ElementChange | undefined, void, void>

export function changeOf({ before, after }: { before: unknown; after: unknown }): Change {
  return before === undefined ? 'added' : after === undefined ? 'removed' : 'changed'
}
