import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch, watchEffect } from 'vue'
import type { KeyFilter, KeyQuery, TreePage, TreePlace, TreeQuery, TreeRow } from '../../src-main/api/keys'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { sourceTime } from '../shell/source-clock'
import { useLiveRefresh, useWorkspace } from '../shell/workspace'
import { bytesToText, textToBytes } from '../ui/bytes'
import { usePagedRows } from '../ui/list/paged-rows'
import { useKeyLayout } from './key-layout'

const idleRefreshMilliseconds = 2000

/** The filter as the user typed it. */
export type FilterForm = Omit<KeyFilter, 'text'> & { text: string }

/** `deadline` is when a key expires, by `sourceTime`. `nameEnd` leaves out a folder's separator. */
export type ShownRow = TreeRow & { deadline: number | null; nameEnd: number }

export function rowId({ kind, path }: TreePlace): string {
  return `${kind}/${bytesToText(path)}`
}

/** The rows of the key tree, and what decides them: the database, the filter, the layout and the open folders. */
export const useKeyTree = defineStore('key-tree', () => {
  const workspace = useWorkspace()
  const layout = useKeyLayout()
  const filter = shallowRef<FilterForm>({ text: '', glob: false, type: null })
  const filtered = computed(() => filter.value.text !== '' || filter.value.type !== null)
  const query = computed<KeyQuery>(() => ({
    ...workspace.database,
    filter: { ...filter.value, text: textToBytes(filter.value.text) },
    layout: layout.current,
  }))
  const summary = shallowRef<Pick<TreePage, 'keys' | 'state'> | null>(null)
  /** Set while the user points at a row, which must not slip away as its key grows or is used. */
  const holdsOrder = ref(false)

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
      const result = await call('tree.rows', { ...treeQuery(), range, anchor, holdsOrder: holdsOrder.value })
      if (!result.ok) return result
      const { keys, state } = result.value
      if (asked === query.value) {
        summary.value = { keys, state }
        if (unfoldsMatches && state === 'exact') void unfoldMatches()
      }
      return {
        ok: true,
        value: { ...result.value, rows: result.value.rows.map((row) => toShown(row, asked)) },
      }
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
      summary.value = null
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
  const isRanked = computed(() => layout.isList && layout.order.by !== 'name')
  watch(holdsOrder, () => isRanked.value && reloadLive())
  // Reads change idle times, and no event tells of those.
  watchEffect((onCleanup) => {
    if (!isRanked.value || layout.order.by !== 'idle' || workspace.kind !== 'local') return
    const timer = setInterval(reloadLive, idleRefreshMilliseconds)
    onCleanup(() => clearInterval(timer))
  })

  return {
    filter,
    filtered,
    query,
    summary,
    holdsOrder,
    rows,
    treeQuery,
    isOpen,
    toggle,
    reveal,
    seek,
    clearFilter,
  }
})

function toShown(row: TreeRow, { layout }: KeyQuery): ShownRow {
  const ending = row.kind === 'folder' && 'separator' in layout ? layout.separator.length : 0
  const deadline = row.kind === 'key' && row.ttl !== null ? sourceTime() + row.ttl : null
  return { ...row, deadline, nameEnd: row.path.length - ending }
}
