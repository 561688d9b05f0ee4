import { t } from '../../../language'
import type { Likeness } from '../../../src-main/api/editors/views'
import { guessStart } from '../bitmap/calendar'

export type ViewId = 'value' | 'bitmap' | 'bitfield' | 'hyperloglog' | 'leaderboard' | 'map'

export interface Suggestion {
  view: ViewId
  reason: string
  /** Likely enough to open by itself. Otherwise it is only offered. */
  opens: boolean
}

export function suggestView(name: string, likeness: Likeness, hasLayout: boolean): Suggestion | null {
  if (likeness.kind === 'hyperloglog')
    return { view: 'hyperloglog', reason: t('Has a HyperLogLog header'), opens: true }
  if (hasLayout) return { view: 'bitfield', reason: t('A layout matches the name'), opens: true }
  switch (likeness.kind) {
    case 'bits':
      return guessStart(name, likeness.length)
        ? { view: 'bitmap', reason: t('Looks like a bit for each day'), opens: true }
        : { view: 'bitmap', reason: t('May be a bitmap'), opens: false }
    case 'positions':
      return { view: 'map', reason: t('The scores are geohashes'), opens: true }
    case 'timestamps':
      return { view: 'map', reason: t('The scores may be times or geohashes'), opens: false }
    case 'plain':
      return null
  }
}
