import type { Dispose } from '../../base/dispose'

/** Something whose changes can be listened to. */
export class Listeners {
  private readonly listeners = new Set<() => void>()

  onChange(listener: () => void): Dispose {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  protected changed(): void {
    for (const listener of this.listeners) listener()
  }
}
