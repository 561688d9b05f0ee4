import { ReplyReader, type ClientState } from '../../../engine'
import type { Command } from '../source'
import { ConnectionLost, type Connection } from './connection'
import { errorIn, isMonitorLine, monitorLineWithoutPasswords } from './raw-replies'
import type { ServerNode } from './server-node'
import { keywordAt } from './words'

export const subscribing = /^([PS]?)(UN)?SUBSCRIBE$/

interface Waiting {
  name: string
  owed: number
  replies: Buffer[]
  resolve(replies: Buffer): void
  reject(lost: ConnectionLost): void
}

/** The console's connection. It tells a command's replies from the messages that come between them. */
export class ConsoleLine {
  private readonly write: (command: Command) => void
  private waiting: Waiting | undefined
  private isMonitoring = false
  /** Then any command may run while subscribed, and its reply may look like a message. */
  private speaksResp3 = false
  /** By the letter before SUBSCRIBE. */
  private readonly subscriptions = new Map(['', 'P', 'S'].map((kind) => [kind, new Set<string>()]))

  constructor(
    readonly node: ServerNode,
    readonly connection: Connection,
    public db: number,
    private readonly onMessage: (message: Buffer) => void,
  ) {
    this.write = connection.takeReplies((reply) => this.hear(reply))
    void connection.closed.then(() => this.waiting?.reject(new ConnectionLost(true, undefined)))
  }

  get listensTo(): ClientState['listensTo'] {
    if (this.isMonitoring) return 'commands'
    return [...this.subscriptions.values()].some(({ size }) => size > 0) ? 'channels' : null
  }

  /** Waits for as long as it takes, since a command may block. */
  exchange(command: Command): Promise<Buffer> {
    const name = keywordAt(command, 0)
    const kind = subscribing.exec(name)?.[1]
    const owed = kind === undefined ? 1 : command.length - 1 || this.subscriptions.get(kind)!.size || 1
    return new Promise((resolve, reject) => {
      this.write(command)
      this.waiting = { name, owed, replies: [], resolve, reject }
    })
  }

  private hear(reply: Buffer): void {
    if (this.isMonitoring && isMonitorLine(reply)) return this.onMessage(monitorLineWithoutPasswords(reply))
    const { waiting } = this
    if (this.isMessage(reply, waiting?.name ?? '') || !waiting) return this.onMessage(reply)
    const isError = errorIn(reply) !== undefined
    this.isMonitoring ||= waiting.name === 'MONITOR' && !isError
    waiting.replies.push(reply)
    if (!isError && waiting.replies.length < waiting.owed) return
    this.waiting = undefined
    waiting.resolve(waiting.replies.length > 1 ? Buffer.concat(waiting.replies) : reply)
  }

  /** It also keeps track of the subscriptions. */
  private isMessage(reply: Buffer, asked: string): boolean {
    const isPush = reply[0] === 0x3e
    if (!isPush && !subscribing.test(asked) && this.listensTo !== 'channels') return false
    const parsed = new ReplyReader(reply, 2).next()
    const items = parsed && 'items' in parsed ? parsed.items : []
    const [title = '', channel = ''] = items.map((item) =>
      'bytes' in item ? item.bytes.toString('latin1') : '',
    )
    const [isConfirmation, kind = '', isLeaving] = subscribing.exec(title.toUpperCase()) ?? []
    if (!isConfirmation) return isPush || (/^[ps]?message$/.test(title) && !this.speaksResp3)
    this.speaksResp3 = isPush
    this.subscriptions.get(kind)![isLeaving ? 'delete' : 'add'](channel)
    return title.toUpperCase() !== asked
  }
}
