import { onScopeDispose, shallowReactive } from 'vue'
import { call } from '../api/client'
import { onEvent } from '../api/subscriptions'

export interface Job {
  /** Null while nothing runs. `keys` counts whatever the job goes through. */
  readonly progress: { fraction: number; keys: number } | null
  /** Gives `start` a name for its call. A run that is still under way is cancelled. */
  run: <Outcome>(start: (job: string) => Promise<Outcome>) => Promise<Outcome>
  /** The call then answers `cancelled`, unless it finished first. */
  cancel: () => void
  /** Makes a dialog's way out, which stops what runs, and closes only when nothing does. */
  cancellingFirst: (close: () => void) => () => void
}

/** Follows one long call at a time, and cancels it when its component goes. */
export function useJob(): Job {
  let current: string | undefined
  const state = shallowReactive({ progress: null as Job['progress'], run, cancel, cancellingFirst })

  async function run<Outcome>(start: (job: string) => Promise<Outcome>): Promise<Outcome> {
    cancel()
    const job = (current = crypto.getRandomValues(new Uint32Array(2)).join('-'))
    state.progress = { fraction: 0, keys: 0 }
    const outcome = await start(job)
    if (current === job) {
      current = undefined
      state.progress = null
    }
    return outcome
  }

  function cancel(): void {
    if (current !== undefined) void call('jobs.cancel', { job: current })
  }

  function cancellingFirst(close: () => void): () => void {
    return () => (state.progress ? cancel() : close())
  }

  onEvent('jobs.progress', ({ job, ...progress }) => {
    if (job === current) state.progress = progress
  })
  onScopeDispose(cancel)
  return state
}
