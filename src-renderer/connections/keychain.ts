import { ref, watchEffect, type Ref } from 'vue'
import { call } from '../api/client'

/** Whether secrets can be saved; null until that is known. Asking may raise a system prompt, so it waits to matter. */
export function useKeychain(matters: () => boolean): Ref<boolean | null> {
  const hasKeychain = ref<boolean | null>(null)
  let hasAsked = false
  watchEffect(() => {
    if (hasAsked || !matters()) return
    hasAsked = true
    void call('connections.hasKeychain', {}).then((result) => (hasKeychain.value = result.ok && result.value))
  })
  return hasKeychain
}
