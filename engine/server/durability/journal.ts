import type { Bytes } from '../../base/bytes'
import type { Args } from '../../commands/args'
import type { Command } from '../../commands/table/command'
import { asSent, asWholeKey, type Outcome } from '../../commands/table/logging'
import type { Keyspace } from '../../keyspace/keyspace'
import { isLapse, type KeyChange, type WriteListener } from '../../keyspace/write-gate'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'
import { ReplyReader, type Reply } from '../../protocol/reply-reader'
import type { Session } from '../session'

/** Where the journal's commands go. */
export interface JournalSink {
  /** Returns the length of the log before the command. */
  add(db: number | undefined, command: LoggedCommand): number
  /** The session's next reply may go out only once all that has been added is in the file. */
  confirmTo(session: Session): void
  /** Something has changed outside any command. The sink should call `settle` soon. */
  hurry(): void
  /** The store has changed in a way that no commands describe. */
  fallBehind(): void
}

/**
 * Turns what passes the write gate into commands that do the same again. A command's changes are logged as it
 * declares, expiries and evictions as deletions, and any other change by the keys' whole new values.
 */
export class Journal implements WriteListener, Outcome {
  readonly changes: KeyChange[] = []
  /** Where the MULTI that has no EXEC yet stands in the log. */
  transactionStart: number | undefined = undefined
  /** How many commands are running, one inside the other. */
  depth = 0
  /** The gate's count of changes, as far as they are logged or among `changes`. */
  private explained: number
  private hasChangedDatabase = false
  /** Expiries that came after a swap, and so must follow it. */
  private readonly later: [db: number, command: LoggedCommand][] = []
  private hasWritten = false
  private isDeaf = false
  private replier: Session | undefined = undefined
  private replyStart = 0
  /** The running command's first argument. Unlike a name in the store, it stays valid without a copy. */
  private usualKey: Bytes | undefined = undefined

  constructor(
    private readonly keyspace: Keyspace,
    private readonly sink: JournalSink,
    private readonly reportBug: (error: unknown) => void,
  ) {
    this.explained = keyspace.gate.changeCount
  }

  keyChanged(change: KeyChange): void {
    if (this.isDeaf) return
    if (!this.keyspace.gate.isExpiringMembers) this.note(change)
    // Last, so that a change which could not be noted makes the log catch up by a rewrite.
    this.explained++
  }

  membersExpired(db: number, key: Bytes, members: readonly Bytes[]): void {
    if (this.isDeaf || members.length === 0) return
    // The log's value may not even be a hash yet. The whole new one is on its way.
    if (this.isUnsettled && this.changes.some((change) => change.db === db && change.key.equals(key))) return
    this.logLapse(db, ['HDEL', key.copy(), ...members])
  }

  databaseChanged(): void {
    if (this.isDeaf) return
    if (this.depth === 0) this.settle()
    else this.hasChangedDatabase = true
  }

  /** Call before each command, nested ones too. */
  begin(args: Args): void {
    if (this.depth === 0) this.settle()
    this.usualKey = args.has(1) ? args.at(1) : undefined
    this.depth++
  }

  end(session: Session, command: Command, replyStart: number): void {
    if (this.hasNews) {
      this.replier = session
      this.replyStart = replyStart
      this.hasWritten ||= command.is.write
      try {
        // A command that fails halfway would fail again, or do the rest.
        if (session.reply.isErrorAt(replyStart) || command.logged === 'whole-keys') this.logWholeKeys()
        else if (command.logged === asSent)
          this.log(session.db.index, session.args.spelling ?? session.args.all)
        else this.logAll(session.db.index, command.logged(session, this))
      } catch (error) {
        this.giveUp(error)
      }
      this.forgetChanges()
    }
    this.usualKey = undefined
    if (--this.depth > 0) return
    this.endTransaction()
    if (this.hasWritten) this.sink.confirmTo(session)
    this.hasWritten = false
  }

  reply(): Reply | undefined {
    return new ReplyReader(this.replier!.reply.written.slice(this.replyStart).view()).next()
  }

  /** Logs what has changed outside any command. */
  settle(): void {
    if (this.depth > 0 || !this.hasNews) return
    try {
      this.logWholeKeys()
    } catch (error) {
      this.giveUp(error)
    }
    this.forgetChanges()
    this.endTransaction()
  }

  /** For a change that the log has already, or gets in another way. */
  overlook(change: () => void): void {
    this.isDeaf = true
    try {
      change()
    } finally {
      this.isDeaf = false
      this.forgetChanges()
    }
  }

  private get hasNews(): boolean {
    return this.changes.length > 0 || this.explained !== this.keyspace.gate.changeCount
  }

  private get isUnsettled(): boolean {
    return this.depth === 0 && this.changes.length > 0
  }

  private note(change: KeyChange): void {
    if (isLapse(change.event) && !this.isUnsettled)
      return this.logLapse(change.db, ['DEL', change.key.copy()])
    const kept = change.key === this.usualKey ? change : { ...change, key: change.key.copy() }
    if (this.changes.push(kept) === 1 && this.depth === 0) this.sink.hurry()
  }

  private logLapse(db: number, command: LoggedCommand): void {
    if (this.hasChangedDatabase) this.later.push([db, command])
    else this.log(db, command)
  }

  private logAll(db: number, commands: readonly LoggedCommand[]): void {
    if (commands.length > 1) this.beginTransaction()
    for (const command of commands) this.log(db, command)
  }

  private log(db: number, command: LoggedCommand): void {
    if (this.depth > 1) this.beginTransaction()
    this.sink.add(db, command)
  }

  private logWholeKeys(): void {
    const { changes, keyspace } = this
    if (this.explained !== keyspace.gate.changeCount) return this.sink.fallBehind()
    if (changes.length > 1) this.beginTransaction()
    for (const [index, { db, key }] of changes.entries()) {
      if (changes[index + 1]?.db === db && changes[index + 1]!.key.equals(key)) continue
      this.log(db, asWholeKey(keyspace, db, key))
    }
  }

  private giveUp(error: unknown): void {
    this.reportBug(error)
    this.sink.fallBehind()
  }

  private forgetChanges(): void {
    while (this.changes.length > 0) this.changes.pop()
    this.explained = this.keyspace.gate.changeCount
    if (!this.hasChangedDatabase) return
    this.hasChangedDatabase = false
    for (const [db, command] of this.later.splice(0)) this.log(db, command)
  }

  private beginTransaction(): void {
    this.transactionStart ??= this.sink.add(undefined, ['MULTI'])
  }

  private endTransaction(): void {
    if (this.transactionStart === undefined) return
    this.transactionStart = undefined
    this.sink.add(undefined, ['EXEC'])
  }
}
