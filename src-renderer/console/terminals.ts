import { defineStore } from 'pinia'
import { watch } from 'vue'
import { link } from '../api/client'
import { onEvent } from '../api/subscriptions'
import { useTabs } from '../shell/tabs'
import { useWorkspace } from '../shell/workspace'
import { Terminal } from './terminal'

/** Each source's console, which goes on while another tab is in front. */
export const useTerminals = defineStore('terminals', () => {
  const workspace = useWorkspace()
  const tabs = useTabs()
  const terminals = new Map<string, Terminal>()

  function of(source: string): Terminal {
    const follow = (db: number): void => {
      if (workspace.database.source === source) workspace.selectDatabase(db)
    }
    if (!terminals.has(source)) terminals.set(source, new Terminal(source, follow))
    return terminals.get(source)!
  }

  onEvent('console.messages', (heard) => terminals.get(heard.source)?.hear(heard))
  onEvent('console.closed', ({ source }) => terminals.get(source)?.sessionEnded())
  watch(link, (_, before) => {
    if (before.state === 'open') for (const terminal of terminals.values()) terminal.sessionEnded()
  })
  watch(
    () => tabs.all.map(({ source }) => source),
    (open, before) => {
      for (const source of before) if (!open.includes(source)) terminals.delete(source)
    },
  )

  return { of }
})
