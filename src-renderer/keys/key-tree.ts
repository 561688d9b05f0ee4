import { defineStore } from 'pinia'
import { computed, shallowRef, watch } from 'vue'
import type { KeyRef } from '../../src-main/api/common'
import type {
  KeyFilter,
  KeyQuery,
  SelectionMark,
  TreePage,
  TreePlace,
  TreeQuery,
  TreeRow,
} from '../../src-main/api/keys'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { sourceTime } from '../shell/source-clock'
import { useLiveRefresh, useWorkspace } from '../shell/workspace'
import { bytesToText, textToBytes } from '../ui/bytes'
import { usePagedRows } from '../ui/paged-rows'

/** The filter as the user typed it. */
export type FilterForm = Omit<KeyFilter, 'text'> & { text: string }

/** `deadline` is when a key expires, by `sourceTime`. */
export type ShownRow = TreeRow & { deadline: number | null }

export type KeyDialog =
  | { name: 'create'; prefix: string }
  | { name: 'rename'; keyRef: KeyRef }
  | { name: 'delete'; query: KeyQuery; folder: Uint8Array; selection?: SelectionMark[] }

export function rowId({ kind, path }: TreePlace): string {
  return `${kind}/${bytesToText(path)}`
}

/** The rows of the key tree, and what decides them: the database, the filter and the open folders. */
export const useKeyTree = defineStore('key-tree', () => {
  const workspace = useWorkspace()
  const filter = shallowRef<FilterForm>({ text: '', glob: false, type: null })
  const filtered = computed(() => filter.value.text !== '' || filter.value.type !== null)
  const query = computed<KeyQuery>(() => ({
    ...workspace.database,
    filter: { ...filter.value, text: textToBytes(filter.value.text) },
    layout: { separator: textToBytes(':') },
  }))
  const summary = shallowRef<Pick<TreePage, 'keys' | 'state'> | null>(null)
  const dialog = shallowRef<KeyDialog | null>(null)

  let openWithoutFilter = new Map<string, Uint8Array>()
  /** Under a filter this is a copy, so that clearing the filter brings the tree back as it was. */
  let open = openWithoutFilter
  let unfoldsMatches = false
  /** Each tab's tree is found as it was left. */
  const openBySource = new Map<string, Map<string, Uint8Array>>()

  const rows = usePagedRows<ShownRow>({
    async fetch(range, first) {
      const asked = query.value
      const anchor = first && { kind: first.row.kind, path: first.row.path, index: first.index }
      const result = await call('tree.rows', { ...treeQuery(), range, anchor })
      if (!result.ok) return result
      const { keys, state } = result.value
      if (asked === query.value) {
        summary.value = { keys, state }
        if (unfoldsMatches && state === 'exact') void unfoldMatches()
      }
      return { ok: true, value: { ...result.value, rows: result.value.rows.map(withDeadline) } }
    },
    idOf: rowId,
    versionOf: (row) => (row.kind === 'folder' ? `${row.keys}` : `${row.version} ${row.memoryBytes}`),
  })

  function treeQuery(): TreeQuery {
    return { ...query.value, openFolders: [...open.values()] }
  }

  function isOpen(path: Uint8Array): boolean {
    return open.has(bytesToText(path))
  }

  function unfold(folders: Uint8Array[]): Promise<void> {
    for (const path of folders) open.set(bytesToText(path), path)
    return rows.reloadQuietly()
  }

  function toggle(path: Uint8Array): Promise<void> {
    return open.delete(bytesToText(path)) ? rows.reloadQuietly() : unfold([path])
  }

  async function unfoldMatches(): Promise<void> {
    unfoldsMatches = false
    const asked = query.value
    const result = await call('tree.foldersOfFewKeys', asked)
    if (result.ok && asked === query.value) await unfold(result.value)
  }

  /** Opens the folders above a row and returns its index, or null if the filter hides it. */
  async function reveal({ kind, path }: TreePlace): Promise<number | null> {
    const result = await call('tree.reveal', { ...treeQuery(), place: { kind, path } })
    if (!result.ok || !result.value) return null
    await unfold(result.value.folders)
    return result.value.index
  }

  async function seek(prefix: string, from: number): Promise<number | null> {
    const result = await call('tree.seek', { ...treeQuery(), prefix: textToBytes(prefix), from })
    return result.ok ? result.value : null
  }

  function clearFilter(): void {
    filter.value = { ...filter.value, text: '', type: null }
  }

  watch(
    query,
    (now, before) => {
      if (now.source !== before.source) {
        openBySource.set(before.source, openWithoutFilter)
        openWithoutFilter = openBySource.get(now.source) ?? new Map<string, Uint8Array>()
      } else if (now.db !== before.db) openWithoutFilter = new Map()
      open = filtered.value ? new Map(openWithoutFilter) : openWithoutFilter
      unfoldsMatches = filtered.value
      void rows.reset()
    },
    { flush: 'sync' },
  )
  watch(
    () => workspace.database.source,
    () => {
      summary.value = dialog.value = null
      if (filtered.value) clearFilter()
    },
    { flush: 'sync' },
  )
  whenConnected(rows.reloadQuietly)

  const reloadLive = useLiveRefresh(rows.reload)
  // Keys that a scan finds are no news, and a pause does not hold them back.
  onEvent('tree.changed', () =>
    summary.value?.state === 'counting' ? void rows.reloadQuietly() : reloadLive(),
  )

  return {
    filter,
    filtered,
    query,
    summary,
    dialog,
    rows,
    treeQuery,
    isOpen,
    toggle,
    reveal,
    seek,
    clearFilter,
  }
})

function withDeadline(row: TreeRow): ShownRow {
  return { ...row, deadline: row.kind === 'key' && row.ttl !== null ? sourceTime() + row.ttl : null }
}
