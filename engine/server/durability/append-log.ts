import { CommandError } from '../../base/command-error'
import type { Dispose } from '../../base/dispose'
import type { Log } from '../../commands/services'
import { isRealTime } from '../../keyspace/store-clock'
import { formatClockNote } from '../../persistence/append-log/clock-note'
import type { LogFolder } from '../../persistence/append-log/log-folder'
import type { LoggedCommand, LogWriter } from '../../persistence/append-log/log-writer'
import type { Session } from '../session'
import type { Store } from '../store'
import { causeOf } from './disk-failure'
import { Journal, type JournalSink } from './journal'
import { replayLog } from './replay'
import { commandsThatRebuild } from './restatement'
import { Rewriter, type Rewritten } from './rewriter'

const SYNC_INTERVAL = 1000
/** A long transaction or script goes to the file in pieces of this size. */
const SPILL_BYTES = 2 ** 20
/** A store up to this size goes into the log as commands. That is quicker than the syncs of a rewrite. */
const RESTATED_BYTES = 2 ** 20

const catchingUp = new CommandError(
  'TRYAGAIN An import or a restore is being saved. Writes go on in a moment.',
)

/** A place in the log, inside a command that is still running. */
export interface LogMark {
  length: number
  transactionStart: number | undefined
}

/** Keeps the files of the log level with the store, and keeps writes from being acknowledged when it cannot. */
export class AppendLog implements Log, JournalSink, Rewritten {
  readonly journal: Journal
  readonly rewriter: Rewriter
  /** Why writes are refused, such as "no space left on device". */
  failure: string | undefined = undefined
  /** The files lack a change that only a rewrite can give them. Writes wait for that. */
  isBehind = false
  /** How often it has fallen behind. */
  setbacks = 0
  /** Nothing more is logged. */
  isSealed = false
  hasUncommitted = false
  /** What happens now cannot follow what the file holds, so it is left to the next base. */
  private isMuted = false
  private isSyncing = false
  private writeFailure: string | undefined = undefined
  /** Their replies are waiting for the next commit. */
  private unconfirmed: Session[] = []
  private readonly unsubscribe: Dispose
  private cancelTick: Dispose

  constructor(
    private readonly store: Store,
    readonly folder: LogFolder,
    public writer: LogWriter,
  ) {
    const { keyspace } = store
    this.journal = new Journal(keyspace, this, store.reportBug)
    this.rewriter = new Rewriter(store, folder, this)
    this.unsubscribe = keyspace.gate.subscribe(this.journal)
    this.cancelTick = keyspace.clock.real.after(SYNC_INTERVAL, () => this.tick())
  }

  get bytes(): number {
    return this.folder.earlierBytes + this.writer.length
  }

  get isSynced(): boolean {
    return !this.isBehind && this.writer.isSynced
  }

  get isRewriting(): boolean {
    return this.rewriter.isRunning
  }

  get isInTransaction(): boolean {
    return this.journal.depth > 1
  }

  get mark(): LogMark {
    return { length: this.writer.length, transactionStart: this.journal.transactionStart }
  }

  /** Why the session may not write now, if it may not. Those on the port wait for an import instead. */
  refusalFor(session: Session): CommandError | undefined {
    if (this.failure !== undefined)
      return new CommandError(`MISCONF Errors writing to the AOF file: ${this.failure}`)
    return this.isBehind && session.isUnseen ? catchingUp : undefined
  }

  add(db: number | undefined, command: LoggedCommand): number {
    const { writer } = this
    const { length } = writer
    if (this.isMuted) return length
    if (db !== undefined) writer.select(db)
    writer.add(command)
    this.hasUncommitted = true
    if (writer.waitingBytes >= SPILL_BYTES && this.writeFailure === undefined) this.flush()
    return length
  }

  /** Logs how the store's clock is set. */
  noteClock(): void {
    if (this.isMuted) return
    this.writer.annotate(formatClockNote(this.store.keyspace.clock.setting))
    this.hasUncommitted = true
  }

  /** Between commands, for a change to any of the data and to the clock. The log takes it whole or not at all. */
  restate(change: () => void): void {
    const { keyspace } = this.store
    this.journal.settle()
    this.journal.overlook(change)
    if (keyspace.space.heap.allocatedBytes > RESTATED_BYTES) return this.fallBehind()
    this.add(undefined, ['MULTI'])
    this.noteClock()
    for (const [db, command] of commandsThatRebuild(keyspace)) this.add(db, command)
    this.add(undefined, ['EXEC'])
  }

  /** Resolves once every change so far would outlive a kill, or rejects with the cause. */
  async written(): Promise<void> {
    if (this.isBehind || !this.commit()) await this.sync()
    if (this.isSealed) throw new Error('the store is closing')
  }

  confirmTo(session: Session): void {
    const { unconfirmed } = this
    if (this.isBehind || this.isSealed) session.kill()
    else if (unconfirmed.length === 0 || session !== unconfirmed[unconfirmed.length - 1])
      unconfirmed.push(session)
  }

  hurry(): void {
    queueMicrotask(() => this.commit())
  }

  fallBehind(): void {
    this.flush()
    this.confirm()
    this.setbacks++
    this.isBehind = this.isMuted = true
    this.update()
    if (!this.isSealed) this.rewriter.restart()
  }

  /**
   * Writes all that is waiting, in one go for every client, before their replies leave. Where that fails, those who
   * wrote are cut off, since their replies would promise too much. Returns whether it succeeded.
   */
  commit(): boolean {
    this.journal.settle()
    if (this.hasUncommitted && !this.isMuted) {
      this.flush()
      this.hasUncommitted = this.writeFailure !== undefined
      if (this.store.settings.values.appendfsync === 'always' && this.writeFailure === undefined)
        this.syncNow()
      if (!this.isSealed) this.rewriter.consider(this.bytes)
    }
    this.confirm()
    return this.writeFailure === undefined
  }

  /** As `commit`, for a client inside the process, which gets this error in place of its reply. */
  commitFor(session: Session): CommandError | undefined {
    const hasWritten = this.unconfirmed.includes(session)
    return hasWritten && !this.commit() ? this.refusalFor(session) : undefined
  }

  /** Resolves once every change so far is on the disk itself, or rejects with the cause. */
  async sync(): Promise<void> {
    this.commit()
    if (this.isBehind && !this.isSealed) await this.rewriter.run()
    if (this.isBehind || !this.commit()) throw new Error(this.failure ?? 'the store is closing')
    try {
      await this.writer.sync()
    } catch (error) {
      throw new Error(this.syncFailed(error), { cause: error })
    }
  }

  startRewrite(): void {
    void this.rewriter.run()
  }

  switchTo(next: LogWriter): LogWriter {
    const previous = this.writer
    if (!this.isBehind) {
      // No write may be on the disk before one that came earlier.
      if (this.commit()) this.syncNow()
      if (this.failure !== undefined) throw new Error(this.failure)
    }
    this.writer = next
    this.isMuted = false
    this.writeFailure = undefined
    if (!isRealTime(this.store.keyspace.clock.setting)) this.noteClock()
    return previous
  }

  rewriteEnded(hasSucceeded: boolean): void {
    if (hasSucceeded) this.isBehind = this.isMuted
    else this.isMuted = this.isBehind
    this.update()
  }

  /** Takes the log back to the mark, and then the store back to the log. The keyspace must be held meanwhile. */
  async returnTo({ length, transactionStart }: LogMark): Promise<void> {
    const { store, journal, folder } = this
    const { keyspace } = store
    try {
      this.writer.cutTo(length)
      journal.transactionStart = transactionStart
      if (!this.commit() || this.isBehind) throw new Error(this.failure ?? 'the log is incomplete')
      const staging = keyspace.createStaging()
      await folder.exclusively(() => replayLog(store, staging, folder.path, { runsOpenTransaction: true }))
      journal.overlook(() => {
        keyspace.flush()
        keyspace.absorb(staging)
      })
    } catch (error) {
      if (this.isSealed) return
      this.fallBehind()
      throw error
    }
  }

  /** For quitting in the middle of a script: its transaction stays out of the log, and so does all that follows. */
  seal(): void {
    const { transactionStart } = this.journal
    if (this.isSealed) return
    if (transactionStart !== undefined && !this.isMuted) this.writer.cutTo(transactionStart)
    this.commit()
    this.isSealed = this.isMuted = true
    this.rewriter.cancel()
  }

  /** Rejects if the files lack some of the store. */
  async close(): Promise<void> {
    this.cancelTick()
    try {
      await this.sync()
    } finally {
      this.isSealed = true
      this.unsubscribe()
      this.rewriter.cancel()
      await this.rewriter.settled
      await this.writer.close()
    }
  }

  private flush(): void {
    if (this.isMuted) return
    const earlier = this.writeFailure
    try {
      this.writer.flush()
      this.writeFailure = undefined
    } catch (error) {
      this.writeFailure = causeOf(error)
    }
    if (this.writeFailure !== earlier) this.update()
  }

  private confirm(): void {
    const { unconfirmed } = this
    if (unconfirmed.length === 0) return
    this.unconfirmed = []
    if (this.writeFailure !== undefined) for (const session of unconfirmed) session.kill()
  }

  private syncNow(): void {
    try {
      this.writer.syncNow()
    } catch (error) {
      this.syncFailed(error)
    }
  }

  /** The system may have dropped what it could not sync, so a second try would prove nothing. */
  private syncFailed(error: unknown): string {
    const cause = causeOf(error)
    this.isMuted = true
    this.writeFailure = cause
    this.fallBehind()
    return cause
  }

  private update(): void {
    const failure = this.writeFailure ?? (this.isBehind ? this.rewriter.failure : undefined)
    if (failure !== this.failure) this.store.options.onLogFailure?.(failure)
    this.failure = failure
    this.store.pause.holdWrites(this.isBehind && failure === undefined)
  }

  private tick(): void {
    const { keyspace, settings } = this.store
    this.cancelTick = keyspace.clock.real.after(SYNC_INTERVAL, () => this.tick())
    if (this.isSealed) return
    if (this.isBehind) return this.rewriter.retry()
    if (!this.commit() || settings.values.appendfsync === 'no' || this.isSyncing) return
    this.isSyncing = true
    this.writer
      .sync()
      .catch((error: unknown) => this.syncFailed(error))
      .finally(() => (this.isSyncing = false))
  }
}
