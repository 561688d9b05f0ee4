import { setImmediate as yieldToApps } from 'node:timers/promises'
import type { Item } from '../../api/editors/value'
import { literalGlob } from '../typed-input'
import { isItem, pairsOf } from './items'
import { conflict, type OpenKey } from './open-key'

/** Both the first cursor of a scan and the one that ends it. */
export const originCursor = '0'

export interface ScanStep {
  next: string
  names: Buffer[]
}

/** One step through the fields of a hash or the members of a set or sorted set. Apps are served in between. */
export async function scanStep(
  key: OpenKey,
  cursor: string,
  batch: number,
  pattern: Buffer | null,
): Promise<ScanStep> {
  if (cursor !== originCursor) await yieldToApps()
  const name = key.type === 'hash' ? 'HSCAN' : key.type === 'set' ? 'SSCAN' : 'ZSCAN'
  const options = [...(pattern ? ['MATCH', pattern] : []), ...(key.type === 'hash' ? ['NOVALUES'] : [])]
  const [next, found] = await key.read<[Buffer, Buffer[]]>(name, cursor, 'COUNT', batch, ...options)
  return {
    next: next.toString(),
    names: key.type === 'zset' ? pairsOf(found).map(([member]) => member) : found,
  }
}

/** All the bytes of a field's or member's name. One that was cut is searched for, so do this before an edit begins. */
export async function wholeName(key: OpenKey, item: Item): Promise<Buffer> {
  if (item.digest === undefined) return Buffer.from(item.head)
  const { batch } = await key.size()
  const pattern = Buffer.from(`${literalGlob(item.head)}*`, 'latin1')
  let cursor = originCursor
  do {
    const { next, names } = await scanStep(key, cursor, batch, pattern)
    const found = names.find((name) => isItem(name, item))
    if (found) return found
    cursor = next
  } while (cursor !== originCursor)
  throw nameGone(key)
}

export function nameGone(key: OpenKey): Error {
  return conflict(
    key.type === 'hash' ? 'This field has been deleted or has expired.' : 'This member has been removed.',
  )
}
