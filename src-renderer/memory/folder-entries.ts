import { tn } from '../../language'
import type { FolderEntry } from '../../src-main/api/memory'
import { showName } from '../keys/key-name'
import { bytesToText } from '../ui/bytes'
import { formatSize } from '../ui/format'
import { idOfKey } from './sized-keys'

export function idOfEntry(entry: FolderEntry): string {
  if (entry.kind === 'rest') return entry.kind
  return entry.kind === 'key' ? idOfKey(entry) : `folder/${bytesToText(entry.path)}`
}

/** Without the first `pathLength` bytes, which its folder stands for. */
export function nameOfEntry(entry: FolderEntry, pathLength: number): string {
  if (entry.kind === 'rest') return tn(entry.keys, '{count} other key', '{count} other keys')
  return showName((entry.kind === 'key' ? entry.name.head : entry.path).subarray(pathLength))
}

export function describeEntry(entry: FolderEntry): string {
  const values = { name: nameOfEntry(entry, 0), size: formatSize(entry.memoryBytes) }
  return entry.kind === 'folder'
    ? tn(entry.keys, '{name} – {size} in {count} key', '{name} – {size} in {count} keys', values)
    : `${values.name} – ${values.size}`
}
