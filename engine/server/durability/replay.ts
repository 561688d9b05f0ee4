import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { processMemory } from '../../base/process-memory'
import { Args } from '../../commands/args'
import type { Keyspace } from '../../keyspace/keyspace'
import {
  readAppendLog,
  type CommandRunner,
  type LogReadOptions,
  type LogReport,
} from '../../persistence/append-log/read'
import { damaged, Fault } from '../../persistence/reading/fault'
import { Session } from '../session'
import type { Store } from '../store'

/** Besides writes. Older servers logged scripts as they were called. */
const REPLAYED = /^(select|pfcount|eval|evalsha|script\|(load|flush))$/
/** Older servers logged these too. They change no data. */
const PASSED_OVER = /^(ping|s?publish)$/

/** Reads an append log into `target`, which is empty: the store's keyspace, or a staging one of it. */
export function replayLog(
  store: Store,
  target: Keyspace,
  path: string,
  options: LogReadOptions,
): Promise<LogReport> {
  return processMemory.exempt(() => readAppendLog(target, path, new Replayer(store, target), options))
}

/** Runs commands that were admitted once already, so no limit refuses them, and no statistic counts them. */
class Replayer implements CommandRunner {
  private readonly session: Session

  constructor(
    private readonly store: Store,
    private readonly target: Keyspace,
  ) {
    this.session = new Session(store, 0, undefined, target)
  }

  startFile(): void {
    this.session.db = this.target.databases[0]!
  }

  run(words: Bytes[]): void {
    const { session, store, target } = this
    const args = new Args(words)
    const command = store.commands.lookUp(args)
    if (!command) throw new Fault('unsupported', `there is no command ${JSON.stringify(args.quote(0, 64))}`)
    const { name, group } = command
    const refuse = (why: string): Fault => damaged(`${name.replace('|', ' ').toUpperCase()} ${why}`)
    if (!command.accepts(args.length)) throw refuse('has the wrong number of arguments')
    if (!command.is.write && PASSED_OVER.test(name)) return
    if (!command.is.write && !REPLAYED.test(name)) throw refuse('has no place in a log')
    // Scripts and libraries are the store's, and a staging keyspace must leave those alone.
    if (group === 'scripting' && target !== store.keyspace) return
    session.command = command
    session.args = args
    target.operation.defaultEvent = name
    target.operation.presence = 'normal'
    try {
      command.run(session)
    } catch (error) {
      throw error instanceof CommandError ? refuse(`fails with "${error.message}"`) : error
    } finally {
      target.operation.finish()
      session.reply.truncate(0)
    }
  }
}
