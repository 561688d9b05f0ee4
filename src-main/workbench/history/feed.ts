import { setImmediate as yieldToApps } from 'node:timers/promises'
import { HistoryView, type ChangeFilter, type History } from '../../../engine'
import type { Input } from '../../api'
import type { Page } from '../../api/common'
import type { DatabaseRow, HistoryFilter, HistoryRow, KeyRow } from '../../api/history'
import { startSlice } from '../pacing/slices'
import { globContaining } from '../typed-input'
import { wrapBytes } from '../wrap-bytes'
import { toRow } from './rows'

/** Resolves once the view has judged every change below `end`. Apps are served meanwhile. */
export async function catchUp(view: HistoryView, end: number): Promise<void> {
  while (!view.catchUp(end, startSlice())) await yieldToApps()
}

export function timelineOf(history: History, db: number, key: Uint8Array): HistoryView {
  return new HistoryView(history.ring, { key: { db, name: wrapBytes(key) } })
}

/** One window's list of changes. While its filter stays the same, only new changes are judged. */
export class Feed {
  private latest: { identity: string; view: HistoryView } | undefined

  constructor(private readonly history: History) {}

  async rows({ filter, range, end: frozenAt, anchor }: Input<'history.rows'>): Promise<Page<HistoryRow>> {
    const view = this.viewOf(filter)
    const end = frozenAt ?? this.history.ring.nextId
    await catchUp(view, end)
    const total = view.count(end)
    const moved = anchor ? total - view.count(Math.min(end, anchor.id + 1)) - anchor.index : 0
    const start = Math.max(0, Math.min(range.start + moved, total - 1))
    const rows: HistoryRow[] = []
    for (const found of view.newestFirst(end, start)) if (rows.push(toRow(found)) === range.count) break
    return { total, start, rows }
  }

  private viewOf(filter: HistoryFilter): HistoryView {
    const identity = JSON.stringify(filter)
    if (this.latest?.identity !== identity)
      this.latest = { identity, view: new HistoryView(this.history.ring, toChangeFilter(filter)) }
    return this.latest.view
  }
}

function toChangeFilter({ key, pattern, origin, client, command }: HistoryFilter): ChangeFilter {
  const isGlob = /[*?[]/.test(Buffer.from(pattern).toString('latin1'))
  return {
    key: key ? { db: key.db, name: wrapBytes(key.name) } : undefined,
    pattern: pattern.length > 0 ? wrapBytes(isGlob ? pattern : globContaining(pattern)) : undefined,
    origin: origin ?? undefined,
    client: client.trim(),
    command: command.trim(),
  }
}

/** Its own last change if that removed it, or else the latest to its whole database since. */
export async function fateOf(
  history: History,
  db: number,
  key: Uint8Array,
): Promise<KeyRow | DatabaseRow | null> {
  const view = timelineOf(history, db, key)
  const end = history.ring.nextId
  await catchUp(view, end)
  let wholesale: DatabaseRow | null = null
  for (const found of view.newestFirst(end)) {
    const row = toRow(found)
    if (row.scope === 'database' && row.kind !== 'shift' && row.kind !== 'import') wholesale ??= row
    if (row.scope !== 'key') continue
    const hasLeft = row.from !== null && (row.db !== db || !Buffer.from(row.key.head).equals(key))
    return hasLeft || !row.after ? row : wholesale
  }
  return wholesale
}
