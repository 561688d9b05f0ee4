import { mayChangeStore, type Engine, type Keyspace } from '../../engine'
import { EmbeddedSource } from './embedded-source'
import { SourceError, type Answer, type Command, type Source } from './source'

const READ_ONLY = 'READONLY An open snapshot cannot be changed. Import it to edit its keys.'

/** A file that has been read into a store of its own. It answers every command that only reads. */
export class SnapshotSource implements Source {
  /** A feed that stays silent tells the workbench that what it has learnt stays true. */
  readonly changes = { subscribe: () => () => undefined }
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

  /** Lets go of the keys, however long a service still holds this source. */
  close(): void {
    this.store = undefined
  }

  private storeFor(commands: readonly Command[]): EmbeddedSource {
    if (!this.store) throw new SourceError('ERR The snapshot has been closed.')
    if (commands.some(mayChangeStore)) throw new SourceError(READ_ONLY)
    return this.store
  }
}
