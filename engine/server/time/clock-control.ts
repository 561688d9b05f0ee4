import { setImmediate } from 'node:timers/promises'
import type { Asker, ClockService, ClockState } from '../../commands/time/services'
import type { Database } from '../../keyspace/database'
import type { Cause } from '../../keyspace/keyspace'
import { isRealTime, REAL_TIME, type ClockSetting, type StoreClock } from '../../keyspace/store-clock'
import { shiftTimes } from '../../keyspace/time-shift'
import { walkKeys } from '../../persistence/key-walk'
import type { JobControl } from '../../persistence/work'
import { HashValue } from '../../values/hash'
import type { Store } from '../store'
import { Listeners } from './listeners'
import { between, changeDurably, restate } from './logged-change'
import { TimeError } from './time-error'

export const FURTHEST_YEARS = 100
const FURTHEST_LEAD = FURTHEST_YEARS * 365.25 * 24 * 3600 * 1000

/** What a jump would expire. A hash that loses all of its fields counts as a key, and its fields do not count. */
interface JumpPreview {
  keys: number
  fields: number
}

/** Freezes and moves the store's clock. Each change has resolved once a kill would not undo it. */
export class ClockControl extends Listeners implements ClockService {
  private readonly clock: StoreClock

  constructor(private readonly store: Store) {
    super()
    this.clock = store.keyspace.clock
  }

  get state(): ClockState {
    const { setting, lead } = this.clock
    const mode = setting.frozenAt !== null ? 'frozen' : isRealTime(setting) ? 'real' : 'shifted'
    return { mode, now: this.clock.now(), lead }
  }

  freeze({ client }: Asker = {}): Promise<void> {
    return this.adjust({ action: 'clock', client }, () => {
      this.clock.setting = { frozenAt: this.clock.now(), offset: 0 }
    })
  }

  /** Goes on from where it stands. */
  resume({ client }: Asker = {}): Promise<void> {
    return this.adjust({ action: 'clock', client }, () => {
      this.clock.setting = { frozenAt: null, offset: this.clock.lead }
    })
  }

  /** Resolves once all that the jump expires is gone, and the waits that it passes have ended. */
  async advance(ms: number, { client }: Asker = {}): Promise<void> {
    const cause: Cause = { action: 'clock', client }
    await this.adjust(cause, () => {
      this.checkJump(ms)
      this.clock.jump(ms)
    })
    while (await between(this.store, cause, () => this.expireReached())) await setImmediate()
    await this.store.keyspace.hold.whenFree(() => {
      this.clock.fireDueTimeouts()
      this.store.log?.commit()
    })
  }

  /** Returns to real time. Keys and fields keep the time that they have left, and pending entries their idle time. */
  reset({ client }: Asker = {}): Promise<void> {
    const { store, clock } = this
    const { keyspace } = store
    return changeDurably(store, { action: 'clock-reset', client }, () => {
      if (isRealTime(clock.setting)) return
      const used = keyspace.databases.filter(({ size }) => size > 0).map(({ index }) => index)
      restate(store, () =>
        keyspace.gate.changeDatabases(used, () => {
          const change = clock.rebase(REAL_TIME)
          clock.shifted += change
          shiftTimes(keyspace, change)
          keyspace.readClock()
        }),
      )
      this.changed()
    })
  }

  /** What `advance` would expire now. */
  async preview(ms: number, control: JobControl = {}): Promise<JumpPreview> {
    this.checkJump(ms)
    const { keyspace } = this.store
    const from = this.clock.now()
    const to = from + ms
    const counts = { keys: 0, fields: 0 }
    const isReached = ({ table }: Database): boolean =>
      Math.min(table.deadlines.earliestTime, table.memberDeadlines.earliestTime) <= to
    if (!keyspace.databases.some(isReached)) return counts
    await walkKeys(keyspace, control, ({ table }, _, value) => {
      const deadline = table.deadlines.timeOf(value.cell)
      if (deadline < from) return
      let [gone, going] = [0, 0]
      if (value instanceof HashValue && value.earliestMemberExpiry <= to)
        value.forEach((_, __, expiry) => (expiry < from ? gone++ : expiry <= to && going++))
      if (gone > 0 && gone === value.length) return
      if (deadline <= to || (going > 0 && gone + going === value.length)) counts.keys++
      else counts.fields += going
    })
    return counts
  }

  /** For an undo that brings the clock back with the data, whose expiries it moves by `shift`. */
  returnTo(setting: ClockSetting, shift: number): void {
    this.clock.rebase(setting)
    this.clock.shifted += shift
    this.store.keyspace.readClock()
    queueMicrotask(() => this.changed())
  }

  private checkJump(ms: number): void {
    if (Number.isInteger(ms) && ms >= 0 && this.clock.lead + ms <= FURTHEST_LEAD) return
    throw new TimeError(
      'bad-jump',
      `The clock moves forward only, by whole milliseconds, to at most ${FURTHEST_YEARS} years ahead.`,
    )
  }

  private adjust(cause: Cause, change: () => void): Promise<void> {
    return changeDurably(this.store, cause, () => {
      change()
      this.store.log?.noteClock()
      this.changed()
    })
  }

  /** A key lives through its last millisecond, which on a frozen clock never ends. So a jump to it ends it. */
  private expireReached(): boolean {
    const { keyspace, expiresActively } = this.store
    keyspace.operation.now++
    const moreIsDue = expiresActively && keyspace.expireDue()
    keyspace.readClock()
    return moreIsDue
  }
}
