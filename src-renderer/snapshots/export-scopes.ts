import type { ExportScope } from '../../src-main/api/snapshots'
import { showName } from '../keys/key-name'
import { useKeySelection } from '../keys/key-selection'
import { rowId, useKeyTree } from '../keys/key-tree'

export type ScopeName = 'everything' | 'database' | 'filter' | 'folder' | 'selection'

export interface ScopeChoice {
  value: ScopeName
  label: string
  scope: ExportScope
}

/** What can be exported, given what the key tree shows now. `folder` stands in for the one at the cursor. */
export function scopeChoices(folder?: Uint8Array): ScopeChoice[] {
  const { query, filtered, rows } = useKeyTree()
  const { cursor, marks } = useKeySelection()
  const { source, db, filter } = query
  const row = cursor && rows.find(rowId(cursor))?.row
  const path = folder ?? (row?.kind === 'key' ? row.path.subarray(0, row.nameStart) : row?.path)
  const selection = marks ?? (row?.kind === 'key' && [{ kind: row.kind, path: row.path, selected: true }])

  const choices: ScopeChoice[] = [
    { value: 'everything', label: 'Everything', scope: { source } },
    { value: 'database', label: `Database db${db}`, scope: { source, db } },
  ]
  if (filtered) choices.push({ value: 'filter', label: 'The keys that match the filter', scope: query })
  if (path?.length) {
    choices.push({
      value: 'folder',
      label: `${filtered ? 'The matching keys in' : 'The folder'} ${showName(path)}`,
      scope: { source, db, filter, selection: [{ kind: 'folder', path, selected: true }] },
    })
  }
  if (selection) {
    const label = marks ? 'The selected keys' : 'The selected key'
    choices.push({ value: 'selection', label, scope: { source, db, filter, selection } })
  }
  return choices
}
