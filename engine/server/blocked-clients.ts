import type { CommandError } from '../base/command-error'
import type { Wait } from '../commands/context'
import type { Keyspace } from '../keyspace/keyspace'
import type { Timeout } from '../keyspace/store-clock'
import { KeyRegistry, type KeyInterest } from './key-registry'
import type { Session } from './session'

interface Blocked {
  wait: Wait
  interests: KeyInterest<Session>[]
  timeout: Timeout | undefined
  nextTry?: Timeout
  /** Spent on trying the command, not on waiting. */
  microseconds: number
}

/** Sessions waiting for a key. Each key serves its waiters in the order they came. */
export class BlockedClients {
  readonly keys: KeyRegistry<Session>
  private readonly blocked = new Map<Session, Blocked>()
  private readonly changedKeys = new Set<KeyInterest<Session>>()
  /** How many waits have `wakesOnLoss`. Without any, a key that runs dry ends its round at once. */
  private lossWatchers = 0

  constructor(private readonly keyspace: Keyspace) {
    this.keys = new KeyRegistry(keyspace.gate, {
      keyChanged: ({ db, key }) => {
        const interest = this.keys.find(db, key)
        if (interest) this.changedKeys.add(interest)
      },
      databaseChanged: (db) => {
        for (const interest of this.keys.inDatabase(db)) this.changedKeys.add(interest)
      },
    })
  }

  /** How many keys have a waiter that their deletion would wake. */
  get lossWatchedKeyCount(): number {
    const watchers = [...this.blocked.values()].filter(({ wait }) => wait.wakesOnLoss)
    return new Set(watchers.flatMap(({ interests }) => interests)).size
  }

  block(session: Session, wait: Wait): void {
    const { clock } = this.keyspace
    const interests = wait.keys.map((key) => this.keys.add(session.db.index, key, session))
    const timeout =
      wait.deadline === Infinity
        ? undefined
        : clock.timeout(wait.deadline - clock.now(), () => this.release(session))
    this.blocked.set(session, { wait, interests, timeout, microseconds: 0 })
    if (wait.wakesOnLoss) this.lossWatchers++
    session.isBlocked = true
    this.scheduleRetry(session)
  }

  *waits(): Iterable<[Session, Wait]> {
    for (const [session, { wait }] of this.blocked) yield [session, wait]
  }

  /** In milliseconds. Null without a timeout. */
  timeLeftOf(session: Session): number | null {
    const { timeout } = this.blocked.get(session)!
    return timeout ? Math.max(timeout.left, 0) : null
  }

  addWork(session: Session, microseconds: number): void {
    this.blocked.get(session)!.microseconds += microseconds
  }

  /** Ends a wait as if its time had run out, or with an error. Returns whether there was one. */
  release(session: Session, error?: CommandError): boolean {
    const wait = this.blocked.get(session)?.wait
    if (!wait) return false
    const replyStart = session.reply.length
    try {
      if (error) throw error
      wait.giveUp(true)
    } catch (failure) {
      session.server.dispatcher.fail(session, session.command, replyStart, failure)
    }
    this.complete(session)
    return true
  }

  /** Ends a wait, if there is one, without a reply. */
  forget(session: Session): void {
    const blocked = this.blocked.get(session)
    if (!blocked) return
    this.blocked.delete(session)
    for (const interest of blocked.interests) this.keys.remove(interest, session)
    blocked.timeout?.cancel()
    blocked.nextTry?.cancel()
    if (blocked.wait.wakesOnLoss) this.lossWatchers--
    session.isBlocked = false
  }

  /** Runs between commands, so nobody is served from the middle of a transaction. */
  serveChangedKeys(): void {
    if (this.changedKeys.size === 0) return
    // A key can run out during the long script or transaction that filled it.
    this.keyspace.readClock()
    // Serving can change more keys, which this same loop then reaches.
    for (const interest of this.changedKeys) {
      this.changedKeys.delete(interest)
      this.serve(interest)
    }
  }

  private serve({ db, key, members }: KeyInterest<Session>): void {
    for (const session of members) {
      const { wait } = this.blocked.get(session)!
      const type = this.keyspace.databases[db]!.peek(key)?.type
      if (type === undefined && this.lossWatchers === 0) return
      if (type !== wait.type && !wait.wakesOnLoss) continue
      this.retry(session, wait)
    }
  }

  private retry(session: Session, wait: Wait): void {
    const { dispatcher, tracking } = session.server
    const startedAt = performance.now()
    const hasReplied = dispatcher.retry(session, wait)
    this.addWork(session, (performance.now() - startedAt) * 1000)
    if (!hasReplied) return this.scheduleRetry(session)
    // The write that woke it also ended the tracking of its keys.
    tracking.commandRan(session, session.command, session.args)
    this.complete(session)
  }

  private complete(session: Session): void {
    const { microseconds } = this.blocked.get(session)!
    session.server.dispatcher.count(session, session.command, session.args, microseconds)
    this.forget(session)
    session.wake()
  }

  private scheduleRetry(session: Session): void {
    const blocked = this.blocked.get(session)!
    const { wait } = blocked
    const time = wait.retryAt?.() ?? Infinity
    blocked.nextTry?.cancel()
    if (time === Infinity) return
    const { clock } = this.keyspace
    blocked.nextTry = clock.timeout(time - clock.now(), () =>
      this.keyspace.hold.after(() => {
        if (this.blocked.get(session) !== blocked) return
        this.keyspace.readClock()
        this.retry(session, wait)
        session.server.settle()
      }),
    )
  }
}
