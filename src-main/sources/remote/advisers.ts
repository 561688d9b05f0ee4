import { t } from '../../../language'
import type { Endpoint } from '../../api/server-address'
import type { Connection } from './connection'
import { spellEndpoint } from './endpoint'
import { ConnectError } from './errors'

/** Servers of which any one can answer a question. The last that did is asked first, on the same connection. */
export class Advisers {
  private learnt: Endpoint[] = []
  private current: { endpoint: Endpoint; connection: Connection } | undefined

  constructor(
    private readonly given: Endpoint[],
    private readonly dial: (endpoint: Endpoint) => Promise<Connection>,
  ) {}

  learn(endpoints: Endpoint[]): void {
    this.learnt = endpoints
  }

  /** One question at a time. Rejects with the most telling failure if none of them answers. */
  async ask<Result>(
    question: (connection: Connection, teller: Endpoint) => Promise<Result>,
  ): Promise<Result> {
    const last = this.current
    if (last) {
      try {
        return await question(last.connection, last.endpoint)
      } catch {
        last.connection.close()
        this.current = undefined
      }
    }
    const failures: ConnectError[] = []
    for (const endpoint of this.inOrder(last?.endpoint)) {
      let connection: Connection | undefined
      try {
        connection = await this.dial(endpoint)
        const result = await question(connection, endpoint)
        this.current = { endpoint, connection }
        return result
      } catch (error) {
        connection?.close()
        const address = spellEndpoint(endpoint)
        const lost = new ConnectError('unreachable', t('{address} closed the connection.', { address }))
        failures.push(error instanceof ConnectError ? error : lost)
      }
    }
    throw failures.find(({ reason }) => !/^(refused|timeout|dns|unreachable)$/.test(reason)) ?? failures[0]!
  }

  private inOrder(suspect: Endpoint | undefined): Endpoint[] {
    const all = new Map(
      [...this.given, ...this.learnt].map((endpoint) => [spellEndpoint(endpoint), endpoint]),
    )
    if (suspect) all.delete(spellEndpoint(suspect))
    return suspect ? [...all.values(), suspect] : [...all.values()]
  }
}
