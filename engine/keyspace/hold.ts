/** Keeps the keyspace for one command that spans turns of the event loop, as a script that has overrun does. */
export class Hold {
  isHeld = false
  private readonly waiting: (() => void)[] = []

  take(): void {
    this.isHeld = true
  }

  /** `first` runs before all that have been waiting. */
  release(first: () => void): void {
    this.isHeld = false
    first()
    for (const action of this.waiting.splice(0)) this.after(action)
  }

  /** Runs `action` now, or as soon as the keyspace is free. */
  after(action: () => void): void {
    if (this.isHeld) this.waiting.push(action)
    else action()
  }

  /** As `after`, for an action with a result. */
  whenFree<Result>(action: () => Result): Promise<Result> {
    return new Promise((resolve) => this.after(() => resolve(new Promise((settle) => settle(action())))))
  }
}
