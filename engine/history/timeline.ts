import type { Keyspace } from '../keyspace/keyspace'
import { isReversible, matches, type KeyEdit } from './change'
import { Reversal } from './reversal'
import type { Found } from './view'

/** Taking back more would hold the store for too long. */
export const MOST_STEPS_BACK = 200_000

/** Why a key cannot be rebuilt: changes were missed or too large, its value went elsewhere, or there are too many. */
export type Obstacle = 'gap' | 'too-large' | 'moved' | 'too-many'

/**
 * Brings a whole key back to what it was just before `change`. `timeline` is the key's, from that change on and
 * oldest first. It goes back from the key as it is now, or from the first moment at which all of it is known.
 */
export function rewindKey(
  keyspace: Keyspace,
  change: KeyEdit,
  timeline: readonly Found[],
  endsInGap: boolean,
): Reversal | Obstacle {
  const { db, key } = change
  const reversal = new Reversal(keyspace, true)
  const edits: KeyEdit[] = []
  let steps = 0
  for (const found of timeline) {
    const later = found.read()
    if (later.scope === 'database' && later.kind === 'shift') continue
    if (later.scope === 'database' || (later.scope === 'gap' && later.missed > 0)) return 'gap'
    if (later.scope === 'gap') continue
    if (later.db !== db || !matches(later.key, key.head)) return 'moved'
    const isKnown = !later.before || !later.after || later.steps.some(({ kind }) => kind === 'whole')
    if (later.before && !isReversible(later)) return 'too-large'
    if ((steps += 1 + later.steps.length) > MOST_STEPS_BACK) return 'too-many'
    if (!isKnown) edits.push(later)
    else {
      reversal.discard(db, key.head)
      if (later.before)
        edits.push({ ...later, after: undefined, steps: later.steps.filter(({ kind }) => kind !== 'moved') })
      endsInGap = false
      break
    }
  }
  if (endsInGap) return 'gap'
  for (const edit of edits.reverse()) reversal.takeBack(edit)
  return reversal
}
