import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { splitInline } from '../protocol/inline'
import { ReplyReader, type Reply } from '../protocol/reply-reader'
import { plain } from './plain-reply'

/** Strings hold one byte per character. */
export type Words = readonly (string | number | bigint)[]

export function encodeCommand(words: Words): Buffer {
  const bulks = words.map(String).map((word) => `$${word.length}\r\n${word}\r\n`)
  return Buffer.from(`*${words.length}\r\n${bulks.join('')}`, 'latin1')
}

/** A bare RESP client that keeps each reply's wire type. It speaks to Keyglass and to Redis alike. */
export class WireClient {
  readonly closed: Promise<void>
  private unread: Buffer = Buffer.alloc(0)
  private readonly replies: Reply[] = []
  private readonly readers: { resolve(reply: Reply): void; reject(error: Error): void }[] = []

  private constructor(readonly socket: Socket) {
    socket.on('data', (chunk) => this.receive(chunk))
    socket.on('error', () => socket.destroy())
    this.closed = new Promise((resolve) => socket.on('close', () => resolve()))
    socket.on('close', () =>
      this.readers.splice(0).forEach(({ reject }) => reject(new Error('connection closed'))),
    )
  }

  static async connect(port: number): Promise<WireClient> {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true })
    await once(socket, 'connect')
    return new WireClient(socket)
  }

  /** Takes a line in redis-cli's quoting, or words, and resolves to the reply as plain data. */
  async call(command: string | Words): Promise<unknown> {
    const [reply] = await this.pipeline([typeof command === 'string' ? splitInline(command)! : command])
    return plain(reply!)
  }

  send(commands: readonly Words[]): void {
    this.socket.write(Buffer.concat(commands.map(encodeCommand)))
  }

  pipeline(commands: readonly Words[]): Promise<Reply[]> {
    this.send(commands)
    return Promise.all(commands.map(() => this.next()))
  }

  /** The next reply or push that nobody is waiting for yet. */
  next(): Promise<Reply> {
    const reply = this.replies.shift()
    if (reply) return Promise.resolve(reply)
    if (this.socket.closed) return Promise.reject(new Error('connection closed'))
    return new Promise((resolve, reject) => this.readers.push({ resolve, reject }))
  }

  close(): void {
    this.socket.destroy()
  }

  private receive(chunk: Buffer): void {
    this.unread = Buffer.concat([this.unread, chunk])
    const reader = new ReplyReader(this.unread)
    for (let reply = reader.next(); reply; reply = reader.next()) {
      const waiting = this.readers.shift()
      if (waiting) waiting.resolve(reply)
      else this.replies.push(reply)
    }
    this.unread = this.unread.subarray(reader.position)
  }
}
