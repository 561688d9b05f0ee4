import { t } from '../../../language'
import type { Endpoint } from '../../api/server-address'
import { infoField } from '../replies'
import { SourceError } from '../source'
import type { Connection } from './connection'
import type { Dialer } from './dialer'
import { spellEndpoint } from './endpoint'
import { ConnectError, Unreachable } from './errors'

/** Replies that are on their way from a replaced server get this long to arrive. */
const grace = 1000

/** One server, and the connections to it. Each stays on one database, so no command can land in another. */
export class ServerNode {
  readonly address: string
  /** Changes when the server restarts. Empty where INFO is forbidden. */
  runId = ''
  /** Why it cannot be reached, for the user. Until `probe` succeeds, nothing else tries it. */
  trouble: string | undefined
  isRetired = false
  private readonly sharedByDb = new Map<number, Promise<Connection>>()
  private readonly spareByDb = new Map<number, Connection>()
  private readonly connections = new Set<Connection>()

  constructor(
    readonly endpoint: Endpoint,
    private readonly dialer: Dialer,
    private readonly onTrouble: () => void,
  ) {
    this.address = spellEndpoint(endpoint)
  }

  /** For commands that leave no state behind. */
  shared(db: number): Promise<Connection> {
    return this.ifReachable(() => this.openShared(db))
  }

  /** For the caller alone, who closes it. */
  own(db: number, isConsole = false): Promise<Connection> {
    return this.ifReachable(() => this.open(db, isConsole))
  }

  /** As `own`, but one that was given back saves the wait. */
  async borrow(db: number): Promise<Connection> {
    const spare = this.spareByDb.get(db)
    this.spareByDb.delete(db)
    return spare?.isOpen ? spare : this.own(db)
  }

  giveBack(db: number, connection: Connection): void {
    this.spareByDb.get(db)?.close()
    this.spareByDb.set(db, connection)
  }

  /** Returns what to tell a caller whose connection it was. */
  noteLoss(why = t('The connection to {address} was lost.', { address: this.address })): Unreachable {
    if (!this.isRetired && !this.trouble) {
      this.trouble = why
      for (const spare of this.spareByDb.values()) spare.close()
      this.onTrouble()
    }
    return new Unreachable(why)
  }

  async probe(): Promise<void> {
    try {
      await (await this.openShared(this.dialer.address.db)).send([['PING']])
      this.trouble = undefined
    } catch (error) {
      if (error instanceof ConnectError) this.trouble = error.message
    }
  }

  retire(): void {
    this.isRetired = true
    setTimeout(() => this.connections.forEach((connection) => connection.close()), grace).unref()
  }

  private async ifReachable(connect: () => Promise<Connection>): Promise<Connection> {
    if (this.trouble || this.isRetired) throw this.noteLoss(this.trouble)
    try {
      return await connect()
    } catch (error) {
      if (!(error instanceof ConnectError)) throw this.noteLoss()
      throw error.reason === 'no-such-db' ? new SourceError(error.message) : this.noteLoss(error.message)
    }
  }

  private openShared(db: number): Promise<Connection> {
    let opening = this.sharedByDb.get(db)
    if (opening) return opening
    opening = this.open(db).then(async (connection) => {
      if (!this.dialer.table.lacks('INFO'))
        this.runId = infoField((await connection.send([['INFO', 'server']]))[0], 'run_id')
      void connection.closed.then(() => {
        this.sharedByDb.delete(db)
        this.noteLoss()
      })
      return connection
    })
    opening.catch(() => this.sharedByDb.delete(db))
    this.sharedByDb.set(db, opening)
    return opening
  }

  private async open(db: number, isConsole = false): Promise<Connection> {
    const connection = await this.dialer.toServer(this.endpoint, db, isConsole)
    this.connections.add(connection)
    void connection.closed.then(() => this.connections.delete(connection))
    if (this.isRetired) connection.close()
    return connection
  }
}
