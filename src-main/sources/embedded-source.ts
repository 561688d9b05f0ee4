import type { Engine, Keyspace, LocalClient, Reply, Waiters } from '../../engine'
import { SourceError, type Answer, type Command, type Source } from './source'
import type { SessionOptions, SourceSession } from './source-session'

/** The store inside this process. */
export class EmbeddedSource implements Source {
  readonly changes: NonNullable<Source['changes']>
  readonly commands: NonNullable<Source['commands']>
  readonly messages: NonNullable<Source['messages']>
  private readonly client: LocalClient

  constructor(private readonly engine: Engine) {
    this.client = engine.connect()
    this.changes = { subscribe: (listener) => engine.onWrite(listener) }
    this.commands = { subscribe: (listener) => engine.onCommand(listener) }
    this.messages = { subscribe: (listener) => engine.onMessage(listener) }
  }

  get keyspace(): Keyspace {
    return this.engine.keyspace
  }

  get waiters(): Waiters {
    return this.engine.waiters
  }

  async run(db: number, command: Command): Promise<Answer> {
    const [answer = null] = await this.runAll(db, [command])
    return answer
  }

  runAll(db: number, commands: readonly Command[]): Promise<Answer[]> {
    return this.callAll(this.client, [['SELECT', db], ...commands]).then((answers) => answers.slice(1))
  }

  async transact(
    db: number,
    keys: readonly Uint8Array[],
    plan: () => Promise<readonly Command[]>,
  ): Promise<Answer[] | null> {
    // WATCH belongs to a client, and other calls go on while the plan is made.
    const client = this.engine.connect()
    try {
      await this.callAll(client, [['SELECT', db], ...keys.map((key) => ['WATCH', key])])
      return (await this.callAll(client, [['MULTI'], ...(await plan()), ['EXEC']])).at(-1) as Answer[] | null
    } finally {
      client.close()
    }
  }

  openSession(options: SessionOptions & { isUnseen?: boolean }): SourceSession {
    return this.engine.openClient(options)
  }

  whenSettled(): Promise<void> {
    return this.engine.keyspace.hold.whenFree(() => undefined)
  }

  /** Where an app would get BUSY, the window waits. */
  private callAll(client: LocalClient, commands: readonly Command[]): Promise<Answer[]> {
    return this.engine.keyspace.hold.whenFree(() => commands.map((command) => toAnswer(client.call(command))))
  }
}

function toAnswer(reply: Reply): Answer {
  if (reply.type === 'error') throw new SourceError(Buffer.from(reply.text, 'latin1').toString())
  if ('items' in reply) return reply.items.map(toAnswer)
  if ('bytes' in reply) return reply.bytes
  if ('text' in reply) return Buffer.from(reply.text, 'latin1')
  if (reply.type === 'integer') return reply.value
  return reply.type === 'boolean' ? Number(reply.value) : null
}
