import { defineStore } from 'pinia'
import { computed, ref, shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { DatabaseRef, KeyRef } from '../../src-main/api/common'
import type { SourceKind } from '../../src-main/api/tabs'
import { identityOfKey, showName } from '../keys/key-name'
import { confirmDanger } from '../ui/confirm'
import { draftsOf } from '../ui/drafts'
import { useKeyTabs } from './key-tabs'
import { useLayout } from './layout'

/** What the window is looking at. */
export const useWorkspace = defineStore('workspace', () => {
  const database = shallowRef<DatabaseRef>({ source: 'local', db: 0 })
  const openKey = shallowRef<KeyRef | null>(null)
  const tabs = useKeyTabs()
  const paused = ref(false)

  const kinds = new Map<string, SourceKind>()
  const kind = computed(() => kinds.get(database.value.source) ?? 'local')
  /** Where the user was in the sources that are not shown. */
  const places = new Map<string, [DatabaseRef, KeyRef | null]>()

  /** `db` is where to start in a source that has not been shown before. */
  function selectSource({ source, db }: DatabaseRef, sourceKind: SourceKind): void {
    if (source === database.value.source) return
    kinds.set(source, sourceKind)
    places.set(database.value.source, [database.value, openKey.value])
    ;[database.value, openKey.value] = places.get(source) ?? [{ source, db }, null]
  }

  function selectDatabase(db: number): void {
    if (db === database.value.db) return
    database.value = { ...database.value, db }
    openKey.value = null
  }

  /** Shows a key of the current database. Asking for it again, as a double click does, keeps its tab. */
  function showKey(key: Uint8Array): void {
    useLayout().showPage('keys')
    const ref = { ...database.value, key }
    tabs.open(ref)
    if (isOpen(ref)) tabs.kept.add(identityOfKey(ref))
    else openKey.value = ref
  }

  /** Shows a key of any database of the current source. */
  function reveal({ db, key }: KeyRef): void {
    selectDatabase(db)
    showKey(key)
  }

  function isOpen(ref: KeyRef): boolean {
    return openKey.value !== null && identityOfKey(openKey.value) === identityOfKey(ref)
  }

  /** Closes a key's tab, asking first if that would lose typed text. */
  async function closeKey(ref = openKey.value): Promise<void> {
    if (!ref) return
    if (draftsOf(identityOfKey(ref)).length > 0 && !(await confirmDiscarding(ref))) return
    const neighbour = tabs.close(ref)
    if (!isOpen(ref)) return
    openKey.value = neighbour?.ref.db === ref.db ? neighbour.ref : null
  }

  /** Takes a key's tab along to its new name. */
  function followRename(from: KeyRef, key: Uint8Array): void {
    tabs.rename(from, { ...from, key })
    if (isOpen(from)) showKey(key)
  }

  return {
    database,
    openKey,
    paused,
    kind,
    selectSource,
    selectDatabase,
    showKey,
    reveal,
    closeKey,
    followRename,
  }
})

function confirmDiscarding({ key }: KeyRef): Promise<boolean> {
  return confirmDanger({
    title: t('Discard your edit?'),
    subject: showName(key),
    message: t('What you typed for this key has not been saved.'),
    action: t('Discard'),
  })
}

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
