import type { EventName, Events, WindowCalls } from '../api'

/** One attached window. What a service keeps for a window, it lets go of in `onClose`. */
export class WindowSession {
  private readonly disposals = new Set<() => void>()
  private closed = false

  constructor(private readonly deliver: WindowCalls['emit']) {}

  emit<Name extends EventName>(name: Name, payload: Events[Name]): void {
    if (!this.closed) this.deliver(name, payload)
  }

  /** Runs `dispose` at once if the window has gone already. Returns a way to withdraw it. */
  onClose(dispose: () => void): () => void {
    if (this.closed) dispose()
    else this.disposals.add(dispose)
    return () => this.disposals.delete(dispose)
  }

  close(): void {
    this.closed = true
    for (const dispose of this.disposals) dispose()
    this.disposals.clear()
  }
}
