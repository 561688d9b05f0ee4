import { mayChangeStore, type Engine, type Keyspace } from '../../engine'
import { t } from '../../language'
import { EmbeddedSource } from './embedded-source'
import { SourceError, type Answer, type Command, type Source } from './source'
import type { SessionOptions, SourceSession } from './source-session'

const READ_ONLY = 'READONLY An open snapshot cannot be changed. Import it to edit its keys.'

/** A file that has been read into a store of its own. It answers every command that only reads. */
export class SnapshotSource implements Source {
  /** A feed that stays silent tells the workbench that what it has learnt stays true. */
  readonly changes = { subscribe: () => () => undefined }
  readonly isReadOnly = true
  /** They too hold on to the keys. */
  private readonly sessions = new Set<{ close(): void }>()
  private store: EmbeddedSource | undefined

  constructor(engine: Engine) {
    this.store = new EmbeddedSource(engine)
  }

  get keyspace(): Keyspace | undefined {
    return this.store?.keyspace
  }

  async run(db: number, command: Command): Promise<Answer> {
    return this.storeFor([command]).run(db, command)
  }

  async runAll(db: number, commands: readonly Command[]): Promise<Answer[]> {
    return this.storeFor(commands).runAll(db, commands)
  }

  transact(): Promise<never> {
    return Promise.reject(new SourceError(READ_ONLY))
  }

  openSession(options: SessionOptions): SourceSession {
    let client: SourceSession | undefined = this.storeFor([]).openSession({ ...options, isUnseen: true })
    const session = {
      state: client.state,
      send: async (db: number, words: Command) => {
        this.storeFor([words])
        refuseScript(words)
        const ending = (await client?.send(db, words)) ?? 'closed'
        if (client) session.state = client.state
        return ending
      },
      // Nothing here blocks or listens.
      interrupt: () => undefined,
      close: () => {
        client?.close()
        client = undefined
        this.sessions.delete(session)
      },
    }
    this.sessions.add(session)
    return session
  }

  /** Lets go of the keys, however long a service still holds this source. */
  close(): void {
    for (const session of this.sessions) session.close()
    this.store = undefined
  }

  private storeFor(commands: readonly Command[]): EmbeddedSource {
    if (!this.store) throw new SourceError('ERR The snapshot has been closed.')
    if (commands.some(mayChangeStore)) throw new SourceError(READ_ONLY)
    return this.store
  }
}

/** Even one that only reads may never end, and in a snapshot's store nothing could stop it. */
function refuseScript([name = '']: Command): void {
  const text = typeof name === 'object' ? Buffer.from(name.subarray(0, 16)).toString() : String(name)
  if (/^(eval|evalsha|fcall)_ro$/i.test(text))
    throw new SourceError(`ERR ${t('Scripts do not run on an open snapshot. Import it to run them.')}`)
}
