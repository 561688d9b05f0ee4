import { ArrowDownToLine, ArrowUpFromLine } from '@lucide/vue'
import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import { t } from '../../language'
import type { MenuItem } from '../keys/key-menus'
import { useTabs, type OpenServerTab } from '../shell/tabs'
import type { ScopeName } from '../snapshots/export-scopes'

type Direction = 'pull' | 'push'

export const LOCAL_DATABASES = 16
export const directionIcons = { pull: ArrowDownToLine, push: ArrowUpFromLine }

const labels: Partial<Record<ScopeName, Record<Direction, string>>> = {
  selection: { pull: t('Pull selected keys'), push: t('Push selected keys') },
  filter: { pull: t('Pull all matching keys'), push: t('Push all matching keys') },
}
export const directionTitles = { pull: t('Pull to the local store…'), push: t('Push to a server…') }

/** The servers that keys can move from and to, and the dialog for that which is open. */
export const useMoving = defineStore('moving', () => {
  const tabs = useTabs()
  const dialog = shallowRef<{ direction: Direction; scope?: ScopeName; path?: Uint8Array } | null>(null)
  const servers = computed(() =>
    tabs.all.filter((tab): tab is OpenServerTab => tab.kind === 'server' && tab.state === 'open'),
  )

  const serverPlaces = computed(() =>
    servers.value.map(({ source, name, server }) => ({
      value: source,
      label: name,
      databases: server.databases,
    })),
  )

  function nameOf(source: string): string {
    return servers.value.find((tab) => tab.source === source)?.name ?? ''
  }

  function start(direction: Direction, scope?: ScopeName, path?: Uint8Array): void {
    dialog.value ??= { direction, scope, path }
  }

  /** For keys of the tab in front. There is none until a server is open. */
  function menuItems(scope: ScopeName, path?: Uint8Array): MenuItem[] {
    if (servers.value.length === 0) return []
    const id = tabs.server ? 'pull' : 'push'
    const label = (labels[scope] ?? directionTitles)[id]
    return [{ id, label, icon: directionIcons[id], onlyShows: true, run: () => start(id, scope, path) }]
  }

  return { dialog, servers, serverPlaces, nameOf, start, menuItems }
})
