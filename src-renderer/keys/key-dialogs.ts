import { defineStore } from 'pinia'
import { shallowRef, watch } from 'vue'
import type { KeyRef } from '../../src-main/api/common'
import type { KeyQuery, SelectionMark } from '../../src-main/api/keys'
import { useWorkspace } from '../shell/workspace'

/** The keys that an action is about: those that are selected, among those that the query shows. */
export interface KeySet {
  query: KeyQuery
  selection: SelectionMark[]
  /** Where they are one folder. */
  folder?: Uint8Array
}

type KeyDialog =
  | { name: 'create'; prefix: string }
  | { name: 'rename' | 'duplicate'; keyRef: KeyRef }
  | { name: 'delete' | 'expire' | 'move'; keys: KeySet }
  | { name: 'too-large'; keyRef: KeyRef; limit: number }
  | { name: 'separator' }

/** The dialog about keys that is open, one at a time. */
export const useKeyDialogs = defineStore('key-dialogs', () => {
  const workspace = useWorkspace()
  const open = shallowRef<KeyDialog | null>(null)

  function show(dialog: KeyDialog): void {
    open.value ??= dialog
  }

  function close(): void {
    open.value = null
  }

  watch(() => workspace.database.source, close, { flush: 'sync' })

  return { open, show, close }
})
