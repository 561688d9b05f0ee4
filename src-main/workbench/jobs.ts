import type { JobControl } from '../../engine'
import { t } from '../../language'
import { Refusal } from './refusal'
import type { WindowSession } from './window-session'

const progressMilliseconds = 100

interface Job {
  readonly name: string
  readonly window: WindowSession
  readonly cancel: () => void
  readonly outcome: Promise<unknown>
}

/** Long work that a window follows and may cancel. A job ends with its window. */
export class Jobs {
  private readonly running = new Set<Job>()

  async run<Result>(
    name: string,
    window: WindowSession,
    work: (control: JobControl) => Promise<Result>,
  ): Promise<Result> {
    const controller = new AbortController()
    const cancel = (): void =>
      controller.abort(new Refusal('cancelled', t('Cancelled. Nothing was changed.')))
    const withdraw = window.onClose(cancel)
    let reportedAt = -Infinity
    const onProgress: JobControl['onProgress'] = (progress) => {
      if (performance.now() - reportedAt < progressMilliseconds) return
      reportedAt = performance.now()
      window.emit('jobs.progress', { job: name, ...progress })
    }
    const outcome = work({ signal: controller.signal, onProgress })
    const job = { name, window, cancel, outcome }
    this.running.add(job)
    try {
      return await outcome
    } finally {
      this.running.delete(job)
      withdraw()
    }
  }

  /** The job may have ended already. */
  cancel(name: string, window: WindowSession): void {
    for (const job of this.running) if (job.name === name && job.window === window) job.cancel()
  }

  /** Resolves once every job has ended and cleaned up. */
  async settled(): Promise<void> {
    await Promise.allSettled([...this.running].map(({ outcome }) => outcome))
  }
}
