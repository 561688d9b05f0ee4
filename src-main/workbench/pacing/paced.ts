import { contained } from '../../../engine'
import { watchLoad } from './slices'

const shortestGap = 40
export const longestGap = 400

/**
 * Runs an action at once after a quiet spell, and after that once for all the requests in a gap. The gap is short,
 * unless the thread is busy: then redrawing a window would take from the apps the processor that they are using.
 */
export class Paced {
  private timer: NodeJS.Timeout | undefined
  private isDue = false

  constructor(private readonly action: () => void) {}

  request(): void {
    this.isDue = true
    this.timer ??= setTimeout(() => this.runIfDue())
  }

  cancel(): void {
    clearTimeout(this.timer)
    this.timer = undefined
  }

  private runIfDue(): void {
    this.timer = undefined
    if (!this.isDue) return
    this.isDue = false
    this.waitOutGap(shortestGap)
    contained(this.action)()
  }

  private waitOutGap(gap: number): void {
    const isBusy = watchLoad()
    this.timer = setTimeout(() => {
      if (gap < longestGap && isBusy()) this.waitOutGap(gap + shortestGap)
      else this.runIfDue()
    }, shortestGap)
  }
}
