import { onScopeDispose, shallowReactive, watch } from 'vue'
import type { Failure, Result } from '../../src-main/api/method'
import { useJob } from '../ui/job'

/** Each preview goes through every key, so it waits for a pause in the typing. */
const typingPause = 120

export interface Preview<Outcome> {
  /** The last one that came, which stays on show while the next is worked out. */
  readonly outcome: Outcome | null
  readonly failure: Failure | null
  /** Whether `outcome` is for the choices as they are now. */
  readonly isCurrent: boolean
  /** For when the data has changed, and the choices have not. */
  refresh: () => void
}

/** Keeps what a dialog says will happen in step with the user's choices. While those are null, nothing is asked. */
export function usePreview<Choices, Outcome>(
  choices: () => Choices | null,
  ask: (job: string, choices: Choices) => Promise<Result<Outcome>>,
): Preview<Outcome> {
  const job = useJob()
  const state = shallowReactive({
    outcome: null as Outcome | null,
    failure: null as Failure | null,
    isCurrent: false,
    refresh: () => void (job.progress ?? load()),
  })
  let timer: ReturnType<typeof setTimeout> | undefined

  async function load(): Promise<void> {
    const asked = choices()
    if (asked === null) return
    const result = await job.run((name) => ask(name, asked))
    if (asked !== choices() || (!result.ok && result.error.code === 'cancelled')) return
    state.outcome = result.ok ? result.value : null
    state.failure = result.ok ? null : result.error
    state.isCurrent = result.ok
  }

  watch(
    choices,
    (_, before) => {
      state.isCurrent = false
      job.cancel()
      clearTimeout(timer)
      timer = setTimeout(() => void load(), before ? typingPause : 0)
    },
    { immediate: true, flush: 'sync' },
  )
  onScopeDispose(() => clearTimeout(timer))
  return state
}
