const shortestRest = 500
const restPerEffort = 10

/** Rations a costly pass over a key that keeps changing, so that repeats take a small share of the time. */
export class Effort {
  private spent = 0
  private endedAt = performance.now()

  /** Milliseconds until the pass may be repeated. */
  get rest(): number {
    const due = this.endedAt + Math.max(shortestRest, restPerEffort * this.spent)
    return Math.max(0, Math.ceil(due - performance.now()))
  }

  async spend<Value>(work: () => Promise<Value>): Promise<Value> {
    const startedAt = performance.now()
    const value = await work()
    this.endedAt = performance.now()
    this.spent += this.endedAt - startedAt
    return value
  }
}
