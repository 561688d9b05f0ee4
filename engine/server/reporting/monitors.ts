import type { Bytes } from '../../base/bytes'
import type { Dispose } from '../../base/dispose'
import type { Args } from '../../commands/args'
import type { Command } from '../../commands/table/command'
import { quoteInline } from '../../protocol/inline'
import type { Session } from '../session'
import { redact } from './redaction'

/** A monitor that is sent more than this falls too far behind and is closed anyway. */
const LONGEST_WORD = 16 * 2 ** 20

export interface SeenCommand {
  db: number
  /** For a script's command, these two are of the client that ran the script. */
  clientName: string
  address: string
  isFromScript: boolean
  /** Without passwords. Good only until the listener returns. */
  words: readonly Bytes[]
}

export type CommandListener = (command: SeenCommand) => void

/** The sessions that have sent MONITOR, and the listeners inside the process. */
export class Monitors {
  /** Of both together. Every command reads it. */
  size = 0
  private readonly sessions = new Set<Session>()
  private readonly listeners = new Set<CommandListener>()

  has(session: Session): boolean {
    return this.sessions.has(session)
  }

  add(session: Session): void {
    this.sessions.add(session)
    this.recount()
  }

  delete(session: Session): void {
    this.sessions.delete(session)
    this.recount()
  }

  /** Unlike MONITOR, a listener hears of administrative commands too. */
  listen(listener: CommandListener): Dispose {
    this.listeners.add(listener)
    this.recount()
    return () => {
      this.listeners.delete(listener)
      this.recount()
    }
  }

  report(session: Session, command: Command, args: Args): void {
    const words = redact(command, args)
    if (this.sessions.size > 0 && !command.is.admin) this.tellSessions(session, words)
    if (this.listeners.size > 0) this.tellListeners(session, words)
  }

  private tellSessions(session: Session, words: readonly Bytes[]): void {
    const time = (session.now / 1000).toFixed(3).concat('000')
    const quoted = words.map((word) => quoteInline(word.excerpt(LONGEST_WORD)))
    const line = `${time} [${session.db.index} ${session.address}] ${quoted.join(' ')}`
    for (const monitor of this.sessions) monitor.tell((messages) => messages.status(line))
  }

  private tellListeners(session: Session, words: readonly Bytes[]): void {
    const { db, isScript: isFromScript, server } = session
    const { name: clientName, address } = isFromScript ? server.scripting.running!.caller : session
    const seen = { db: db.index, clientName, address, isFromScript, words }
    for (const listener of this.listeners) listener(seen)
  }

  private recount(): void {
    this.size = this.sessions.size + this.listeners.size
  }
}
