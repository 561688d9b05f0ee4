import { isRealTime } from '../../keyspace/store-clock'
import { PRIVATE_FILE, type LogFolder } from '../../persistence/append-log/log-folder'
import type { LogWriter } from '../../persistence/append-log/log-writer'
import { saveSnapshot } from '../../persistence/save'
import type { Store } from '../store'
import { causeOf } from './disk-failure'

/** After a failure: before the log is compacted again, and before a rewrite that writes are waiting for. */
const REST = { compaction: 60_000, needed: 5000 }

/** The sync at the switch holds the thread. Each of these has only what came during the one before, and leaves it less. */
const SYNCS_BEFORE_SWITCH = 3

/** The log, as a rewrite sees it. */
export interface Rewritten {
  readonly isBehind: boolean
  readonly writer: LogWriter
  /** Between commands. Returns the writer that is done with. */
  switchTo(next: LogWriter): LogWriter
  rewriteEnded(hasSucceeded: boolean): void
}

/** Replaces the log with a snapshot of the store, while writes go on into a new file. */
export class Rewriter {
  count = 0
  /** Of the last rewrite. */
  failure: string | undefined = undefined
  private failedAt = -Infinity
  private running: Promise<void> | undefined = undefined
  private control = new AbortController()
  private startsAgain = false

  constructor(
    private readonly store: Store,
    private readonly folder: LogFolder,
    private readonly log: Rewritten,
  ) {}

  get isRunning(): boolean {
    return this.running !== undefined
  }

  get settled(): Promise<void> {
    return this.running ?? Promise.resolve()
  }

  /** Starts a rewrite unless one is running, and resolves when it has ended either way. */
  run(): Promise<void> {
    return (this.running ??= this.rewriteUntilDone())
  }

  /** Starts one if the log has grown as far as the settings allow. */
  consider(bytes: number): void {
    const { values } = this.store.settings
    const growth = values['auto-aof-rewrite-percentage']
    if (growth === 0 || bytes < values['auto-aof-rewrite-min-size']) return
    if (bytes > this.folder.baseBytes * (1 + growth / 100) && this.hasRested(REST.compaction)) void this.run()
  }

  retry(): void {
    if (this.hasRested(REST.needed)) void this.run()
  }

  /** One that is running began too early to be of use. */
  restart(): void {
    this.startsAgain = this.isRunning
    this.control.abort()
    void this.run()
  }

  cancel(): void {
    this.startsAgain = false
    this.control.abort()
  }

  private hasRested(milliseconds: number): boolean {
    return Math.abs(this.store.keyspace.clock.real.now() - this.failedAt) >= milliseconds
  }

  private async rewriteUntilDone(): Promise<void> {
    do {
      this.startsAgain = false
      const { signal } = (this.control = new AbortController())
      try {
        await this.rewrite(signal)
        this.count++
        this.failure = undefined
        this.log.rewriteEnded(true)
      } catch (error) {
        if (!signal.aborted) {
          this.failure = causeOf(error)
          this.failedAt = this.store.keyspace.clock.real.now()
        }
        this.log.rewriteEnded(false)
      }
      // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition -- `restart` sets it meanwhile
    } while (this.startsAgain)
    this.running = undefined
  }

  private async rewrite(signal: AbortSignal): Promise<void> {
    const { folder, log } = this
    const { keyspace } = this.store
    const next = await folder.createIncrement()
    let spare = next.writer
    try {
      // Files that are behind must never be followed by the new one: it counts only together with its base.
      if (!log.isBehind) {
        await folder.list(next.file)
        for (let round = 0; round < SYNCS_BEFORE_SWITCH; round++) await log.writer.sync()
      }
      await keyspace.hold.whenFree(() => {
        signal.throwIfAborted()
        spare = log.switchTo(next.writer)
        // The new file starts with the clock's setting then, without which the base's times mean nothing.
        const needsClockNote = !isRealTime(keyspace.clock.setting)
        return folder.startOver(next.file, async (path) => {
          const options = {
            permissions: PRIVATE_FILE,
            keepExpired: true,
            storeTime: keyspace.clock.now(),
            signal,
            // Writes wait for a log that is behind.
            isBackground: !log.isBehind,
          }
          await Promise.all([saveSnapshot(keyspace, path, options), spare.close()])
          if (!needsClockNote) return
          next.writer.flush()
          await next.writer.sync()
        })
      })
    } finally {
      await spare.close()
    }
  }
}
