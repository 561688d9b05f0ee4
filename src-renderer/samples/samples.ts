import { defineStore } from 'pinia'
import { computed, ref, watch } from 'vue'
import type { KeyRef } from '../../src-main/api/common'
import type { Result } from '../../src-main/api/method'
import type { SampleNames, SampleUse } from '../../src-main/api/store'
import { call } from '../api/client'
import { usePreference } from '../api/preferences'
import { useLayout } from '../shell/layout'
import { useLocalStore } from '../shell/local-store'
import { useWorkspace } from '../shell/workspace'
import { bytesToText } from '../ui/bytes'

/** Loads the sample data, and remembers which keys are samples until the guide is dismissed or they are flushed. */
export const useSamples = defineStore('samples', () => {
  const store = useLocalStore()
  const workspace = useWorkspace()
  const layout = useLayout()
  const names = usePreference<SampleNames | null>('samples.names', null)
  const loading = ref(false)

  const isEmpty = computed(() => store.status?.keyCounts[0] === 0)
  const isShown = computed(() => names.value !== null && holdsSamples(workspace.database))

  /** Answers with the number of keys. */
  async function load(): Promise<Result<number>> {
    loading.value = true
    const result = await call('store.loadSampleData', {})
    loading.value = false
    if (!result.ok) return result
    names.value = result.value.names
    workspace.selectDatabase(0)
    showGuide()
    return { ok: true, value: result.value.keys }
  }

  function showGuide(): void {
    workspace.openKey = null
    layout.showPage('keys')
  }

  function forget(): void {
    if (names.value) names.value = null
  }

  function useOf(keyRef: KeyRef): SampleUse | undefined {
    if (!names.value || !holdsSamples(keyRef)) return undefined
    const name = bytesToText(keyRef.key)
    return (Object.keys(names.value) as SampleUse[]).find((use) => names.value![use].includes(name))
  }

  watch(isEmpty, (empty) => empty && forget(), { immediate: true })

  return { names, loading, isShown, load, showGuide, forget, useOf }
})

function holdsSamples({ source, db }: Omit<KeyRef, 'key'>): boolean {
  return source === 'local' && db === 0
}
