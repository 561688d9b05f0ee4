import { Batched } from '../pacing/batched'
import type { WindowSession } from '../window-session'

/** Tells the windows that have joined of changes, in batches, since a test suite can make thousands a second. */
export class Feed {
  private readonly windows = new Set<WindowSession>()
  private readonly report: Batched

  constructor(tell: (window: WindowSession) => void) {
    this.report = new Batched(() => this.windows.forEach((window) => tell(window)))
  }

  join(window: WindowSession): void {
    if (this.windows.has(window)) return
    this.windows.add(window)
    window.onClose(() => this.windows.delete(window))
  }

  changed(): void {
    if (this.windows.size > 0) this.report.request()
  }
}
