import { defineStore } from 'pinia'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import type { ChosenFile } from '../../src-main/api/snapshots'
import type { Tab } from '../../src-main/api/tabs'
import { call, host } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { useWorkspace } from './workspace'

const rememberedAs = 'keyglass.tab'

/** The snapshots that are open beside the local store, and which tab is in front. */
export const useTabs = defineStore('tabs', () => {
  const workspace = useWorkspace()
  const all = shallowRef<Tab[]>([])
  const snapshots = computed(() => all.value.filter((tab) => tab.kind === 'snapshot'))
  /** A source's name. The workspace follows it only once there are keys to show. */
  const selected = ref('local')
  const current = computed(() => all.value.find(({ source }) => source === selected.value))
  const contents = computed(() => (current.value?.state === 'open' ? current.value.contents : undefined))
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

  async function open(getFile: () => Promise<ChosenFile | null>): Promise<void> {
    try {
      const file = await getFile()
      const result = file && (await call('tabs.open', { file: file.token }))
      if (result && !result.ok) refusal.value = new Error(result.error.message)
    } catch (error) {
      refusal.value = error as Error
    }
  }

  function chooseAndOpen(): Promise<void> {
    return open(() => host().chooseFileToOpen())
  }

  /** One after another, since the web host keeps only the last file that it was given. */
  async function openDropped(files: File[]): Promise<void> {
    for (const file of files) await open(() => host().acceptDroppedFile(file))
  }

  function close(source: string): void {
    void call('tabs.close', { source })
  }

  watch(
    [selected, contents],
    () => {
      sessionStorage.setItem(rememberedAs, selected.value)
      const firstUsed = contents.value?.keyCounts.findIndex((count) => count > 0) ?? 0
      if (contents.value)
        workspace.selectSource({ source: selected.value, db: Math.max(firstUsed, 0) }, 'snapshot')
      else workspace.selectSource({ source: 'local', db: 0 }, 'local')
    },
    { flush: 'sync' },
  )
  onEvent('tabs.changed', update)
  whenConnected(async () => {
    const result = await call('tabs.list', {})
    if (result.ok) update(result.value)
  })

  return { all, snapshots, selected, current, contents, accepted, refusal, chooseAndOpen, openDropped, close }
})
