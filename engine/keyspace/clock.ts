import type { Dispose } from '../base/dispose'

export interface Clock {
  /** Unix time in whole milliseconds. */
  now(): number
  /** Calls back once, `ms` from now. */
  after(ms: number, callback: () => void): Dispose
}

/** Node fires a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1

export const systemClock: Clock = {
  now: Date.now,
  after(ms, callback) {
    let timer: NodeJS.Timeout
    const wait = (remaining: number): void => {
      const step = Math.min(remaining, LONGEST_TIMER)
      timer = setTimeout(step < remaining ? () => wait(remaining - step) : callback, step).unref()
    }
    wait(ms)
    return () => clearTimeout(timer)
  },
}

/** Stands still until it is moved. */
export class ManualClock implements Clock {
  private readonly timers = new Set<{ due: number; callback: () => void }>()

  /** Setting `time` directly fires no timer. */
  constructor(public time: number) {}

  now(): number {
    return this.time
  }

  after(ms: number, callback: () => void): Dispose {
    const timer = { due: this.time + ms, callback }
    this.timers.add(timer)
    return () => this.timers.delete(timer)
  }

  /** Jumps forward, then fires the timers that are due, earliest first. */
  advance(ms: number): void {
    this.time += ms
    for (;;) {
      const [timer] = [...this.timers].sort((a, b) => a.due - b.due)
      if (!timer || timer.due > this.time) return
      this.timers.delete(timer)
      timer.callback()
    }
  }
}
