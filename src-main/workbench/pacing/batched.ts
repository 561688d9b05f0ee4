import { contained } from '../../../engine'

/** Often enough to look live, and seldom enough that a busy store is not asked for rows all the time. */
export const batchMilliseconds = 100

/** Runs an action a moment after it is first requested, once for all the requests until then. */
export class Batched {
  private timer: NodeJS.Timeout | undefined

  constructor(private readonly action: () => void) {}

  request(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined
      contained(this.action)()
    }, batchMilliseconds)
  }

  cancel(): void {
    clearTimeout(this.timer)
    this.timer = undefined
  }
}
