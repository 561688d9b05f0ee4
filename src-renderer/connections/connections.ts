import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { SavedConnections, ShownConnection } from '../../src-main/api/connections'
import type { Failure, Result } from '../../src-main/api/method'
import type { ServerAddress } from '../../src-main/api/server-address'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { useTabs } from '../shell/tabs'

/** The form either ends in a tab, or only changes what is saved. */
export interface FormRequest {
  purpose: 'connect' | 'save'
  from?: ShownConnection
}

/** The saved connections, kept current, and the dialogs that are open on them. */
export const useConnections = defineStore('connections', () => {
  const tabs = useTabs()
  const saved = shallowRef<SavedConnections>({ connections: [], failure: null })
  const form = shallowRef<FormRequest | null>(null)
  const showsList = shallowRef(false)
  /** Of the last attempt to open a tab without the form. */
  const failure = shallowRef<Failure | null>(null)

  async function refresh(): Promise<void> {
    const result = await call('connections.list', {})
    if (result.ok) saved.value = result.value
  }

  function findSaved(id: string | undefined): ShownConnection | undefined {
    return saved.value.connections.find((connection) => connection.id === id)
  }

  function show(result: Result<string>): void {
    if (result.ok) tabs.selected = result.value
    else failure.value = result.error
  }

  async function openSaved(id: string): Promise<void> {
    show(await call('connections.openSaved', { id }))
  }

  async function openAddress(address: ServerAddress): Promise<void> {
    const draft = { name: '', colour: 'blue' as const, address, typed: {}, keeps: [] }
    show(await call('connections.open', { draft, saves: false }))
  }

  onEvent('connections.changed', (next) => (saved.value = next))
  whenConnected(refresh)

  return { saved, form, showsList, failure, refresh, findSaved, openSaved, openAddress }
})
