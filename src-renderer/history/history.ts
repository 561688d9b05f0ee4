import { Eraser, History, Pause, Play } from '@lucide/vue'
import { defineStore } from 'pinia'
import { computed, reactive, shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { HistoryFilter, HistoryStatus } from '../../src-main/api/history'
import type { Result } from '../../src-main/api/method'
import { call } from '../api/client'
import { usePreference } from '../api/preferences'
import { onEvent, whenConnected } from '../api/subscriptions'
import { useAction } from '../shell/actions'
import { useLayout } from '../shell/layout'
import { useWorkspace } from '../shell/workspace'
import { textToBytes } from '../ui/bytes'
import { confirmDanger } from '../ui/confirm'
import { formatSize } from '../ui/format'

const noFilters = { pattern: '', origin: null as HistoryFilter['origin'], client: '', command: '' }

/** The state of the local store's history, and which of its changes the panel shows. */
export const useHistory = defineStore('history', () => {
  const workspace = useWorkspace()
  const status = shallowRef<HistoryStatus | null>(null)
  const budgetMegabytes = usePreference('history.budget', 64)
  const view = reactive({ followsKey: false, ...noFilters })

  const followedKey = computed(() =>
    view.followsKey && workspace.kind === 'local' ? workspace.openKey : null,
  )
  const filter = computed<HistoryFilter>(() => ({
    key: followedKey.value && { db: followedKey.value.db, name: followedKey.value.key },
    pattern: textToBytes(view.followsKey ? '' : view.pattern),
    origin: view.origin,
    client: view.client.slice(0, 256),
    command: view.command.slice(0, 256),
  }))
  const isFiltered = computed(
    () => filter.value.pattern.length > 0 || Boolean(view.origin ?? (view.client || view.command)),
  )

  function take(result: Result<HistoryStatus>): void {
    if (result.ok) status.value = result.value
  }

  const applyBudget = async (): Promise<void> =>
    take(await call('history.setBudget', { megabytes: budgetMegabytes.value }))
  const pause = async (paused: boolean): Promise<void> => take(await call('history.pause', { paused }))

  async function clear(): Promise<void> {
    const confirmed = await confirmDanger({
      title: t('Clear the history?'),
      message: t('All {size} of recorded changes go, and can no longer be restored. No key is touched.', {
        size: formatSize(status.value?.usedBytes ?? 0),
      }),
      action: t('Clear'),
      effect: 'final',
    })
    if (confirmed) take(await call('history.clear', {}))
  }

  function clearFilters(): void {
    Object.assign(view, noFilters)
  }

  function showOpenKey(): void {
    clearFilters()
    view.followsKey = true
    useLayout().showPanel('history')
  }

  whenConnected(async () => {
    take(await call('history.watch', {}))
    await applyBudget()
  })
  watch(budgetMegabytes, applyBudget)
  onEvent('history.changed', (changed) => (status.value = changed))

  const isLocal = (): boolean => workspace.database.source === 'local'
  useAction({
    id: 'history-of-key',
    title: t('Show the history of this key'),
    icon: History,
    when: () => isLocal() && workspace.openKey !== null,
    run: showOpenKey,
  })
  useAction({
    id: 'pause-history',
    title: t('Pause history'),
    icon: Pause,
    when: () => isLocal() && !status.value?.isPaused,
    run: () => pause(true),
  })
  useAction({
    id: 'resume-history',
    title: t('Resume history'),
    icon: Play,
    when: () => isLocal() && status.value?.isPaused === true,
    run: () => pause(false),
  })
  useAction({ id: 'clear-history', title: t('Clear history'), icon: Eraser, when: isLocal, run: clear })

  return {
    status,
    budgetMegabytes,
    view,
    followedKey,
    filter,
    isFiltered,
    pause,
    clear,
    clearFilters,
    showOpenKey,
  }
})
