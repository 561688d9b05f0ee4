import { shallowReactive, watch, type Ref } from 'vue'
import type { Output } from '../../../src-main/api'
import type { KeyRef, KeyType } from '../../../src-main/api/common'
import type { SuggestedKey } from '../../../src-main/api/editors/combine'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { textToBytes } from '../../ui/bytes'

const mostSuggestions = 50

interface KeySuggestions {
  keys: SuggestedKey[]
  /** `cut`: there may be more than are shown. */
  state: 'searching' | 'complete' | 'cut'
  problem: string | null
}

/** Searches beside `own` a stretch at a time, until there are enough keys or `text` changes. */
export function useKeySuggestions(
  own: KeyRef,
  types: KeyType[],
  text: Ref<string>,
): Readonly<KeySuggestions> {
  const found = shallowReactive<KeySuggestions>({ keys: [], state: 'searching', problem: null })

  async function search(sought: Uint8Array, signal: AbortSignal): Promise<void> {
    let keys: SuggestedKey[] = []
    let cursor: string | null = null
    for (found.state = 'searching'; found.state === 'searching';) {
      const result: Result<Output<'combine.suggest'>> = await call('combine.suggest', {
        ...own,
        types,
        text: sought,
        cursor,
      })
      if (signal.aborted) return
      found.problem = result.ok ? null : result.error.message
      keys = result.ok ? keys.concat(result.value.keys) : []
      cursor = result.ok ? result.value.cursor : null
      found.keys = keys.slice(0, mostSuggestions)
      if (keys.length > mostSuggestions) found.state = 'cut'
      else if (cursor === null) found.state = 'complete'
    }
  }

  watch(
    text,
    (typed, _, onCleanup) => {
      const controller = new AbortController()
      onCleanup(() => controller.abort())
      void search(textToBytes(typed), controller.signal)
    },
    { immediate: true },
  )
  return found
}
