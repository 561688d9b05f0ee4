import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { outOfMemory } from '../base/out-of-memory'
import type { Args } from '../commands/args'
import type { Transaction } from '../commands/context'
import type { Command } from '../commands/table/command'
import type { Database } from '../keyspace/database'
import type { Keyspace } from '../keyspace/keyspace'
import { KeyRegistry, type KeyInterest } from './key-registry'
import type { Session } from './session'

/** These run at once even after MULTI. */
const NEVER_QUEUED = new Set(['multi', 'exec', 'discard', 'watch', 'quit', 'reset'])

const hadErrors = new CommandError('EXECABORT Transaction discarded because of previous errors.')

export interface Call {
  command: Command
  args: Args
}

export type WatchedKeys = KeyRegistry<SessionTransaction>

export function createWatchedKeys(keyspace: Keyspace): WatchedKeys {
  const spoil = (interest: KeyInterest<SessionTransaction> | undefined): void => {
    for (const transaction of interest?.members ?? []) transaction.watchedKeyChanged = true
  }
  // A flush or swap changes only the keys that exist before it or after it.
  const spoilExisting = (db: number): void => {
    for (const interest of watched.inDatabase(db))
      if (keyspace.databases[db]!.has(interest.key)) spoil(interest)
  }
  // A key that arrives with its time passed expires on being looked at, but no watcher ever saw it.
  let isArriving = false
  const watched: WatchedKeys = new KeyRegistry(keyspace.gate, {
    keyChanged: ({ db, key, incidental }) => incidental || isArriving || spoil(watched.find(db, key)),
    beforeDatabaseChange: spoilExisting,
    databaseChanged: (db) => {
      isArriving = true
      spoilExisting(db)
      isArriving = false
    },
  })
  return watched
}

/** One session's MULTI queue and watched keys. */
export class SessionTransaction implements Transaction {
  isOpen = false
  watchedKeyChanged = false
  /** A command was refused instead of being queued. */
  hasErrors = false
  queued: Call[] = []
  /** Of the queued commands' words. */
  queuedBytes = 0
  readonly watches = new Set<KeyInterest<SessionTransaction>>()

  constructor(
    private readonly session: Session,
    private readonly watchedKeys: WatchedKeys,
  ) {}

  begin(): void {
    this.isOpen = true
  }

  queues(command: Command): boolean {
    return this.isOpen && !NEVER_QUEUED.has(command.name)
  }

  enqueue(command: Command, args: Args): void {
    this.queued.push({ command, args })
    this.queuedBytes += args.byteLength
  }

  /** What would run if the session sent this command now. */
  callsMadeBy(command: Command, args: Args): readonly Call[] {
    return command.name === 'exec' ? this.queued : [{ command, args }]
  }

  execute(): void {
    const { session, queued, hasErrors } = this
    // Looking makes a watched key whose time has passed expire, which counts as a change.
    for (const { db, key } of this.watches) session.keyspace.databases[db]!.has(key)
    const { watchedKeyChanged } = this
    this.discard()
    if (hasErrors) throw hadErrors
    if (watchedKeyChanged) return session.reply.nullArray()
    session.reply.array(queued.length)
    this.runQueued(queued.values())
  }

  discard(): void {
    this.isOpen = this.hasErrors = false
    this.queued = []
    this.queuedBytes = 0
    this.unwatch()
  }

  watch(db: Database, key: Bytes): void {
    // A key that had expired already must go now, or its removal would count as a change.
    db.has(key)
    this.watches.add(this.watchedKeys.add(db.index, key, this))
  }

  unwatch(): void {
    for (const interest of this.watches) this.watchedKeys.remove(interest, this)
    this.watches.clear()
    this.watchedKeyChanged = false
  }

  private runQueued(rest: IterableIterator<Call>): void {
    const { session } = this
    const { dispatcher, memoryLimit } = session.server
    session.withoutBlocking(() => {
      for (const { command, args } of rest) {
        if (memoryLimit.isExhausted && command.is.denyoom) dispatcher.reject(session, command, outOfMemory)
        else dispatcher.call(session, command, args)
        if (session.isSuspended) return dispatcher.onResume(() => this.runQueued(rest))
      }
    })
  }
}
