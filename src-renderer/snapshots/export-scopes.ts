import { t } from '../../language'
import type { ExportScope } from '../../src-main/api/snapshots'
import { showName } from '../keys/key-name'
import { useKeySelection } from '../keys/key-selection'
import { rowId, useKeyTree } from '../keys/key-tree'

export type ScopeName =
  'everything' | 'database' | 'filter' | 'folder' | 'selection' | 'key' | `server:${string}`

export interface ScopeChoice {
  value: ScopeName
  label: string
  scope: ExportScope
}

/** What can be exported, given what the key tree shows now. The folder or key at `path` stands in for the cursor's. */
export function scopeChoices(asked?: ScopeName, path?: Uint8Array): ScopeChoice[] {
  const { query, filtered, rows } = useKeyTree()
  const { cursor, marks } = useKeySelection()
  const { source, db, filter } = query
  const row = cursor && rows.find(rowId(cursor))?.row
  const key = asked === 'key' ? path : row?.kind === 'key' && row.path
  const folder =
    asked === 'folder' ? path : row?.kind === 'key' ? row.path.subarray(0, row.nameStart) : row?.path

  const choices: ScopeChoice[] = [
    { value: 'everything', label: t('Everything'), scope: { source } },
    { value: 'database', label: t('Database db{db}', { db }), scope: { source, db } },
  ]
  if (filtered)
    choices.push({
      value: 'filter',
      label: t('The keys that match the filter'),
      scope: { source, db, filter },
    })
  if (folder?.length) {
    const name = showName(folder)
    choices.push({
      value: 'folder',
      label: filtered ? t('The matching keys in {name}', { name }) : t('The folder {name}', { name }),
      scope: { source, db, filter, selection: [{ kind: 'folder', path: folder, selected: true }] },
    })
  }
  if (marks)
    choices.push({
      value: 'selection',
      label: t('The selected keys'),
      scope: { source, db, filter, selection: marks },
    })
  if (key) {
    choices.push({
      value: 'key',
      label: t('The key {name}', { name: showName(key) }),
      scope: { source, db, selection: [{ kind: 'key', path: key, selected: true }] },
    })
  }
  return choices
}
