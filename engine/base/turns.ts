/** Runs tasks one at a time, in the order of asking. A task that fails does not stop those after it. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve()

  take<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    const result = this.last.then(task)
    this.last = result.catch(() => undefined)
    return result
  }
}
