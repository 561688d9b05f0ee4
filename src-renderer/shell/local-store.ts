import { defineStore } from 'pinia'
import { computed, shallowRef } from 'vue'
import type { StoreStatus } from '../../src-main/api/store'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'

/** The embedded store's status, kept current. It is null until the first answer. */
export const useLocalStore = defineStore('local-store', () => {
  const status = shallowRef<StoreStatus | null>(null)
  const totalKeys = computed(() => status.value?.keyCounts.reduce((sum, count) => sum + count, 0) ?? 0)
  const url = computed(() => (status.value?.port.state === 'listening' ? status.value.port.url : null))

  async function refresh(): Promise<void> {
    const result = await call('store.status', {})
    if (result.ok) status.value = result.value
  }

  onEvent('store.status', (next) => (status.value = next))
  whenConnected(refresh)

  return { status, totalKeys, url, refresh }
})
