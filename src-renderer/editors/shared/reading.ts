import { onScopeDispose, shallowReactive, watch, type WatchSource } from 'vue'
import type { Failure, Result } from '../../../src-main/api/method'
import { coalesced } from '../../ui/coalesced'
import { useEditor } from './editor'

interface Reading<Value> {
  /** Undefined until the first answer. It outlasts a failure. */
  readonly value: Value | undefined
  readonly failure: Failure | null
}

/** Reads at once, and again when the key or one of `inputs` changes, with at most one request in flight. */
export function useReading<Value>(
  read: () => Promise<Result<Value>> | Result<Value>,
  ...inputs: WatchSource[]
): Reading<Value> {
  const reading = shallowReactive({ value: undefined as Value | undefined, failure: null as Failure | null })
  let isDisposed = false

  const request = coalesced(async () => {
    if (isDisposed) return
    const result = await read()
    reading.failure = result.ok ? null : result.error
    if (result.ok) reading.value = result.value
  })

  watch([useEditor().revision, ...inputs], request, { immediate: true })
  onScopeDispose(() => (isDisposed = true))
  return reading
}
