import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import type { DatabaseRef, KeyRef } from '../../src-main/api/common'
import { sameBytes } from '../ui/bytes'
import { useLayout } from './layout'

/** What the window is looking at. */
export const useWorkspace = defineStore('workspace', () => {
  const database = shallowRef<DatabaseRef>({ source: 'local', db: 0 })
  const openKey = shallowRef<KeyRef | null>(null)
  const paused = ref(false)

  const isSnapshot = computed(() => database.value.source !== 'local')
  /** Where the user was in the sources that are not shown. */
  const places = new Map<string, [DatabaseRef, KeyRef | null]>()

  /** `db` is where to start in a source that has not been shown before. */
  function selectSource(source: string, db = 0): void {
    if (source === database.value.source) return
    places.set(database.value.source, [database.value, openKey.value])
    ;[database.value, openKey.value] = places.get(source) ?? [{ source, db }, null]
  }

  function selectDatabase(db: number): void {
    if (db === database.value.db) return
    database.value = { ...database.value, db }
    openKey.value = null
  }

  /** Shows a key of the current database. */
  function showKey(key: Uint8Array): void {
    useLayout().showPage('keys')
    if (openKey.value && sameBytes(openKey.value.key, key)) return
    openKey.value = { ...database.value, key }
  }

  /** Shows a key of any database of the current source. */
  function reveal({ db, key }: KeyRef): void {
    selectDatabase(db)
    showKey(key)
  }

  function closeKey(): void {
    openKey.value = null
  }

  return { database, openKey, paused, isSnapshot, selectSource, selectDatabase, showKey, reveal, closeKey }
})

/**
 * Wraps what a change in the store should set off. While live updates are paused it is held back, and it
 * runs once when they resume. What follows the user's own edit should call `refresh` directly.
 */
export function useLiveRefresh(refresh: () => unknown): () => void {
  const workspace = useWorkspace()
  let missed = false
  function request(): void {
    missed = workspace.paused
    if (!missed) refresh()
  }
  watch(
    () => workspace.paused,
    () => {
      if (missed) request()
    },
  )
  return request
}
