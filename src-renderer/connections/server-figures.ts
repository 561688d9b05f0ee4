import { defineStore } from 'pinia'
import { computed, onWatcherCleanup, shallowRef, watch } from 'vue'
import type { ServerFigures } from '../../src-main/api/connections'
import { call } from '../api/client'
import { useTabs } from '../shell/tabs'

const pauseMilliseconds = 2000

/** The figures of the server in front. No other is polled, and none while the window is hidden. */
export const useServerFigures = defineStore('server-figures', () => {
  const tabs = useTabs()
  const figures = shallowRef<ServerFigures | null>(null)
  const reachable = computed(() => (tabs.server?.link.state === 'open' ? tabs.server.source : null))

  watch(
    reachable,
    (source) => {
      figures.value = null
      if (source === null) return
      let timer: ReturnType<typeof setTimeout> | undefined
      let isCurrent = true
      const poll = async (): Promise<void> => {
        const result = document.hidden ? null : await call('server.figures', { source })
        if (!isCurrent) return
        if (result) figures.value = result.ok ? result.value : null
        timer = setTimeout(() => void poll(), pauseMilliseconds)
      }
      void poll()
      onWatcherCleanup(() => {
        isCurrent = false
        clearTimeout(timer)
      })
    },
    { immediate: true },
  )

  return { figures }
})
