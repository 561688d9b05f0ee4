import {
  elementsInSteps,
  isReversible,
  MOST_STEPS_BACK,
  Reversal,
  rewindKey,
  TooLargeToRebuild,
  type Change,
  type Found,
  type History,
  type HistoryView,
  type KeyEdit,
  type Keyspace,
  type Obstacle,
} from '../../../engine'
import { t, tn } from '../../../language'
import type { Input } from '../../api'
import type { Source } from '../../sources/source'
import { Refusal } from '../refusal'
import { catchUp, timelineOf } from './feed'

type Request = Input<'history.restore'>

export function changeAt(history: History, id: number): Change {
  const change = history.at(id)
  if (!change) throw new Refusal('gone', t('That change is no longer in the history.'))
  return change
}

/** Writes through the source, in one transaction, so that it is logged and shows in the history itself. */
export async function restore(
  history: History,
  keyspace: Keyspace,
  source: Source,
  request: Request,
): Promise<null> {
  const { id, what, overwrite } = request
  const first = changeAt(history, id)
  const timeline =
    what === 'key' && first.scope === 'key' && timelineOf(history, first.db, first.key.head.copy().view())
  if (timeline) await catchUp(timeline, history.ring.nextId)
  // Nothing is watched: the plan and its transaction share one turn of the event loop, so no app comes between.
  await source.transact(first.db, [], () =>
    keyspace.hold.whenFree(() => {
      try {
        const reversal = timeline
          ? rewinding(history, keyspace, timeline, request)
          : takingBack(history, keyspace, request)
        const { commands, conflicts } = reversal.plan()
        if (conflicts.length > 0 && !timeline && !overwrite) throw changedSince(conflicts.length)
        if (commands.length === 0)
          throw new Refusal('gone', t('The key is gone, so there is nothing to put back.'))
        return commands
      } catch (error) {
        if (!(error instanceof TooLargeToRebuild)) throw error
        throw new Refusal(
          'invalid',
          t('This would rebuild a value of over 64 MB, and hold up the store for too long.'),
        )
      }
    }),
  )
  return null
}

function takingBack(history: History, keyspace: Keyspace, { id, what, overwrite }: Request): Reversal {
  const whole = changeAt(history, id)
  const change = typeof what === 'number' && whole.scope === 'key' ? onlyElement(whole, what) : whole
  if (change.scope === 'gap' || !isReversible(change)) throw refusalOf('too-large')
  const reversal = new Reversal(keyspace, true)
  reversal.takeBack(change)
  if (change.scope !== 'database') return reversal
  if (change.kind === 'swap' && !overwrite && history.ring.nextId > id + 1)
    throw new Refusal(
      'conflict',
      t('The store has changed since. Each database would move with all that it holds now.'),
    )
  for (let back = 1; change.isItemized && back <= change.keys; back++)
    reversal.takeBack(partAt(history, id - back))
  return reversal
}

function partAt(history: History, id: number): Change {
  const part = changeAt(history, id)
  if (!isReversible(part)) throw refusalOf('too-large')
  return part
}

function onlyElement(change: KeyEdit, index: number): KeyEdit {
  const steps = elementsInSteps(change)[index]?.steps
  if (!steps) throw new Refusal('invalid', t('That element cannot be restored on its own.'))
  // Whether the key came or went with the change is no matter of one element's.
  const state = change.before ?? change.after
  return { ...change, steps, omitted: 0, before: state, after: state }
}

function rewinding(
  history: History,
  keyspace: Keyspace,
  timeline: HistoryView,
  { id, overwrite }: Request,
): Reversal {
  const change = changeAt(history, id) as KeyEdit
  const end = history.ring.nextId
  const later = timeline.count(end) - timeline.count(id + 1)
  const changes: Found[] = []
  for (const found of timeline.newestFirst(end, Math.max(0, later - MOST_STEPS_BACK))) {
    if (found.id < id) break
    changes.push(found)
  }
  const outcome = rewindKey(keyspace, change, changes.reverse(), history.missed > 0)
  if (typeof outcome === 'string') throw refusalOf(outcome)
  if (overwrite || (later === 0 && history.missed === 0)) return outcome
  throw new Refusal(
    'conflict',
    later === 0
      ? t('History is paused, so the key may have changed since. All that it holds now would be overwritten.')
      : tn(
          later,
          'The key has {count} later change, which would be lost.',
          'The key has {count} later changes, which would be lost.',
        ),
  )
}

function changedSince(keys: number): Refusal {
  return new Refusal(
    'conflict',
    keys === 1
      ? t('It has changed again since. Restoring overwrites what is there now.')
      : tn(
          keys,
          '{count} key has changed again since, and would be overwritten.',
          '{count} keys have changed again since, and would be overwritten.',
        ),
  )
}

function refusalOf(obstacle: Obstacle): Refusal {
  const messages: Record<Obstacle, string> = {
    gap: t('The key cannot be rebuilt, because not all changes since then were recorded.'),
    'too-large': t('It cannot be restored, because a value was too large to keep.'),
    moved: t('The key was renamed or moved since. Restore that change first.'),
    'too-many': t('The key has changed too often since to be rebuilt.'),
  }
  return new Refusal('invalid', messages[obstacle])
}
