import { onScopeDispose, shallowRef, type ShallowRef } from 'vue'
import type { Result } from '../../../src-main/api/method'
import { useLiveRefresh } from '../../shell/workspace'

const pause = 500

/** Blocking writes nothing, so no event tells of it, and the window has to ask. */
export function usePolled<Answer>(ask: () => Promise<Result<Answer>>): Readonly<ShallowRef<Answer | null>> {
  const answer = shallowRef<Answer | null>(null)
  const pollLive = useLiveRefresh(poll)
  let timer: ReturnType<typeof setTimeout> | undefined
  let disposed = false

  async function poll(): Promise<void> {
    const result = await ask()
    answer.value = result.ok ? result.value : null
    if (!disposed) timer = setTimeout(pollLive, pause)
  }

  void poll()
  onScopeDispose(() => {
    disposed = true
    clearTimeout(timer)
  })
  return answer
}
