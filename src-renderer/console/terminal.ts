import { shallowReactive } from 'vue'
import { t, tn } from '../../language'
import type { ConsoleEvents, SessionState, TypedCommand } from '../../src-main/api/console'
import { call } from '../api/client'
import { usePreference } from '../api/preferences'
import { confirmDanger } from '../ui/confirm'
import { wordingOf } from './questions'
import { Scrollback } from './scrollback'

const idle: SessionState = { transactionIn: null, listensTo: null }

/** What one press of Enter sent, and the database that the prompt showed then. */
interface Batch {
  db: number
  commands: Promise<TypedCommand[]>
}

/** The console of one source: it runs commands in turn, and keeps what they printed. */
export class Terminal {
  readonly scrollback = new Scrollback()
  readonly state = shallowReactive({ session: idle, isRunning: false, draft: '' })
  readonly keepsText = usePreference('console.keepsText', false)
  private readonly batches: Batch[] = []
  private isStopped = false
  /** The state of a session that ended under a running command, to be told of after that. */
  private ended: SessionState | undefined

  constructor(
    private readonly source: string,
    private readonly onSelect: (db: number) => void,
  ) {}

  promptIn(db: number): string {
    const { transactionIn, listensTo } = this.state.session
    if (transactionIn !== null) return `db${transactionIn}(TX)>`
    return `db${db}${listensTo ? { channels: '(subscribed)', commands: '(monitor)' }[listensTo] : ''}>`
  }

  /** Runs the commands after those that are still waiting. */
  async submit(db: number, commands: Promise<TypedCommand[]>): Promise<void> {
    this.batches.push({ db, commands })
    if (this.state.isRunning) return
    this.state.isRunning = true
    let left = 0
    for (let batch; (batch = this.batches[0]); this.batches.shift()) {
      for (const command of await batch.commands) {
        if (this.isStopped) left++
        else if (!(await this.run(batch.db, command))) this.isStopped = true
      }
    }
    if (left > 0)
      this.note(
        tn(left, 'The {count} command after it was not run.', 'The {count} commands after it were not run.'),
      )
    this.isStopped = this.state.isRunning = false
    this.tellOfEnd()
  }

  /** Cancels the running command and those after it, or else stops listening. */
  async interrupt(): Promise<void> {
    this.isStopped = this.state.isRunning
    const result = await call('console.interrupt', { source: this.source })
    if (!result.ok) return
    if (this.state.session.listensTo && !result.value.listensTo) this.note(t('Stopped listening.'))
    this.state.session = result.value
  }

  hear({ skipped, messages }: ConsoleEvents['console.messages']): void {
    if (skipped > 0) this.note(tn(skipped, 'Skipped {count} message.', 'Skipped {count} messages.'))
    for (const message of messages) this.scrollback.addReply(message)
  }

  /** What waits was meant for the old session, perhaps for its transaction, so it does not run in the next. */
  sessionEnded(): void {
    this.isStopped = this.state.isRunning
    this.ended = this.state.session
    if (!this.state.isRunning) this.tellOfEnd()
  }

  private tellOfEnd(): void {
    if (!this.ended) return
    if (this.ended.transactionIn !== null)
      this.scrollback.add('error', t('The connection has closed, and its transaction was discarded.'))
    else if (this.scrollback.state.entries.length > 0)
      this.note(t('The connection has closed. The next command opens a new one.'))
    this.state.session = idle
    this.ended = undefined
  }

  /** Returns whether the commands after it may run. As in redis-cli, they do after an error reply. */
  private async run(db: number, { words, shown }: TypedCommand): Promise<boolean> {
    const { scrollback, source } = this
    if (shown.toLowerCase() === 'clear') {
      scrollback.clear()
      return true
    }
    scrollback.addCommand(this.promptIn(db), shown)
    const isQueued = this.state.session.transactionIn !== null
    const request = { source, db, words, isQueued, keepsText: this.keepsText.value }
    let result = await call('console.run', request)
    const question = result.ok && result.value.state === 'asks' ? result.value.question : null
    const effect = question?.kind === 'flush' ? 'write' : undefined
    if (question && (await confirmDanger({ ...wordingOf(question), effect })))
      result = await call('console.run', { ...request, confirmed: true })
    if (!result.ok) {
      const { code, message } = result.error
      if (code === 'refused') scrollback.add('error', `(error) ${message}`)
      else scrollback.add(code === 'cancelled' ? 'note' : 'error', message)
      return code === 'refused'
    }
    if (result.value.state === 'asks') {
      this.note(t('Cancelled.'))
      return false
    }
    const { replies, selected, session } = result.value
    for (const reply of replies) scrollback.addReply(reply)
    this.state.session = session
    if (selected !== null) {
      for (const batch of this.batches) batch.db = selected
      this.onSelect(selected)
    }
    return true
  }

  private note(text: string): void {
    this.scrollback.add('note', text)
  }
}
