import type { WindowSession } from './window-session'

/** One thing for each window and source, made when first asked for and disposed of when the window goes. */
export class PerSource<Held extends { dispose(): void }> {
  private readonly byWindow = new WeakMap<WindowSession, Map<string, Held>>()

  constructor(private readonly create: (window: WindowSession, source: string) => Held) {}

  get(window: WindowSession, source: string): Held {
    const bySource = this.byWindow.get(window) ?? new Map<string, Held>()
    this.byWindow.set(window, bySource)
    const held = bySource.get(source) ?? this.create(window, source)
    if (!bySource.has(source)) window.onClose(() => held.dispose())
    bySource.set(source, held)
    return held
  }
}
