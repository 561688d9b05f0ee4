import type { Dispose } from '../base/dispose'
import type { Clock } from './clock'

/** How a store's clock stands to real time. */
export interface ClockSetting {
  /** Where it stands still, in Unix milliseconds. */
  readonly frozenAt: number | null
  /** While it runs, how many milliseconds it is ahead. After a freeze it can be behind. */
  readonly offset: number
}

export const REAL_TIME: ClockSetting = { frozenAt: null, offset: 0 }

export function timeBy({ frozenAt, offset }: ClockSetting, realTime: number): number {
  return frozenAt ?? realTime + offset
}

export function isRealTime({ frozenAt, offset }: ClockSetting): boolean {
  return frozenAt === null && offset === 0
}

/** Ends once real time and jumps together make its length. So a frozen clock leaves nobody waiting for good. */
export class Timeout {
  /** In real time. */
  private due: number
  private stop: Dispose

  constructor(
    private readonly real: Clock,
    private readonly running: Set<Timeout>,
    ms: number,
    private readonly callback: () => void,
  ) {
    this.due = real.now() + ms
    this.stop = real.after(ms, () => this.fire())
    running.add(this)
  }

  /** In milliseconds. Negative once it is overdue. */
  get left(): number {
    return this.due - this.real.now()
  }

  cancel(): void {
    this.stop()
    this.running.delete(this)
  }

  fire(): void {
    if (!this.running.has(this)) return
    this.cancel()
    this.callback()
  }

  shorten(ms: number): void {
    this.stop()
    this.due -= ms
    this.stop = this.real.after(Math.max(this.left, 0), () => this.fire())
  }
}

/** The time that the data goes by, which the user can freeze and move. Housekeeping goes by `real`. */
export class StoreClock {
  setting = REAL_TIME
  /** All that has been taken off the time by setting it back. Idle times count on as if it had not been. */
  setBack = 0
  /** By how much all expiries have been moved since the start. A time that is kept elsewhere must follow. */
  shifted = 0
  private readonly timeouts = new Set<Timeout>()

  constructor(readonly real: Clock) {}

  /** Unix time in whole milliseconds. */
  now(): number {
    return timeBy(this.setting, this.real.now())
  }

  /** How many milliseconds it is ahead of real time now. */
  get lead(): number {
    const realTime = this.real.now()
    return timeBy(this.setting, realTime) - realTime
  }

  timeout(ms: number, callback: () => void): Timeout {
    return new Timeout(this.real, this.timeouts, ms, callback)
  }

  jump(ms: number): void {
    const { frozenAt, offset } = this.setting
    this.setting = frozenAt === null ? { frozenAt, offset: offset + ms } : { frozenAt: frozenAt + ms, offset }
    for (const timeout of this.timeouts) timeout.shorten(ms)
  }

  /** Earliest first, without waiting for the event loop. */
  fireDueTimeouts(): void {
    const due = [...this.timeouts].filter(({ left }) => left <= 0)
    for (const timeout of due.sort((a, b) => a.left - b.left)) timeout.fire()
  }

  /** Changes the setting with no time passing, and returns by how much the time has changed. */
  rebase(setting: ClockSetting): number {
    const realTime = this.real.now()
    const change = timeBy(setting, realTime) - timeBy(this.setting, realTime)
    this.setting = setting
    this.setBack -= change
    return change
  }
}
