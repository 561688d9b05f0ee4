import type { RankedPage } from '../../../src-main/api/editors/collections'

/** Puts commas between thousands, and leaves every digit as it is. */
export function formatScore(score: string): string {
  return score.replace(/^-?\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','))
}

/**
 * How much of its track a score's bar fills, from 0 to 1. Bars start at zero, unless there are negative
 * scores, or the scores are so close (times, say) that all bars would look alike: then at the lowest.
 */
export function barShare(score: string, extent: RankedPage['extent']): number {
  if (score.endsWith('inf')) return score === '-inf' ? 0 : 1
  if (!extent) return 0
  const { low, high } = extent
  const base = low < 0 || (low < high && low > 0.9 * high) ? low : 0
  // Halves, because the distance between two doubles may overflow.
  return high > base ? Math.min(1, Math.max(0, (Number(score) / 2 - base / 2) / (high / 2 - base / 2))) : 0
}
