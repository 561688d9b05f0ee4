import { Args } from '../commands/args'
import { Bytes } from '../base/bytes'
import { ReplyReader, type Reply } from '../protocol/reply-reader'
import { Session } from './session'
import type { Store } from './store'

/** Text is sent as UTF-8. */
export type Argument = string | number | bigint | Uint8Array

/**
 * A client inside the process, whose replies come at once. Its reads leave no trace in idle times or
 * statistics, it needs no password, and a blocking command answers as if it had timed out.
 */
export class LocalClient {
  private readonly session: Session

  constructor(private readonly store: Store) {
    this.session = new Session(store, 0)
  }

  call(words: readonly Argument[]): Reply {
    this.store.dispatcher.startBatch()
    this.store.dispatcher.dispatch(this.session, new Args(words.map(toBytes)))
    const reply = new ReplyReader(this.session.reply.take()).next()!
    const failure = this.store.log?.commitFor(this.session)
    return failure ? { type: 'error', text: failure.message } : reply
  }

  close(): void {
    this.session.end()
  }
}

export function toBytes(word: Argument): Bytes {
  if (typeof word === 'object') return Bytes.wrap(Buffer.from(word.buffer, word.byteOffset, word.length))
  return Bytes.wrap(Buffer.from(word.toString()))
}
