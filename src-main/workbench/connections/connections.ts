import { randomUUID } from 'node:crypto'
import { t } from '../../../language'
import type { Input } from '../../api'
import type { ConnectFailure, Connection, ConnectionDraft, SecretName } from '../../api/connections'
import type { ServerAddress, ServerSecrets } from '../../api/server-address'
import { Refusal } from '../refusal'
import type { ServerMemento } from '../resumption'
import type { Tabs } from '../tabs'
import { readUrl, settleDraft, type Settled } from './drafts'
import type { SavedConnectionStore } from './saved-connections'
import { leadsToSameServer, namesOf, pickSecrets, standsFor, type Entrusted } from './secrets'
import { ServerEntry } from './server-tab'

/** Opens servers in tabs, and keeps those tabs and the saved connections in step. */
export class Connections {
  constructor(
    private readonly tabs: Tabs,
    private readonly saved: SavedConnectionStore,
  ) {}

  entryOf(source: string): ServerEntry {
    const entry = this.entries.find((each) => each.source === source)
    if (!entry) throw new Refusal('unavailable', t('That server’s tab has been closed.'))
    return entry
  }

  async settle(draft: ConnectionDraft): Promise<Settled> {
    const earlier: Entrusted[] = []
    if (draft.id !== undefined && draft.keeps.length > 0) {
      const [record, entry] = [await this.saved.find(draft.id), this.entryFor(draft.id)]
      if (entry) earlier.push({ address: entry.connection.address, secrets: entry.secrets })
      if (record) earlier.push({ address: record.address, secrets: await this.saved.secretsOf(record) })
    }
    return settleDraft(draft, earlier)
  }

  async save({ connection, secrets, names, hasNewSecrets }: Settled): Promise<void> {
    const before = await this.saved.find(connection.id)
    // A new name or colour must not cost the secrets, even while the keychain is locked.
    const keepsSeal =
      before !== undefined &&
      !hasNewSecrets &&
      names.length === before.secrets.length &&
      names.every((name) => before.secrets.includes(name)) &&
      leadsToSameServer(before.address, connection.address)
    const sealed = keepsSeal ? before.sealed : await this.saved.seal(connection.address, secrets)
    await this.saved.put(connection, names, sealed)
    this.relabel(connection)
  }

  /** A tab that failed with the same connection makes way. */
  async open({ connection, secrets, names }: Omit<Settled, 'hasNewSecrets'>): Promise<string> {
    const record = await this.saved.find(connection.id)
    const earlier = this.entryFor(connection.id)
    if (earlier?.isOpen) this.disown(earlier)
    else if (earlier) this.tabs.close(earlier.source)
    const id = record && !standsFor(connection.address, record.address) ? randomUUID() : connection.id
    const missing = names.filter((name) => !secrets[name])
    return this.add(
      { ...connection, id },
      secrets,
      missing.length > 0 ? askFor(missing, record?.sealed) : undefined,
    )
  }

  async openSaved(id: string): Promise<string> {
    const record = await this.saved.find(id)
    if (!record) throw new Refusal('gone', t('That connection is no longer saved.'))
    const { name, colour, address, secrets: names } = record
    const secrets = await this.saved.secretsOf(record)
    const entry = this.entryFor(id)
    if (entry && !entry.failure) return entry.source
    return this.open({ connection: { id, name, colour, address }, secrets, names })
  }

  /** Never throws: the tab tells of a failure. */
  openUrl(url: string): void {
    const unnamed = (address: ServerAddress): Connection => ({
      id: randomUUID(),
      name: '',
      colour: 'blue',
      address,
    })
    try {
      const { address, secrets } = readUrl(url)
      this.add(unnamed(address), secrets)
    } catch (error) {
      const failure = { reason: 'bad-url' as const, message: (error as Error).message, wants: [] }
      this.add(unnamed({ host: '', port: 6379, db: 0 }), {}, failure)
    }
  }

  /** The tab starts read-only, also if it stands for one that was unlocked. */
  show({ source, connection, secrets, failure }: ServerMemento): void {
    const entry = new ServerEntry(source, this.tabs, connection, secrets)
    entry.failure = failure
    this.tabs.add(entry)
    if (!failure) void entry.connect()
  }

  async retry({ source, typed = {}, remembers, hostKey, master }: Input<'server.retry'>): Promise<void> {
    const entry = this.entryOf(source)
    const { failure, connection } = entry
    if (!failure || failure.reason === 'bad-url') return
    const address = answered(connection.address, failure, hostKey, master)
    entry.connection = { ...connection, address }
    const secrets = (entry.secrets = { ...entry.secrets, ...pickSecrets(typed, namesOf(typed)) })
    const isOpen = await entry.connect()

    const record = await this.saved.find(connection.id)
    if (!record || !standsFor(connection.address, record.address)) return
    const learns = isOpen && remembers
    if (!learns && address === connection.address) return
    // Without a keychain, as in the browser, what the desktop app has sealed stays.
    const sealed =
      (await this.saved.seal(address, learns ? secrets : await this.saved.secretsOf(record))) ?? record.sealed
    await this.saved.amend(record.id, {
      address,
      sealed,
      secrets: learns ? namesOf(secrets) : record.secrets,
    })
  }

  private get entries(): ServerEntry[] {
    return this.tabs.all.filter((entry) => entry instanceof ServerEntry)
  }

  private entryFor(id: string): ServerEntry | undefined {
    return this.entries.find(({ connection }) => connection.id === id)
  }

  private add(connection: Connection, secrets: ServerSecrets, failure?: ConnectFailure): string {
    const source = this.tabs.newName('server')
    this.show({ kind: 'server', source, connection, secrets, failure })
    return source
  }

  /** A tab stays on the server that it reached, so it must not take the name of another. */
  private relabel({ id, name, colour, address }: Connection): void {
    const entry = this.entryFor(id)
    if (!entry?.isOpen) return
    if (standsFor(entry.connection.address, address)) entry.connection = { ...entry.connection, name, colour }
    else this.disown(entry)
    this.tabs.announce()
  }

  private disown(entry: ServerEntry): void {
    entry.connection = { ...entry.connection, id: randomUUID() }
  }
}

function askFor(wants: SecretName[], sealed: string | undefined): ConnectFailure {
  const message = sealed
    ? t('The saved secrets could not be had from the system’s keychain.')
    : t('Its passwords and keys are not saved, so they are asked for each time.')
  return { reason: 'secrets-not-kept', message, wants }
}

/** Only what the failure offered can be chosen: a host key that has changed is never accepted here. */
function answered(
  address: ServerAddress,
  failure: ConnectFailure,
  hostKey?: string,
  master?: string,
): ServerAddress {
  if (address.ssh && failure.reason === 'unknown-host-key' && hostKey === failure.fingerprint)
    return { ...address, ssh: { ...address.ssh, hostKey } }
  if (master !== undefined && failure.masters?.includes(master))
    return { ...address, sentinel: { others: [], ...address.sentinel, name: master } }
  return address
}
