import { computed, onScopeDispose, shallowRef, watch, type ComputedRef } from 'vue'
import type { Failure, Result } from '../../src-main/api/method'
import { useOpenKey } from '../keys/open-key'
import { coalesced } from '../ui/coalesced'
import { unlessChanged } from '../ui/same-data'

/** Under steady writes, the editor's rows come first. */
const restMilliseconds = 250

interface KeyAnswer<Value> {
  /** Undefined until the first answer, and after a failure. */
  answer: ComputedRef<Value | undefined>
  failure: ComputedRef<Failure | undefined>
  reload: () => Promise<void>
}

/** Asks about the open key now, and again whenever that changes. Only the latest answer counts. */
export function useKeyAnswer<Value>(ask: () => Promise<Result<Value>>): KeyAnswer<Value> {
  const open = useOpenKey()
  const result = shallowRef<Result<Value>>()
  let [asked, answered] = [0, 0]
  let isDisposed = false

  async function reload(): Promise<void> {
    const number = ++asked
    const latest = await ask()
    if (number > answered) [answered, result.value] = [number, unlessChanged(result.value, latest)]
  }

  async function reloadAndRest(): Promise<void> {
    if (isDisposed) return
    await reload()
    await new Promise((resolve) => setTimeout(resolve, restMilliseconds))
  }

  onScopeDispose(() => (isDisposed = true))
  watch(() => open.revision, coalesced(reloadAndRest), { immediate: true })
  return {
    answer: computed(() => (result.value?.ok ? result.value.value : undefined)),
    failure: computed(() => (result.value?.ok === false ? result.value.error : undefined)),
    reload,
  }
}
