import type { Socket } from 'node:net'
import type { Duplex } from 'node:stream'
import type * as IoRedis from 'ioredis'
import type { Answer, Command } from '../source'
import { spellEndpoint } from './endpoint'
import type { Guard } from './guard'
import { encodeAnswer } from './raw-replies'
import { ReplyFramer } from './reply-framer'
import { Watchdog } from './watchdog'
import { bytesOf, keywordAt } from './words'

/** A reply, in which an error reply is a value. */
export type Outcome = Exclude<Answer, Answer[]> | Error | Outcome[]

export class ConnectionLost extends Error {
  constructor(
    /** The server may have got the commands. */
    readonly wasSent: boolean,
    override readonly cause: Error | undefined,
  ) {
    super('The connection was lost')
  }
}

/** One ioredis client on one stream. It never reconnects, queues or resends: its owner decides that. */
export class Connection {
  readonly closed: Promise<void>
  /** What ended it, if that is known. */
  private failure: Error | undefined
  private readonly client: IoRedis.Redis
  private readonly watchdog: Watchdog

  private constructor(
    private readonly ioredis: typeof IoRedis,
    private readonly stream: Duplex,
    private readonly guard: Guard,
    silence: number,
  ) {
    this.watchdog = new Watchdog(silence, (failure) => this.close(failure))
    this.client = new ioredis.Redis({
      Connector: class extends ioredis.AbstractConnector {
        constructor() {
          super(0)
        }
        // ioredis asks for a socket, but these two are all that it wants beyond a stream. The dialer has set both.
        connect = (): Promise<never> =>
          Promise.resolve(Object.assign(stream, { setNoDelay() {}, setKeepAlive() {} }) as never)
        override disconnect = (): void => void stream.destroy()
      },
      protocol: 2,
      stringNumbers: true,
      lazyConnect: true,
      retryStrategy: null,
      enableOfflineQueue: false,
      enableReadyCheck: false,
      disableClientInfo: true,
      maintNotifications: 'disabled',
    })
    this.client.on('error', (error: Error) => this.close(error))
    stream.on('error', (error) => this.close(error))
    this.closed = new Promise((resolve) => this.client.once('end', resolve))
  }

  static async over(dial: () => Promise<Duplex>, guard: Guard, silence: number): Promise<Connection> {
    const { default: ioredis } = (await import('ioredis')) as unknown as { default: typeof IoRedis }
    const connection = new Connection(ioredis, await dial(), guard, silence)
    await connection.client.connect().catch(() => connection.close())
    // Any sooner, the stream would flow before ioredis listens.
    connection.stream.on('data', () => connection.watchdog.restart())
    return connection
  }

  /** Our end, where the stream is a socket. */
  get localAddress(): string {
    const { localAddress: host = '', localPort: port = 0 } = this.stream as Partial<Socket>
    return spellEndpoint({ host, port })
  }

  get isOpen(): boolean {
    return this.stream.writable && this.client.status === 'ready'
  }

  /** Sends all of the commands or none. Rejects with `ConnectionLost`, or with the guard's refusal. */
  async send(commands: readonly Command[]): Promise<Outcome[]> {
    this.prepare(commands)
    let bytes = 0
    const replies = commands.map((command) => {
      // In upper case, a name escapes ioredis's reshaping of replies. Subscribing needs ioredis to know of it.
      const name = keywordAt(command, 0).replace(/^PSUBSCRIBE$/, 'psubscribe')
      const words = command.slice(1).map(bytesOf)
      for (const { length } of words) bytes += length
      const request = new this.ioredis.Command(name, words)
      this.client.sendCommand(request)
      return request.promise.then(exactly, (reason: unknown) => {
        const error = reason as Error
        if (error.name === 'ReplyError') return error
        throw new ConnectionLost(true, this.failure ?? error)
      })
    })
    return this.watchdog.watch(Promise.all(replies), bytes)
  }

  onMessage(listener: (channel: Buffer, message: Buffer) => void): void {
    this.client.on('pmessageBuffer', (_pattern, channel, message) => listener(channel, message))
  }

  /**
   * From here on, replies go to `listener` as they are on the wire, since ioredis drops what the console shows:
   * their types, and MONITOR's escapes. Commands are then sent with the function returned.
   */
  takeReplies(listener: (reply: Buffer) => void): (command: Command) => void {
    const framer = new ReplyFramer()
    this.stream.removeAllListeners('data').on('data', (chunk: Buffer) => {
      for (const reply of framer.push(chunk)) listener(reply)
    })
    return (command) => {
      this.prepare([command])
      this.stream.write(encodeAnswer(command.map(bytesOf)))
    }
  }

  /** Says that nothing more will be sent. A reply that is on its way still arrives. */
  hangUp(): void {
    this.stream.end()
  }

  close(failure?: Error): void {
    this.failure ??= failure
    this.stream.destroy()
  }

  private prepare(commands: readonly Command[]): void {
    for (const command of commands) this.guard.admit(command)
    if (!this.isOpen) throw new ConnectionLost(false, this.failure)
    if (this.stream.writableCorked) return
    // All that is sent in one turn goes out in one write.
    this.stream.cork()
    process.nextTick(() => this.stream.uncork())
  }
}

/** With `stringNumbers`, the integers are the only strings in a reply. */
function exactly(reply: unknown): Outcome {
  if (Array.isArray(reply)) return reply.map(exactly)
  if (typeof reply !== 'string') return reply as Outcome
  return Number.isSafeInteger(Number(reply)) ? Number(reply) : BigInt(reply)
}
