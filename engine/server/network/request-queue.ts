import { Args } from '../../commands/args'
import { ProtocolError, type RequestParser } from '../../protocol/request-parser'
import type { Session } from '../session'
import { prefetchFor } from './prefetch'

const LOOKAHEAD = 16
const NONE: readonly Args[] = []

/** Parses a pipeline a few commands ahead, so that what they look up can be fetched from memory together. */
export class RequestQueue {
  private commands = NONE
  private taken = 0
  /** Kept back until the commands before it have been taken. */
  private error: ProtocolError | undefined = undefined

  constructor(
    private readonly parser: RequestParser,
    private readonly session: Session,
  ) {}

  next(): Args | ProtocolError | undefined {
    if (this.taken < this.commands.length) return this.commands[this.taken++]
    this.commands = NONE
    const first = this.parse()
    // A stranger's limits end with AUTH, so what follows it must wait to be parsed.
    if (first && this.parser.pendingBytes > 0 && this.session.authenticated) this.lookAhead(first)
    return first ?? this.error
  }

  private lookAhead(first: Args): void {
    const commands = [first]
    for (let args; commands.length < LOOKAHEAD && (args = this.parse());) commands.push(args)
    this.commands = commands
    this.taken = 1
    prefetchFor(this.session, commands)
  }

  private parse(): Args | undefined {
    if (this.error) return undefined
    try {
      const words = this.parser.next()
      return words && new Args(words, this.parser.lastSpelling)
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error
      this.error = error
      return undefined
    }
  }
}
