import { onScopeDispose, watch } from 'vue'
import type { EventName, Events } from '../../src-main/api'
import { link, on } from './client'

// Each of these lasts as long as the component or store that calls it.

/**
 * Runs `start` now if the link is open, and each time it opens again. The workbench forgets a window
 * whose link dropped, so this is the place to subscribe and to load.
 */
export function whenConnected(start: () => unknown): void {
  watch(
    link,
    ({ state }) => {
      if (state === 'open') start()
    },
    { immediate: true },
  )
}

export function onEvent<Name extends EventName>(name: Name, listener: (payload: Events[Name]) => void): void {
  onScopeDispose(on(name, listener))
}
