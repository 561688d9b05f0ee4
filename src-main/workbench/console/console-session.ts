import { t } from '../../../language'
import type { Input } from '../../api'
import type { ConsoleOutcome, PrintedReply, SessionState } from '../../api/console'
import type { Source } from '../../sources/source'
import type { SourceSession } from '../../sources/source-session'
import { Batched } from '../pacing/batched'
import { Refusal } from '../refusal'
import { Backlog } from '../traffic/backlog'
import type { WindowSession } from '../window-session'
import { printReplies } from './print-reply'
import { questionBefore } from './questions'

const replyLimits = { mostElements: 2000, mostBytes: 64 * 1024 }
const messageLimits = { mostElements: 100, mostBytes: 2 * 1024 }
const messagesPerBatch = 50
/** The commands whose reply redis-cli prints as it is. */
const reports =
  /^(INFO|LOLWUT|CLIENT (LIST|INFO)|CLUSTER (NODES|INFO)|MEMORY (DOCTOR|MALLOC-STATS)|LATENCY (GRAPH|DOCTOR)|DEBUG HTSTATS(-KEY)?)( |$)/

/** One window's console on one source. */
export class ConsoleSession {
  private session: SourceSession | undefined
  private isRunning = false
  private isDisposed = false
  private keepsText = false
  /** Where a command that is queued now will run, once a transaction has queued a SELECT. */
  private queuedDb: number | undefined
  private readonly messages = new Backlog<PrintedReply>(messagesPerBatch)
  private readonly report = new Batched(() => this.sendMessages())

  constructor(
    private readonly name: string,
    private readonly source: Source,
    private readonly window: WindowSession,
  ) {}

  get state(): SessionState {
    if (!this.session) return { transactionIn: null, listensTo: null }
    const { db, inTransaction, listensTo } = this.session.state
    return { transactionIn: inTransaction ? db : null, listensTo }
  }

  async run(request: Required<Input<'console.run'>>): Promise<ConsoleOutcome> {
    const { db, words, confirmed, isQueued, keepsText } = request
    this.keepsText = keepsText
    const [name = '', first = ''] = words.slice(0, 2).map(keywordOf)
    const { transactionIn } = this.state
    if (isQueued && transactionIn === null)
      throw new Refusal('conflict', t('The transaction is no longer open, so this was not run.'))
    if (transactionIn === null) this.queuedDb = undefined
    const startsIn = transactionIn ?? db
    if (!confirmed) {
      const question = await questionBefore(name, this.source, this.queuedDb ?? startsIn)
      if (question) return { state: 'asks', question }
    }
    const session = (this.session ??= this.open())
    const resp = await this.send(session, db, words)
    if (name === 'SELECT') this.queuedDb = /^(0|[1-9]\d*)$/.test(first) ? Number(first) : -1
    const replies = [
      ...printReplies(resp, { ...replyLimits, keepsText, isRaw: reports.test(`${name} ${first}`) }),
    ]
    const hasMoved = session.state.db !== startsIn && name !== 'RESET'
    return { state: 'replied', replies, selected: hasMoved ? session.state.db : null, session: this.state }
  }

  interrupt(): void {
    this.session?.interrupt()
    this.sendMessages()
  }

  dispose(): void {
    this.isDisposed = true
    this.session?.close()
    this.report.cancel()
  }

  private async send(session: SourceSession, db: number, words: Uint8Array[]): Promise<Buffer> {
    if (this.isRunning) throw new Refusal('invalid', t('The console is still running a command.'))
    this.isRunning = true
    // What came before the command is shown before its reply.
    this.sendMessages()
    const ending = await session.send(db, words).finally(() => (this.isRunning = false))
    if (ending === 'cancelled') throw new Refusal('cancelled', t('Cancelled.'))
    if (ending === 'closed') throw new Refusal('unavailable', t('No reply came.'))
    return ending
  }

  private open(): SourceSession {
    if (this.isDisposed) throw new Refusal('cancelled', t('Cancelled.'))
    if (!this.source.openSession) throw new Refusal('invalid', t('This source has no console.'))
    return this.source.openSession({
      name: 'keyglass-console',
      onMessages: (resp) => {
        for (const message of printReplies(resp, { ...messageLimits, keepsText: this.keepsText }))
          this.messages.add(message)
        this.report.request()
      },
      onClosed: () => {
        this.session = undefined
        this.sendMessages()
        this.window.emit('console.closed', { source: this.name })
      },
    })
  }

  private sendMessages(): void {
    const { skipped, items: messages } = this.messages
    if (messages.length > 0) this.window.emit('console.messages', { source: this.name, skipped, messages })
    this.messages.clear()
  }
}

function keywordOf(word: Uint8Array): string {
  return Buffer.from(word.subarray(0, 32)).toString('latin1').toUpperCase()
}
