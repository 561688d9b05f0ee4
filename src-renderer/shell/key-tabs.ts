import { defineStore } from 'pinia'
import { reactive, shallowRef } from 'vue'
import type { KeyRef } from '../../src-main/api/common'
import { identityOfKey } from '../keys/key-name'
import { discardDrafts, draftsOf } from '../ui/drafts'

interface KeyTab {
  id: string
  ref: KeyRef
}

/** The open keys of every source. Browsing reuses one tab; a tab that is kept stays until it is closed. */
export const useKeyTabs = defineStore('key-tabs', () => {
  const all = shallowRef<KeyTab[]>([])
  const kept = reactive(new Set<string>())

  function of(source: string): KeyTab[] {
    return all.value.filter(({ ref }) => ref.source === source)
  }

  function isKept(id: string): boolean {
    return kept.has(id) || draftsOf(id).length > 0
  }

  function open(ref: KeyRef): void {
    const tab = { id: identityOfKey(ref), ref }
    if (all.value.some(({ id }) => id === tab.id)) return
    const reused = of(ref.source).find(({ id }) => !isKept(id))
    all.value = reused ? all.value.with(all.value.indexOf(reused), tab) : [...all.value, tab]
  }

  /** Returns the neighbour that takes its place. */
  function close(ref: KeyRef): KeyTab | undefined {
    const id = identityOfKey(ref)
    const at = of(ref.source).findIndex((tab) => tab.id === id)
    all.value = all.value.filter((tab) => tab.id !== id)
    kept.delete(id)
    discardDrafts(id)
    return of(ref.source)[at] ?? of(ref.source).at(-1)
  }

  function rename(from: KeyRef, to: KeyRef): void {
    const [before, after] = [identityOfKey(from), identityOfKey(to)]
    if (!all.value.some(({ id }) => id === before) || draftsOf(before).length > 0) return
    if (kept.delete(before)) kept.add(after)
    all.value = all.value
      .filter(({ id }) => id !== after)
      .map((tab) => (tab.id === before ? { id: after, ref: to } : tab))
  }

  return { kept, of, isKept, open, close, rename }
})
