import { t } from '../../../language'
import type { Connection, SavedConnections, SecretName } from '../../api/connections'
import type { ServerAddress, ServerSecrets } from '../../api/server-address'
import { Refusal } from '../refusal'
import { ConnectionsFile, type ConnectionRecord } from './connections-file'
import { describeConnection } from './describe'
import type { Keychain } from './keychain'
import { leadsToSameServer, namesOf, type Entrusted } from './secrets'

/** The connections that the user has saved. Their secrets are encrypted by the keychain, or not kept at all. */
export class SavedConnectionStore {
  private readonly file: ConnectionsFile

  constructor(
    directory: string | undefined,
    private readonly keychain: Keychain,
    private readonly onChange: (saved: SavedConnections) => void,
  ) {
    this.file = new ConnectionsFile(directory)
  }

  async list(): Promise<SavedConnections> {
    try {
      const connections = (await this.file.read())
        .map((record) => describeConnection(record, record.secrets, record.sealed ? 'saved' : 'asked'))
        .sort((a, b) => a.title.localeCompare(b.title))
      return { connections, failure: null }
    } catch (error) {
      if (error instanceof Refusal) return { connections: [], failure: error.message }
      throw error
    }
  }

  /** A damaged file has none, so that it does not stand in the way of connecting. */
  async find(id: string): Promise<ConnectionRecord | undefined> {
    const records = await this.file.read().catch(() => [])
    return records.find((record) => record.id === id)
  }

  /** None if the keychain is locked or another's, or if the address was changed in the file. */
  async secretsOf({ sealed, address }: ConnectionRecord): Promise<ServerSecrets> {
    if (sealed === undefined) return {}
    try {
      const entrusted = JSON.parse(await this.keychain.decrypt(sealed)) as Entrusted
      return leadsToSameServer(entrusted.address, address) ? entrusted.secrets : {}
    } catch {
      return {}
    }
  }

  async seal(address: ServerAddress, secrets: ServerSecrets): Promise<string | undefined> {
    if (namesOf(secrets).length === 0 || !(await this.keychain.isAvailable())) return undefined
    return this.keychain.encrypt(JSON.stringify({ address, secrets } satisfies Entrusted)).catch(() => {
      throw new Refusal(
        'refused',
        t('The system’s keychain would not take the secrets, so nothing was saved.'),
      )
    })
  }

  put(connection: Connection, secrets: SecretName[], sealed: string | undefined): Promise<void> {
    const others = (records: ConnectionRecord[]): ConnectionRecord[] =>
      records.filter(({ id }) => id !== connection.id)
    return this.change((records) => [...others(records), { ...connection, secrets, sealed }])
  }

  /** Does nothing if it has been deleted meanwhile. */
  amend(id: string, changes: Partial<ConnectionRecord>): Promise<void> {
    return this.change((records) => records.map((each) => (each.id === id ? { ...each, ...changes } : each)))
  }

  delete(id: string): Promise<void> {
    return this.change((records) => records.filter((record) => record.id !== id))
  }

  private async change(edit: (records: ConnectionRecord[]) => ConnectionRecord[]): Promise<void> {
    try {
      await this.file.change(edit)
    } finally {
      this.onChange(await this.list())
    }
  }
}
