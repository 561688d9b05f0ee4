import { t } from '../../../language'
import type { ConnectFailure, Connection, ServerState, ServerTab } from '../../api/connections'
import type { LinkChange, ServerSecrets } from '../../api/server-address'
import type { RemoteSource } from '../../sources/remote'
import { Refusal } from '../refusal'
import type { ServerMemento } from '../resumption'
import type { TabEntry, Tabs } from '../tabs'
import { attemptConnection } from './attempt'
import { describeConnection } from './describe'
import { namesOf } from './secrets'

/** A server's tab. It holds the secrets for as long as it is open. */
export class ServerEntry implements TabEntry {
  failure: ConnectFailure | undefined
  private remote: RemoteSource | undefined
  private attempt = new AbortController()
  private lastChange: { change: LinkChange; at: number } | null = null

  constructor(
    readonly source: string,
    private readonly tabs: Tabs,
    public connection: Connection,
    public secrets: ServerSecrets,
  ) {}

  get tab(): ServerTab {
    const connection = describeConnection(this.connection, namesOf(this.secrets), 'held')
    const name = this.failure?.reason === 'bad-url' ? t('Server') : connection.title
    return { kind: 'server', source: this.source, name, connection, ...this.state }
  }

  get memento(): ServerMemento {
    const { source, connection, secrets, failure } = this
    return { kind: 'server', source, connection, secrets, failure }
  }

  get isOpen(): boolean {
    return this.remote !== undefined
  }

  get server(): RemoteSource {
    if (!this.remote) throw new Refusal('unavailable', t('The server is not connected.'))
    return this.remote
  }

  /** Resolves to whether it worked. */
  async connect(): Promise<boolean> {
    this.attempt.abort()
    const { signal } = (this.attempt = new AbortController())
    this.failure = undefined
    this.tabs.announce()
    const outcome = await attemptConnection(
      { address: this.connection.address, secrets: this.secrets },
      signal,
    )
    if (signal.aborted) {
      if ('remote' in outcome) outcome.remote.close()
      return false
    }
    if ('remote' in outcome) this.adopt(outcome.remote)
    else this.failure = outcome.failure
    this.tabs.announce()
    return this.isOpen
  }

  close(): void {
    this.attempt.abort()
    this.remote?.close()
    this.secrets = {}
  }

  private get state(): ServerState {
    const { remote, failure, lastChange } = this
    if (!remote) return failure ? { state: 'failed', failure } : { state: 'connecting' }
    const { server, isReadOnly, link } = remote
    return { state: 'open', server, isReadOnly, link, lastChange }
  }

  private adopt(remote: RemoteSource): void {
    this.remote = remote
    this.tabs.sources.add(this.source, remote)
    remote.onLink((_, change) => {
      if (change) this.lastChange = { change, at: Date.now() }
      // Resharding moves thousands of slots.
      if (change === 'slot-move') this.tabs.announceSoon()
      else this.tabs.announce()
    })
  }
}
