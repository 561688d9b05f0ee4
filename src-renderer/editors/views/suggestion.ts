import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import { call } from '../../api/client'
import { bytesToText } from '../../ui/bytes'
import { findLayout } from '../bitfield/saved-layouts'
import { guessStart } from '../bitmap/calendar'

export type ViewId = 'value' | 'bitmap' | 'bitfield' | 'hyperloglog' | 'leaderboard' | 'map'

export interface Suggestion {
  view: ViewId
  reason: string
  /** Likely enough to open by itself. Otherwise it is only offered. */
  opens: boolean
}

/** A few packed numbers can spell text by chance. */
const longestChanceText = 16

export async function suggestView(key: KeyRef, type: 'string' | 'zset'): Promise<Suggestion | null> {
  const result = await call('view.likeness', { ...key, type })
  if (!result.ok) return null
  const likeness = result.value
  switch (likeness.kind) {
    case 'hyperloglog':
      return { view: 'hyperloglog', reason: t('Has a HyperLogLog header'), opens: true }
    case 'text':
      return suggestBitfield(key, likeness.length <= longestChanceText)
    case 'binary':
      return (await suggestBitfield(key, true)) ?? suggestBitmap(key, likeness.head, likeness.length)
    case 'positions':
      return { view: 'map', reason: t('The scores are geohashes'), opens: true }
    case 'timestamps':
      return { view: 'map', reason: t('The scores may be times or geohashes'), opens: false }
    case 'scores':
      return null
  }
}

async function suggestBitfield(key: KeyRef, opens: boolean): Promise<Suggestion | null> {
  const found = await findLayout(key)
  return found.ok && found.value.saved
    ? { view: 'bitfield', reason: t('A layout matches the name'), opens }
    : null
}

async function suggestBitmap({ key }: KeyRef, head: Uint8Array, length: number): Promise<Suggestion | null> {
  const decoded = await call('values.decode', { bytes: head })
  if (!decoded.ok || 'problem' in decoded.value) return null
  const { layers, format, unopened } = decoded.value.value
  if (layers.length > 0 || unopened || (format !== 'hex' && format !== 'text')) return null
  if (guessStart(bytesToText(key), length))
    return { view: 'bitmap', reason: t('Looks like a bit for each day'), opens: true }
  return format === 'hex' ? { view: 'bitmap', reason: t('May be a bitmap'), opens: false } : null
}
