import { setImmediate as yieldToApps } from 'node:timers/promises'
import { Bytes, matchesGlob, type Argument } from '../../../engine'
import { t } from '../../../language'
import type { Item } from '../../api/editors/value'
import { CursorLost } from '../../sources/remote/errors'
import { speaks } from '../browsing/abilities'
import { literalGlob } from '../typed-input'
import { excerptBytes, pairsOf, toItem } from './items'
import { conflict, type OpenKey } from './open-key'

/** Both the first cursor of a scan and the one that ends it. */
export const originCursor = '0'
const mostListed = 2000

export interface ScanStep {
  next: string
  names: Buffer[]
}

/** One step through the fields of a hash or the members of a set or sorted set. */
export async function scanStep(
  key: OpenKey,
  cursor: string,
  batch: number,
  pattern: Buffer | null,
): Promise<ScanStep> {
  const omitsValues = key.type === 'hash' && speaks(key.source, '7.4')
  // Before NOVALUES, only HKEYS leaves long values unread. It is for a hash that was just counted as small.
  if (
    key.type === 'hash' &&
    !omitsValues &&
    cursor === originCursor &&
    batch < key.length &&
    key.length <= mostListed
  ) {
    const names = await key.read<Buffer[]>('HKEYS')
    const glob = pattern && Bytes.wrap(pattern)
    return { next: originCursor, names: names.filter((name) => !glob || matchesGlob(glob, Bytes.wrap(name))) }
  }
  const options = [...(pattern ? ['MATCH', pattern] : []), ...(omitsValues ? ['NOVALUES'] : [])]
  const { next, found } = await scanReply(key, cursor, ['COUNT', batch, ...options])
  return { next, names: key.type === 'set' || omitsValues ? found : pairsOf(found).map(([name]) => name) }
}

/** Apps are served between two steps. */
export async function scanReply(
  key: OpenKey,
  cursor: string,
  options: Argument[],
): Promise<{ next: string; found: Buffer[] }> {
  if (cursor !== originCursor) await yieldToApps()
  const name = key.type === 'hash' ? 'HSCAN' : key.type === 'set' ? 'SSCAN' : 'ZSCAN'
  const [next, found] = await key
    .read<[Buffer, Buffer[]]>(name, cursor, ...options)
    .catch((error: unknown) => {
      if (error instanceof CursorLost) key.forgetIndexes()
      throw error
    })
  return { next: next.toString(), found }
}

/** All the bytes of a field's or member's name. One that was cut is searched for, so do this before an edit begins. */
export async function wholeName(key: OpenKey, item: Item): Promise<Buffer> {
  const [name] = await wholeNames(key, [item])
  if (!name) throw nameGone(key)
  return name
}

/** Removes those of the named fields or members that are still there. It is a conflict if none is. */
export async function removeNames(
  key: OpenKey,
  command: 'HDEL' | 'SREM' | 'ZREM',
  items: Item[],
): Promise<null> {
  const names = await wholeNames(key, items)
  const [removed] = names.length > 0 ? await key.edit(() => [key.command(command, ...names)]) : []
  if (!removed)
    throw items.length === 1 ? nameGone(key) : conflict(t('These rows have all been deleted already.'))
  if (items.length > 1) key.forgetIndexes()
  return null
}

/** One scan finds all that were cut. Any that it misses are left out. */
async function wholeNames(key: OpenKey, items: Item[]): Promise<Buffer[]> {
  const whole: Buffer[] = items.flatMap(({ head, digest }) => (digest === undefined ? Buffer.from(head) : []))
  const cut = items.filter(({ digest }) => digest !== undefined)
  if (cut.length === 0) return whole
  const missing = new Set(cut.map(({ digest }) => digest))
  const { batch } = await key.size()
  const pattern = cut.length === 1 ? Buffer.from(`${literalGlob(cut[0]!.head)}*`, 'latin1') : null
  let cursor = originCursor
  do {
    const { next, names } = await scanStep(key, cursor, batch, pattern)
    whole.push(...names.filter((name) => name.length > excerptBytes && missing.delete(toItem(name).digest)))
    cursor = next
  } while (cursor !== originCursor && missing.size > 0)
  return whole
}

export function nameGone(key: OpenKey): Error {
  return conflict(
    key.type === 'hash'
      ? t('This field has been deleted or has expired.')
      : t('This member has been removed.'),
  )
}
