import { computed, onScopeDispose, shallowReactive, watch } from 'vue'
import type { Result } from '../../../src-main/api/method'
import { useJob } from '../../ui/job'
import { useEditor } from './editor'

const restPerEffort = 5

export interface Plan<Answer> {
  /** Null until there is one for what the form says now. */
  readonly answer: Answer | null
  readonly problem: string | null
  /** From 0 to 1 while the first answer is on its way, otherwise null. */
  readonly progress: number | null
}

/**
 * What a form would do, worked out anew as it is typed in and as the key changes. `request` is null while the
 * form is incomplete. A new request cancels the last, and so does closing the form.
 */
export function usePlan<Request, Answer>(
  request: () => Request | null,
  ask: (request: Request, job: string) => Promise<Result<Answer>>,
): Plan<Answer> {
  const editor = useEditor()
  const job = useJob()
  const current = computed(request)
  const state = shallowReactive({ answer: null as Answer | null, problem: null as string | null })
  let timer: ReturnType<typeof setTimeout> | undefined
  let attempt = 0
  let isResting = false
  let isStale = false

  async function work(): Promise<void> {
    const [mine, asked, startedAt] = [++attempt, current.value, performance.now()]
    clearTimeout(timer)
    isStale = false
    isResting = asked !== null
    if (asked === null) return job.cancel()
    const result = await job.run((name) => ask(asked, name))
    if (mine !== attempt) return
    state.answer = result.ok ? result.value : null
    state.problem = result.ok ? null : result.error.message
    timer = setTimeout(wake, restPerEffort * (performance.now() - startedAt))
  }

  function wake(): void {
    isResting = false
    if (isStale) void work()
  }

  watch(
    current,
    () => {
      state.answer = state.problem = null
      void work()
    },
    { immediate: true },
  )
  watch(editor.revision, () => {
    isStale = true
    if (!isResting) void work()
  })
  onScopeDispose(() => {
    attempt++
    clearTimeout(timer)
  })

  return {
    get answer() {
      return state.answer
    },
    get problem() {
      return state.problem
    },
    get progress() {
      return state.answer === null ? (job.progress?.fraction ?? null) : null
    },
  }
}
