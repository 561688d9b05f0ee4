import { isFromWindow, type ChangedSince, type History } from '../../../engine'
import type { ChangedKey, UndoConflict } from '../../api/undo'
import { escapeBytes } from '../escaped-text'
import { catchUp, timelineOf } from '../history/feed'

const longestName = 80

export function shortName(name: Uint8Array): string {
  return escapeBytes(Buffer.from(name.subarray(0, longestName))) + (name.length > longestName ? '…' : '')
}

/** Names who changed each key, among history's changes from the ID `from` on. */
export async function describeConflict(
  { keys, examples: changed, libraries, overwrites }: ChangedSince,
  history: History,
  from: number,
): Promise<UndoConflict> {
  const examples: ChangedKey[] = []
  for (const { db, key } of changed)
    examples.push({ db, name: shortName(key), by: await lastWriter(history, db, key, from) })
  return { keys, examples, libraries, overwrites }
}

async function lastWriter(
  history: History,
  db: number,
  key: Buffer,
  from: number,
): Promise<ChangedKey['by']> {
  const timeline = timelineOf(history, db, key)
  const end = history.ring.nextId
  await catchUp(timeline, end)
  for (const found of timeline.newestFirst(end)) {
    if (found.id < from) break
    const change = found.glance(0)
    const { origin, command } = change
    const changesNoKey = change.scope === 'gap' || (change.scope === 'database' && change.kind === 'shift')
    if (changesNoKey || isFromWindow(origin)) continue
    if (origin.kind === 'store') return command === 'evicted' ? 'evicted' : 'expired'
    return { client: origin.name || origin.address, command: command.replace('|', ' ').toUpperCase() }
  }
  return null
}
