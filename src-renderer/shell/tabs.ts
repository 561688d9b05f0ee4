import { defineStore } from 'pinia'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { ServerTab } from '../../src-main/api/connections'
import type { ChosenFile } from '../../src-main/api/snapshots'
import type { Tab } from '../../src-main/api/tabs'
import { call, host } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { confirmDanger, openQuestion } from '../ui/confirm'
import { discardDrafts, draftsOf } from '../ui/drafts'
import { useKeyTabs } from './key-tabs'
import { useWorkspace } from './workspace'

export type OpenServerTab = ServerTab & { state: 'open' }

const rememberedAs = 'keyglass.tab'

/** The snapshots and servers that are open beside the local store, and which tab is in front. */
export const useTabs = defineStore('tabs', () => {
  const workspace = useWorkspace()
  const all = shallowRef<Tab[]>([])
  const snapshots = computed(() => all.value.filter((tab) => tab.kind === 'snapshot'))
  /** A source's name. The workspace follows it only once there are keys to show. */
  const selected = ref('local')
  const current = computed(() => all.value.find(({ source }) => source === selected.value))
  const open = computed(() => (current.value?.state === 'open' ? current.value : undefined))
  const contents = computed(() => (open.value?.kind === 'snapshot' ? open.value.contents : undefined))
  const server = computed(() => (open.value?.kind === 'server' ? open.value : undefined))
  /** Also while it is not connected. What changes the local store is then out of the way. */
  const isOnServer = computed(() => current.value?.kind === 'server')
  /** Damaged or newer files that the user has chosen to browse all the same. */
  const accepted = reactive(new Set<string>())
  /** Why the last file could not be handed over. */
  const refusal = shallowRef<Error | null>(null)
  let remembered = sessionStorage.getItem(rememberedAs)

  function update(next: Tab[]): void {
    const before = all.value.map(({ source }) => source)
    const now = ['local', ...next.map(({ source }) => source)]
    const added = now.slice(1).findLast((source) => !before.includes(source))
    all.value = next
    if (remembered !== null && now.includes(remembered)) selected.value = remembered
    else if (added) selected.value = added
    else if (!now.includes(selected.value)) selected.value = now[before.indexOf(selected.value)] ?? 'local'
    remembered = null
  }

  async function openFile(getFile: () => Promise<ChosenFile | null>): Promise<void> {
    try {
      const file = await getFile()
      const result = file && (await call('tabs.open', { file: file.token }))
      if (result && !result.ok) refusal.value = new Error(result.error.message)
    } catch (error) {
      refusal.value = error as Error
    }
  }

  function chooseAndOpen(): Promise<void> {
    return openFile(() => host().chooseFileToOpen())
  }

  /** One after another, since the web host keeps only the last file that it was given. */
  async function openDropped(files: File[]): Promise<void> {
    for (const file of files) await openFile(() => host().acceptDroppedFile(file))
  }

  /** Asks first if that would lose typed text. */
  async function close(source: string): Promise<void> {
    const edited = useKeyTabs()
      .of(source)
      .filter(({ id }) => draftsOf(id).length > 0)
    if (edited.length > 0 && !(await confirmDiscarding())) return
    for (const { id } of edited) discardDrafts(id)
    await call('tabs.close', { source })
  }

  watch(
    [selected, () => open.value?.source],
    () => {
      sessionStorage.setItem(rememberedAs, selected.value)
      // It was asked about the tab that has just left the front.
      openQuestion.value?.answer(false)
      const tab = open.value
      if (!tab) return workspace.selectSource({ source: 'local', db: 0 }, 'local')
      const db =
        tab.kind === 'server'
          ? tab.connection.address.db
          : tab.contents.keyCounts.findIndex((count) => count > 0)
      workspace.selectSource({ source: tab.source, db: Math.max(db, 0) }, tab.kind)
    },
    { flush: 'sync' },
  )
  onEvent('tabs.changed', update)
  whenConnected(async () => {
    const result = await call('tabs.list', {})
    if (result.ok) update(result.value)
  })

  return {
    all,
    snapshots,
    selected,
    current,
    contents,
    server,
    isOnServer,
    accepted,
    refusal,
    chooseAndOpen,
    openDropped,
    close,
  }
})

function confirmDiscarding(): Promise<boolean> {
  return confirmDanger({
    title: t('Discard your edit?'),
    message: t('What you typed in this tab has not been saved.'),
    action: t('Discard'),
    isElsewhere: true,
  })
}
