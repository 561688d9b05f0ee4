import type { Dispose } from '../../../engine'
import type { Command, OwnWrite } from '../source'
import type { SourceSession } from '../source-session'
import type { Guard } from './guard'
import { keysOf } from './slots'
import { keywordAt } from './words'

const reachesOtherDatabases = /^(SELECT|MOVE|COPY|FLUSHALL|SWAPDB)$/
const replacesAllKeys = /^(FLUSHDB|FLUSHALL|SWAPDB)$/

/** Tells of what this source has sent that may have changed keys, once it is answered or has failed. */
export class OwnWrites {
  private readonly listeners = new Set<(write: OwnWrite) => void>()

  constructor(private readonly guard: Guard) {}

  subscribe(listener: (write: OwnWrite) => void): Dispose {
    this.listeners.add(listener)
    return () => void this.listeners.delete(listener)
  }

  tell(db: number, commands: readonly Command[]): void {
    const writes = this.guard.isReadOnly ? [] : commands.filter((command) => !this.guard.onlyReads(command))
    if (writes.length === 0) return
    const some = (names: RegExp): boolean => commands.some((command) => names.test(keywordAt(command, 0)))
    const write = {
      db: some(reachesOtherDatabases) ? null : db,
      keys: writes.flatMap(keysOf),
      replacesAll: some(replacesAllKeys),
    }
    for (const listener of this.listeners) listener(write)
  }

  /** Follows a console too. What it queues after MULTI is told of again when it runs. */
  follow<Session extends SourceSession>(session: Session): Session {
    const send = session.send.bind(session)
    let queued: Command[] | null = null
    session.send = (db, words) =>
      send(db, words).finally(() => {
        const name = keywordAt(words, 0)
        this.tell(db, name === 'EXEC' ? (queued ?? []) : [words])
        if (name === 'MULTI') queued ??= []
        else if (/^(EXEC|DISCARD|RESET)$/.test(name)) queued = null
        else queued?.push(words)
      })
    return session
  }
}
