import type { Dispose } from '../base/dispose'
import type { Args } from '../commands/args'
import type { Tracking, TrackingOptions } from '../commands/services'
import type { Command } from '../commands/table/command'
import { keyPositions } from '../commands/table/key-specs'
import { isLapse, type KeyChange, type WriteListener } from '../keyspace/write-gate'
import type { ReplyTree } from '../protocol/reply-writer'
import type { Session } from './session'
import type { Store } from './store'

const INVALIDATION_CHANNEL = '__redis__:invalidate'

/** Client-side caching: remembers who has read which key, in any database, and tells them when it changes. */
export class KeyTracker implements Tracking, WriteListener {
  readonly sessions = new Set<Session>()
  /** Client ids by key, oldest key first. An id may outlive its client, until the key next changes. */
  readonly readers = new Map<string, Set<number>>()
  /** Ids in `readers`, over all keys. */
  readCount = 0
  private readonly broadcasters = new Set<Session>()
  /** Keys to announce once the command has ended, so that each prefix gets one message. */
  private readonly broadcasts = new Map<Session, Map<string, Set<string>>>()
  private readonly flushed = new Set<Session>()
  private unsubscribe: Dispose | undefined

  constructor(private readonly store: Store) {}

  get prefixCount(): number {
    return new Set([...this.broadcasters].flatMap(({ tracking }) => tracking?.prefixes ?? [])).size
  }

  start(session: Session, options: TrackingOptions): void {
    session.tracking = options
    this.sessions.add(session)
    if (options.mode === 'broadcast') this.broadcasters.add(session)
    this.unsubscribe ??= this.store.keyspace.gate.subscribe(this)
  }

  stop(session: Session): void {
    session.tracking = undefined
    this.broadcasters.delete(session)
    this.sessions.delete(session)
  }

  /** `session` is the client that caches, which for a command of a script is the script's caller. */
  commandRan(session: Session, command: Command, args: Args): void {
    if (!session.tracking || !command.is.readonly || command.group === 'scripting') return
    const { mode, exceptionLasts } = session.tracking
    if (mode === 'broadcast' || (mode !== 'default' && (mode === 'optin') !== exceptionLasts > 0)) return
    for (const position of keyPositions(command.keys, args) ?? []) {
      const key = args.at(position).toString()
      const ids = this.readers.get(key) ?? new Set()
      if (!ids.has(session.id)) this.readCount++
      this.readers.set(key, ids.add(session.id))
    }
  }

  keyChanged(change: KeyChange): void {
    if (change.incidental) return
    const key = change.key.toString()
    const writer = isLapse(change.event) ? undefined : this.store.dispatcher.current
    this.invalidate(key, writer)
    for (const session of this.broadcasters) {
      const prefix = session.tracking?.prefixes.find((candidate) => key.startsWith(candidate))
      if (prefix === undefined || (session.tracking?.noLoop && session === writer)) continue
      const byPrefix = this.broadcasts.get(session) ?? new Map<string, Set<string>>()
      this.broadcasts.set(session, byPrefix.set(prefix, (byPrefix.get(prefix) ?? new Set()).add(key)))
    }
  }

  databaseChanged(): void {
    this.forgetReaders()
    for (const session of this.sessions) this.flushed.add(session)
  }

  /** Runs between commands. */
  settle(): void {
    if (!this.unsubscribe) return
    // What a client has read outlasts its tracking, as in Redis: it may turn tracking on again with its cache intact.
    if (this.sessions.size === 0 && this.readers.size === 0) {
      this.unsubscribe()
      this.unsubscribe = undefined
    }
    for (const session of this.flushed) this.tell(session, null)
    for (const [session, byPrefix] of this.broadcasts)
      for (const keys of byPrefix.values()) this.tell(session, [...keys].sort())
    this.flushed.clear()
    this.broadcasts.clear()
    const limit = this.store.settings.values['tracking-table-max-keys'] || Infinity
    if (this.readers.size <= limit) return
    // Dropping a batch at a time, since finding a Map's oldest entry gets slower as entries before it go.
    for (const key of this.readers.keys()) {
      if (this.readers.size <= Math.ceil(limit * 0.99)) break
      this.invalidate(key, undefined)
    }
  }

  private forgetReaders(): void {
    this.readers.clear()
    this.readCount = 0
  }

  private invalidate(key: string, writer: Session | undefined): void {
    for (const id of this.readers.get(key) ?? []) {
      this.readCount--
      const session = this.store.clients.get(id)
      if (!session?.tracking || session.tracking.mode === 'broadcast') continue
      if (!session.tracking.noLoop || session !== writer) this.tell(session, [key])
    }
    this.readers.delete(key)
  }

  /** Null stands for every key. */
  private tell(session: Session, keys: ReplyTree): void {
    const { tracking } = session
    if (!tracking) return
    const target = tracking.redirect === 0 ? session : this.store.clients.get(tracking.redirect)
    if (!target) {
      tracking.redirectIsBroken = true
      if (session.reply.protocol === 3) session.push(['tracking-redir-broken', tracking.redirect])
    } else if (target.reply.protocol === 3) target.push(['invalidate', keys])
    else if (tracking.redirect !== 0 && target.isSubscribed)
      target.push(['message', INVALIDATION_CHANNEL, keys])
  }
}
