import { t, tn } from '../../language'
import { formatDuration, formatSize } from '../ui/format'
import { showName } from './key-name'
import type { ShownRow } from './key-tree'

// A row as a screen reader says it.

export function labelOf(row: ShownRow): string {
  const name = showName(row.path.subarray(0, row.nameEnd))
  return row.kind === 'key' ? name : tn(row.keys, '{name}, {count} key', '{name}, {count} keys', { name })
}

export function descriptionOf(row: ShownRow): string | undefined {
  if (row.kind === 'folder') return undefined
  if (!row.type) return row.isForbidden ? t('no access') : t('gone')
  const { type, memoryBytes, ttl, idleSeconds } = row
  const facts = [type, ...(memoryBytes === null ? [] : [formatSize(memoryBytes)])]
  if (ttl !== null)
    facts.push(ttl === 0 ? t('expired') : t('expires in {time}', { time: formatDuration(ttl) }))
  if (idleSeconds !== null) facts.push(t('idle for {time}', { time: formatDuration(idleSeconds * 1000) }))
  return facts.join(', ')
}
