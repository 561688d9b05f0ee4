import { defineStore } from 'pinia'
import { computed } from 'vue'
import type { KeyLayout, KeyOrder } from '../../src-main/api/keys'
import { usePreference } from '../api/preferences'
import { textToBytes } from '../ui/bytes'

/** How the user wants keys laid out: in folders split at a separator, or as a sorted list. */
export const useKeyLayout = defineStore('key-layout', () => {
  const separator = usePreference('keys.separator', ':')
  const isList = usePreference('keys.list', false)
  const order = usePreference<KeyOrder>('keys.order', { by: 'name', descending: false })

  const current = computed<KeyLayout>(() =>
    isList.value ? { ...order.value } : { separator: textToBytes(separator.value) },
  )

  /** Starts at the end that people look for: the largest, the longest idle, the soonest to expire. */
  function sortBy(by: KeyOrder['by']): void {
    order.value = { by, descending: by === 'size' || by === 'idle' }
    isList.value = true
  }

  return { separator, isList, order, current, sortBy }
})
