import { join } from 'node:path'
import type { Saving } from '../../commands/services'
import { PRIVATE_FILE, SNAPSHOT_NAME } from '../../persistence/append-log/log-folder'
import { saveSnapshot } from '../../persistence/save'
import type { Store } from '../store'
import { causeOf } from './disk-failure'

/** Writes dump.rdb in the data folder on request. It is for the user: a start reads only the log. */
export class Saver implements Saving {
  lastSaveTime: number
  count = 0
  hasFailed = false
  /** The gate's `writeCount` when the last finished save began. */
  savedWriteCount = 0
  private running: Promise<void> | undefined = undefined
  private control = new AbortController()

  constructor(private readonly store: Store) {
    this.lastSaveTime = this.unixSeconds
  }

  get isRunning(): boolean {
    return this.running !== undefined
  }

  save(): Promise<void> {
    this.control = new AbortController()
    return (this.running = this.write(this.control.signal).finally(() => (this.running = undefined)))
  }

  async cancel(): Promise<void> {
    this.control.abort()
    await this.running?.catch(() => undefined)
  }

  private get unixSeconds(): number {
    return Math.floor(this.store.keyspace.clock.real.now() / 1000)
  }

  private async write(signal: AbortSignal): Promise<void> {
    const { keyspace, log, options } = this.store
    const path = join(options.directory!, SNAPSHOT_NAME)
    // By the next microtask the transaction has ended, or holds the keyspace.
    if (log?.isInTransaction) await Promise.resolve()
    const { writeCount } = keyspace.gate
    try {
      await saveSnapshot(keyspace, path, { permissions: PRIVATE_FILE, signal, isBackground: true })
    } catch (error) {
      this.hasFailed = true
      throw new Error(`Cannot write ${path}: ${causeOf(error)}.`, { cause: error })
    }
    this.hasFailed = false
    this.savedWriteCount = writeCount
    this.lastSaveTime = this.unixSeconds
    this.count++
  }
}
