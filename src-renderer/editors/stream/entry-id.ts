import type { EntryAnchor } from '../../../src-main/api/editors/stream'
import { formatTime } from '../../ui/format'
import type { PlacedRow } from '../../ui/list/paged-rows'

/** IDs before 1973 or after 9999 were made up by an app, and stand for no time. */
export function timeOfId(id: string): string {
  const time = parseInt(id, 10)
  return (time >= 1e11 && time < 253_402_300_800_000 ? formatTime(time, 'ms') : null) ?? ''
}

export function anchorAt(first: PlacedRow<{ id: string }> | null): EntryAnchor {
  return first && { index: first.index, id: first.row.id }
}
