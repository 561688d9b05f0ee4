import type { Argument, ClientState, Ending } from '../../engine'

export interface SessionOptions {
  /** Its name in CLIENT LIST. */
  name: string
  /** Hears whole messages that no command asked for, in RESP. */
  onMessages: (messages: Buffer) => void
  /** The server has ended the session. */
  onClosed: () => void
}

/** A connection of its own to a source: an ordinary client, which keeps its state from one command to the next. */
export interface SourceSession {
  readonly state: ClientState

  /**
   * One command at a time. It runs in `db`, except that a transaction stays where it began. An error reply is a
   * reply like any other: only what the source will not send at all rejects, with a `SourceError`.
   */
  send(db: number, words: readonly Argument[]): Promise<Ending>

  /** Withdraws a waiting command, which then consumes nothing. Without one, it ends subscriptions and MONITOR. */
  interrupt(): void

  close(): void
}
