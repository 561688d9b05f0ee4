import { History, type Engine } from '../../../engine'
import type { WindowSession } from '../window-session'

/** Long enough for a page to reload. */
const graceMilliseconds = 10_000

/** Has history on while a window is attached and has not paused it. What was recorded stays for the next window. */
export class HistoryKeeper {
  readonly history: History
  isPaused = false
  private windows = 0
  private leaving: NodeJS.Timeout | undefined

  constructor(private readonly engine: Engine) {
    this.history = new History(engine.changes, engine.keyspace)
  }

  attach(window: WindowSession): void {
    this.windows++
    clearTimeout(this.leaving)
    this.apply()
    window.onClose(() => {
      if (--this.windows === 0) this.leaving = setTimeout(() => this.apply(), graceMilliseconds).unref()
    })
  }

  pause(isPaused: boolean): void {
    this.isPaused = isPaused
    this.apply()
  }

  private apply(): void {
    this.engine.keyspace.hold.after(() =>
      this.windows > 0 && !this.isPaused ? this.history.start() : this.history.stop(),
    )
  }
}
