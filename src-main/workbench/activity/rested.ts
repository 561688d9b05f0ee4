const shortestRest = 900
/** Reading may take one part in this many of the source's time. */
const restPerWork = 20
const longestRest = 30_000

/** Keeps a list that can only be read whole, so that paging, filtering and polling do not read it each time. */
export class Rested<Value> {
  private kept: { topic: unknown; value: Promise<Value>; until: number } | undefined
  /** After the last reading, in milliseconds. */
  rest = shortestRest

  /** What was read for another `topic` is not used. */
  get(topic: unknown, read: () => Promise<Value>): Promise<Value> {
    const startedAt = performance.now()
    if (this.kept && this.kept.topic === topic && startedAt < this.kept.until) return this.kept.value
    const value = read().finally(() => {
      const now = performance.now()
      this.rest = Math.min(Math.max((now - startedAt) * restPerWork, shortestRest), longestRest)
      kept.until = now + this.rest
    })
    const kept = (this.kept = { topic, value, until: Infinity })
    return value
  }

  /** The next `get` reads again. */
  dispose(): void {
    this.kept = undefined
  }
}
