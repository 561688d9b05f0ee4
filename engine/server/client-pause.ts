import type { Bytes } from '../base/bytes'
import type { Dispose } from '../base/dispose'
import { Args } from '../commands/args'
import type { Command } from '../commands/table/command'
import type { Clock } from '../keyspace/clock'
import type { Session } from './session'
import { mayWrite } from './write-intent'

/** CLIENT PAUSE. A second pause can make the first longer or stricter, never less. */
export class ClientPause {
  mode: 'write' | 'all' | undefined = undefined
  readonly held = new Set<Session>()
  private until = 0
  private cancelTimer: Dispose | undefined

  constructor(private readonly clock: Clock) {}

  start(mode: 'write' | 'all', until: number): void {
    if (this.mode !== 'all') this.mode = mode
    this.until = Math.max(this.until, until)
    this.cancelTimer?.()
    this.cancelTimer = this.clock.after(this.until - this.clock.now(), () => this.end())
  }

  end(): void {
    this.cancelTimer?.()
    this.mode = undefined
    this.until = 0
    for (const session of this.held) {
      session.isBlocked = false
      session.wake()
    }
    this.held.clear()
  }

  /** Whether the command has to wait. If so, the session keeps it until the pause ends. */
  holds(session: Session, command: Command, words: Bytes[]): boolean {
    const calls = session.transaction.callsMadeBy(command, new Args(words))
    const writes = calls.some((call) => mayWrite(call, session.server.scripting))
    if (session.isUnseen || (this.mode === 'write' && !writes)) return false
    session.postponed = words
    session.isBlocked = true
    this.held.add(session)
    return true
  }
}
