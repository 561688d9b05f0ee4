import type { Bytes } from '../base/bytes'
import { ProtocolError, type RequestParser } from '../protocol/request-parser'
import type { Session } from './session'

const LOOKAHEAD = 16
const FIRST_KEY = 1

/**
 * Parses a pipeline a few commands ahead, and has their keys fetched into the processor's cache together.
 * In a large keyspace, waiting for memory one key at a time is a third of a command's cost.
 */
export class RequestQueue {
  private commands: Bytes[][] = []
  private taken = 0
  /** Kept back until the commands before it have been taken. */
  private error: ProtocolError | undefined

  constructor(
    private readonly parser: RequestParser,
    private readonly session: Session,
  ) {}

  next(): Bytes[] | ProtocolError | undefined {
    if (this.taken === this.commands.length) this.refill()
    return this.taken < this.commands.length ? this.commands[this.taken++] : this.error
  }

  private refill(): void {
    const { parser, session } = this
    const commands: Bytes[][] = (this.commands = [])
    const keys: Bytes[] = []
    this.taken = 0
    // A stranger's limits end with AUTH, so what follows it must wait to be parsed.
    const limit = session.authenticated ? LOOKAHEAD : 1
    try {
      for (let words; !this.error && commands.length < limit && (words = parser.next());) {
        commands.push(words)
        if (words.length > FIRST_KEY) keys.push(words[FIRST_KEY]!)
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error
      this.error = error
    }
    if (keys.length > 1) session.db.table.cells.prefetch(keys)
  }
}
