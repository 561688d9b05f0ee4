import { Args } from '../../commands/args'
import type { Command } from '../../commands/table/command'
import { ProtocolError, type RequestParser } from '../../protocol/request-parser'
import type { Run } from '../dispatcher'
import type { Session } from '../session'
import { prefetchKeys, prefetchMembers } from './prefetch'

const LOOKAHEAD = 16
const NONE: readonly Args[] = []

/** Parses a pipeline a few commands ahead, so that what they look up can be fetched from memory together. */
export class RequestQueue implements Run {
  command: Command | undefined = undefined
  /** Why nothing follows, once the commands before it have been taken. */
  error: ProtocolError | undefined = undefined
  private commands = NONE
  private taken = 0

  constructor(
    private readonly parser: RequestParser,
    private readonly session: Session,
  ) {}

  get goesOn(): boolean {
    return this.command !== undefined && this.taken < this.commands.length
  }

  next(): Args | undefined {
    if (this.taken < this.commands.length) return this.commands[this.taken++]
    this.commands = NONE
    this.command = undefined
    const first = this.parse()
    // A stranger's limits end with AUTH, so what follows it must wait to be parsed.
    if (first && this.parser.pendingBytes > 0 && this.session.authenticated) this.lookAhead(first)
    return first
  }

  private lookAhead(first: Args): void {
    const commands = [first]
    let isRun = true
    for (let args; commands.length < LOOKAHEAD && (args = this.parse());) {
      isRun &&= args.startsLike(first)
      commands.push(args)
    }
    this.commands = commands
    this.taken = 1
    if (commands.length === 1) return
    if (!isRun) return prefetchKeys(this.session, commands)
    this.command = this.session.server.commands.lookUp(first)
    prefetchMembers(this.session, commands)
  }

  private parse(): Args | undefined {
    if (this.error) return undefined
    try {
      const words = this.parser.next()
      return words && new Args(words, this.parser.spelledFrom)
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error
      this.error = error
      return undefined
    }
  }
}
