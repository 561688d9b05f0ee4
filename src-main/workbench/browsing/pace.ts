import { setTimeout as sleep } from 'node:timers/promises'
import type { Source } from '../../sources/source'

const shortestRest = 10
const longestRest = 500

/** Spaces the steps of long work on a server, and spaces them further when it is slow to answer. */
export class Pace {
  private quickest = Infinity
  private dueAt = 0

  constructor(private readonly source: Source) {}

  async step<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.source.server) return work()
    await this.rest()
    const startedAt = performance.now()
    const result = await work()
    const took = performance.now() - startedAt
    // The quickest step is mostly the network's time, which costs the server nothing.
    this.quickest = Math.min(this.quickest, took)
    this.dueAt = startedAt + took + Math.min(longestRest, shortestRest + 2 * (took - this.quickest))
    return result
  }

  async rest(): Promise<void> {
    const left = this.dueAt - performance.now()
    if (left > 0) await sleep(left)
  }
}
