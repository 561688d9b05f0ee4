import type { Dispose } from '../base/dispose'
import type { Args } from '../commands/args'
import type { Command } from '../commands/table/command'
import type { StoreClock } from '../keyspace/store-clock'
import type { Session } from './session'
import { mayWrite } from './write-intent'

/** CLIENT PAUSE. A second pause can make the first longer or stricter, never less. */
export class ClientPause {
  mode: 'write' | 'all' | undefined = undefined
  readonly held = new Set<Session>()
  private askedMode: ClientPause['mode'] = undefined
  private holdsWrites = false
  /** In real time. */
  private until = 0
  private cancelTimer: Dispose | undefined

  constructor(private readonly clock: StoreClock) {}

  /** By a client, and not by the store itself. */
  get isAskedFor(): boolean {
    return this.askedMode !== undefined
  }

  start(mode: 'write' | 'all', until: number): void {
    if (this.askedMode !== 'all') this.askedMode = this.mode = mode
    this.until = Math.max(this.until, until - this.clock.lead)
    this.cancelTimer?.()
    this.cancelTimer = this.clock.real.after(this.until - this.clock.real.now(), () => this.end())
  }

  end(): void {
    this.cancelTimer?.()
    this.askedMode = undefined
    this.until = 0
    this.review()
  }

  /** The store's own pause, which no client ends. */
  holdWrites(holdsWrites: boolean): void {
    if (holdsWrites === this.holdsWrites) return
    this.holdsWrites = holdsWrites
    this.review()
  }

  /** Whether the command has to wait. If so, the session keeps it until the pause ends. */
  holds(session: Session, command: Command, args: Args): boolean {
    const calls = session.transaction.callsMadeBy(command, args)
    const writes = calls.some((call) => mayWrite(call, session.server.scripting))
    if (session.isUnseen || (this.mode === 'write' && !writes)) return false
    this.hold(session, args)
    return true
  }

  hold(session: Session, args: Args): void {
    session.postponed = args
    session.isBlocked = true
    this.held.add(session)
  }

  /** If the session is held, it tries again, and may be held again. */
  release(session: Session): void {
    if (!this.held.delete(session)) return
    session.isBlocked = false
    session.wake()
  }

  private review(): void {
    this.mode = this.askedMode ?? (this.holdsWrites ? 'write' : undefined)
    for (const session of this.held) this.release(session)
  }
}
