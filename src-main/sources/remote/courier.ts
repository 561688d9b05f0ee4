import { setTimeout as sleep } from 'node:timers/promises'
import { t } from '../../../language'
import type { Endpoint } from '../../api/server-address'
import { SourceError, type Answer, type Command } from '../source'
import { ConnectionLost, type Connection, type Outcome } from './connection'
import type { Dialer } from './dialer'
import { withMarkedCursor, withOwnCursor } from './element-cursors'
import { announcedEndpoint } from './endpoint'
import { OutcomeUnknown, Unreachable } from './errors'
import type { ServerNode } from './server-node'
import { backoff } from './timing'
import type { Topology } from './topology'

const longestPause = 500
/** A write that the server has put off is given up soon, so that it cannot land long after it was asked for. */
const patienceOfWrites = 2000

/** An error reply that says that nothing ran, and that another try may do better. */
export class Declined extends SourceError {}

/** Where one try goes. After ASK, the node must be told that it was asked for. */
export interface Route {
  node: ServerNode
  isAsked: boolean
}

export function redirectIn(
  message: string,
  teller: Endpoint,
): { to: Endpoint; isAsked: boolean } | undefined {
  const [, kind, host = '', port] = /^(MOVED|ASK) \d+ \[?(\S*?)\]?:(\d+)$/.exec(message) ?? []
  return kind ? { to: announcedEndpoint(host, Number(port), teller), isAsked: kind === 'ASK' } : undefined
}

/** Gets commands to the right server. A read is repeated until it is answered; a write only if it surely did not run. */
export class Courier {
  private readonly declines: RegExp

  constructor(
    private readonly topology: Topology,
    private readonly dialer: Dialer,
  ) {
    const codes = {
      standalone: 'LOADING',
      sentinel: 'LOADING|READONLY|MASTERDOWN',
      cluster: 'LOADING|MOVED|ASK|TRYAGAIN|CLUSTERDOWN',
    }[topology.kind]
    this.declines = new RegExp(`^(?:EXECABORT .*?: -?)?((?:${codes}) .*)`)
  }

  /** Several commands go as one transaction. `choose` is asked again for each try. */
  deliver(db: number, commands: readonly Command[], choose: () => ServerNode): Promise<Answer[]> {
    const writes = !commands.every((command) => this.dialer.guard.onlyReads(command))
    return this.persist(choose, writes, async (route) => {
      const connection = await route.node.shared(db)
      const sent = commands.map((command) => withOwnCursor(route.node, command))
      const marked = (answers: Answer[]): Answer[] =>
        answers.map((answer, at) => withMarkedCursor(route.node, commands[at]!, answer))
      if (commands.length === 1)
        return marked(this.answers(commands, await this.send(connection, route, sent, writes)))
      const [opening, ...replies] = await this.send(connection, route, [['MULTI'], ...sent, ['EXEC']], writes)
      if (opening instanceof Error) {
        // The right to MULTI has been taken away, and so they ran one by one.
        this.dialer.table.learnFrom(['MULTI'], opening)
        return marked(this.answers(commands, replies, !writes))
      }
      // Halfway through a slot's move, no node has all of its keys.
      if (!writes && replies.some((reply) => reply instanceof Error && reply.message.includes('TRYAGAIN')))
        return (await Promise.all(commands.map((command) => this.deliver(db, [command], choose)))).flat()
      return marked(this.results(commands, replies)!)
    })
  }

  async persist<Result>(
    choose: () => ServerNode,
    writes: boolean,
    attempt: (route: Route) => Promise<Result>,
  ): Promise<Result> {
    let redirected: Route | undefined
    let deadline: number | undefined
    for (let failures = 0; ; failures++) {
      this.topology.assertOpen()
      const route = redirected ?? { node: choose(), isAsked: false }
      try {
        return await attempt(route)
      } catch (error) {
        if (writes && error instanceof Unreachable) throw notSent(error)
        deadline ??= performance.now() + (writes ? patienceOfWrites : this.dialer.timing.patience)
        if (!(error instanceof Declined || error instanceof Unreachable) || performance.now() > deadline)
          throw error
        const redirect = redirectIn(error.message, route.node.endpoint)
        if (/^(MOVED|READONLY)/.test(error.message)) void this.topology.refresh()
        redirected = redirect && { node: this.topology.nodeAt(redirect.to), isAsked: redirect.isAsked }
        if (failures > 0) await sleep(backoff(failures, longestPause))
      }
    }
  }

  async send(
    connection: Connection,
    { node, isAsked }: Route,
    commands: readonly Command[],
    writes: boolean,
  ): Promise<Outcome[]> {
    try {
      return isAsked
        ? (await connection.send([['ASKING'], ...commands])).slice(1)
        : await connection.send(commands)
    } catch (error) {
      if (!(error instanceof ConnectionLost)) throw error
      const unreachable = node.noteLoss()
      throw writes && error.wasSent ? new OutcomeUnknown() : unreachable
    }
  }

  /** From the replies that follow MULTI's. Null if a watched key had changed. */
  results(commands: readonly Command[], replies: Outcome[]): Answer[] | null {
    const executed = replies.at(-1)
    if (Array.isArray(executed)) return this.answers(commands, executed, false)
    this.answers([...commands, ['EXEC']], replies)
    return null
  }

  /** Throws the first error among the replies. */
  answers(commands: readonly Command[], replies: Outcome[], mayRepeat = true): Answer[] {
    const { table } = this.dialer
    return commands.map((command, at) => {
      const reply = replies[at]
      if (reply instanceof Error) {
        const declined = mayRepeat ? this.declines.exec(reply.message)?.[1] : undefined
        throw declined ? new Declined(declined) : table.learnFrom(command, reply)
      }
      table.noteSuccess(command)
      return reply as Answer
    })
  }
}

function notSent({ message }: Unreachable): Unreachable {
  return new Unreachable(
    t('The change was not sent, and will not be sent later. {cause}', { cause: message }),
  )
}
