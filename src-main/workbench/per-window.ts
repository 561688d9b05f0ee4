import type { WindowSession } from './window-session'

/** One thing for each window, disposed of when another takes its place or the window goes. */
export class PerWindow<Held extends { dispose(): void }> {
  private readonly held = new Map<WindowSession, { value: Held; withdraw: () => void }>()

  get(window: WindowSession): Held | undefined {
    return this.held.get(window)?.value
  }

  set(window: WindowSession, value: Held): void {
    this.clear(window)
    const entry = { value, withdraw: () => {} }
    this.held.set(window, entry)
    entry.withdraw = window.onClose(() => this.clear(window))
  }

  clear(window: WindowSession): void {
    const entry = this.held.get(window)
    this.held.delete(window)
    entry?.withdraw()
    entry?.value.dispose()
  }
}
