import { ReplyReader, type ClientState, type Ending } from '../../../engine'
import { t } from '../../../language'
import { SourceError, type Command } from '../source'
import type { SessionOptions, SourceSession } from '../source-session'
import { ConnectionLost } from './connection'
import { ConsoleLine, subscribing } from './console-line'
import { Declined, redirectIn, type Courier, type Route } from './courier'
import { OutcomeUnknown } from './errors'
import type { Guard } from './guard'
import {
  encodeAnswer,
  errorIn,
  errorWithoutPasswords,
  withoutLoggedPasswords,
  withoutPasswords,
} from './raw-replies'
import type { Router } from './router'
import { keysOf } from './slots'
import type { Topology } from './topology'
import { keywordAt, nameOf } from './words'

/** How long the server gets to drop a command that was cancelled. */
const withdrawalTime = 2000
const blocking = /^(B[LRZ]\w+|XREAD(GROUP)?|WAIT(AOF)?)$/

/** The console on a server. Its one connection goes wherever a cluster sends it, as that of `redis-cli -c` does. */
export class RemoteSession implements SourceSession {
  private line: ConsoleLine | undefined
  private db = 0
  /** The commands of the open transaction. */
  private queued: Command[] | undefined
  private watch: 'none' | 'held' | 'lost' = 'none'
  /** What the user has said of the connection, which the next one is told too. */
  private readonly identity = new Map<string, Command>()
  private running: { isCancelled: boolean; timer?: NodeJS.Timeout } | undefined

  constructor(
    private readonly options: SessionOptions,
    private readonly topology: Topology,
    private readonly courier: Courier,
    private readonly router: Router,
    private readonly guard: Guard,
  ) {}

  get state(): ClientState {
    return { db: this.db, inTransaction: Boolean(this.queued), listensTo: this.line?.listensTo ?? null }
  }

  async send(db: number, words: Command): Promise<Ending> {
    const name = nameOf(words)
    const effects = name === 'EXEC' && this.queued ? this.queued : [words]
    for (const command of effects) this.guard.admit(command)
    if (
      /^(P?SYNC|CLIENT REPLY)$/.test(name) ||
      (this.queued && (subscribing.test(name) || name === 'MONITOR'))
    )
      throw new SourceError(
        `ERR ${t('The console cannot follow the replies to {command} here.', { command: name })}`,
      )
    if (name === 'RESET') return this.reset()
    if (name === 'EXEC' && this.queued && this.watch === 'lost') return this.abandonTransaction()
    if (!this.queued) this.db = db
    if (this.topology.kind === 'cluster' && !this.queued && this.router.spansPrimaries(words))
      return this.sendToAll(words)
    const writes = !(this.queued && name !== 'EXEC') && !effects.every((each) => this.guard.onlyReads(each))
    const running = (this.running = { isCancelled: false, timer: undefined })
    try {
      const ending = await this.courier.persist(
        () => (this.line && !this.line.node.isRetired ? this.line.node : this.topology.ownerOf(undefined)),
        writes,
        (route) => this.attempt(route, words, writes),
      )
      return Buffer.isBuffer(ending) ? shownOf(ending, effects) : ending
    } finally {
      clearTimeout(running.timer)
      this.running = undefined
    }
  }

  /** A server drops a blocked command when its client hangs up, and a reply that was already sent still arrives. */
  interrupt(): void {
    const { running, line } = this
    if (!running) return line?.listensTo ? this.dropLine() : undefined
    running.isCancelled = true
    line?.connection.hangUp()
    running.timer ??= setTimeout(() => line?.connection.close(), withdrawalTime)
  }

  close(): void {
    if (this.running) this.running.isCancelled = true
    this.dropLine()
  }

  private async attempt(route: Route, words: Command, writes: boolean): Promise<Ending> {
    const running = this.running!
    const name = nameOf(words)
    const wasQueuing = Boolean(this.queued)
    let isSent = false
    try {
      // What was typed inside a transaction must never run outside it.
      if (wasQueuing && (!this.line?.connection.isOpen || this.line.node.isRetired)) return this.end()
      const line = running.isCancelled ? undefined : await this.lineFor(route)
      if (!line || running.isCancelled) return this.withdraw()
      isSent = true
      const reply = await line.exchange(words)
      const error = errorIn(reply)
      if (error && this.mayFollow(error, line)) throw new Declined(error)
      this.note(words, reply, line)
      return reply
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error
      this.withdraw()
      const isWithdrawn = running.isCancelled && blocking.test(name)
      if (writes && isSent && error.wasSent && !isWithdrawn && name !== 'SHUTDOWN') throw new OutcomeUnknown()
      if (running.isCancelled) return 'cancelled'
      if (wasQueuing || name === 'SHUTDOWN') return 'closed'
      throw route.node.noteLoss()
    }
  }

  private withdraw(): 'cancelled' {
    if (this.queued) this.end()
    else this.dropLine()
    return 'cancelled'
  }

  /** A connection that watches, listens or has queued a key cannot move. */
  private mayFollow(error: string, line: ConsoleLine): boolean {
    if (this.topology.kind !== 'cluster' || this.watch === 'held' || line.listensTo) return false
    if (this.queued?.some((command) => keysOf(command).length > 0)) return false
    return Boolean(redirectIn(error, line.node.endpoint))
  }

  private async lineFor({ node, isAsked }: Route): Promise<ConsoleLine> {
    const kept = this.line?.node === node && this.line.connection.isOpen ? this.line : undefined
    const { queued } = this
    const line =
      kept ??
      this.adopt(new ConsoleLine(node, await node.own(this.db, true), this.db, this.options.onMessages))
    const preparations: Command[] = [
      ...(kept ? [] : this.identity.values()),
      ...(line.db !== this.db && !line.listensTo ? [['SELECT', this.db]] : []),
      ...(isAsked ? [['ASKING']] : []),
      ...(queued && !kept ? [['MULTI'], ...queued] : []),
    ]
    for (const command of preparations) {
      const error = errorIn(await line.exchange(command))
      if (!error) continue
      this.end()
      throw new SourceError(error)
    }
    if (!line.listensTo) line.db = this.db
    return line
  }

  private adopt(line: ConsoleLine): ConsoleLine {
    this.dropLine()
    void line.connection.closed.then(() => {
      if (this.line !== line) return
      if (this.queued || line.listensTo) this.end()
      else this.dropLine()
    })
    return (this.line = line)
  }

  private note(words: Command, reply: Buffer, line: ConsoleLine): void {
    const name = nameOf(words)
    const { queued } = this
    if (queued && (name === 'EXEC' || name === 'DISCARD')) {
      this.queued = undefined
      this.watch = 'none'
      if (!queued.some((command) => nameOf(command) === 'SELECT')) return
      const parsed = new ReplyReader(reply).next()!
      const results = 'items' in parsed ? parsed.items : []
      results.forEach(({ type }, at) => type !== 'error' && this.noteSuccess(queued[at]!, line))
    } else if (!errorIn(reply)) {
      if (queued) queued.push(words)
      else this.noteSuccess(words, line)
    }
  }

  private noteSuccess(words: Command, line: ConsoleLine): void {
    const name = nameOf(words)
    if (name === 'MULTI') this.queued = []
    else if (name === 'WATCH' && this.watch === 'none') this.watch = 'held'
    else if (name === 'UNWATCH') this.watch = 'none'
    else if (name === 'SELECT') this.db = line.db = Number(keywordAt(words, 1))
    else if (/^(AUTH|HELLO|CLIENT SETNAME)$/.test(name) && words.length > 1) {
      this.identity.delete(name)
      this.identity.set(name, words)
    }
  }

  private async sendToAll(words: Command): Promise<Buffer> {
    const [answer = null] = await this.router.runAll(this.db, [words])
    return Buffer.isBuffer(answer) ? Buffer.from(`+${answer.toString()}\r\n`) : encodeAnswer(answer)
  }

  /** The server's own RESET would log the connection out. */
  private reset(): Buffer {
    this.identity.clear()
    this.abandonTransaction()
    this.db = 0
    return Buffer.from('+RESET\r\n')
  }

  /** Answers as EXEC does when a watched key may have changed. */
  private abandonTransaction(): Buffer {
    this.dropLine()
    this.queued = undefined
    this.watch = 'none'
    return Buffer.from('*-1\r\n')
  }

  /** The window is told, since what it shows of the session is no longer so. */
  private end(): 'closed' {
    if (this.line) this.options.onClosed()
    this.dropLine()
    this.queued = undefined
    return 'closed'
  }

  private dropLine(): void {
    if (this.line && this.watch === 'held') this.watch = 'lost'
    this.line?.connection.close()
    this.line = undefined
  }
}

function shownOf(reply: Buffer, commands: Command[]): Buffer {
  if (errorIn(reply)) return errorWithoutPasswords(reply, commands[0] ?? [])
  const has = (name: RegExp): boolean => commands.some((command) => name.test(keywordAt(command, 0)))
  const shown = has(/^(SLOWLOG|COMMANDLOG)$/) ? withoutLoggedPasswords(reply) : reply
  return has(/^CONFIG$/) ? withoutPasswords(shown) : shown
}
