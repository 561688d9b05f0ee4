import type { KeyType } from '../../src-main/api/common'

/** What each type's length counts: one, and many. */
export const elementNames: Record<KeyType, [string, string]> = {
  string: ['byte', 'bytes'],
  list: ['element', 'elements'],
  set: ['member', 'members'],
  zset: ['member', 'members'],
  hash: ['field', 'fields'],
  stream: ['entry', 'entries'],
}
