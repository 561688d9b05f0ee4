import type { Connection, SecretName, ShownConnection } from '../../api/connections'
import type { ServerAddress } from '../../api/server-address'
import { spellEndpoint } from '../../sources/remote/endpoint'

export function describeConnection(
  { id, name, colour, address }: Connection,
  secrets: SecretName[],
  secretsAre: ShownConnection['secretsAre'],
): ShownConnection {
  return {
    id,
    name,
    colour,
    address,
    title: name || titleOf(address),
    url: urlOf(address),
    secrets,
    secretsAre,
  }
}

/** A tunnel's far end is usually 127.0.0.1, which alone would pass for this machine. */
function titleOf(address: ServerAddress): string {
  const title = address.sentinel?.name ?? spellEndpoint(address)
  return address.ssh ? `${address.ssh.host} → ${title}` : title
}

function urlOf(address: ServerAddress): string {
  const { sentinel, tls, db } = address
  const scheme = `${tls ? 'rediss' : 'redis'}${sentinel ? '+sentinel' : ''}`
  const hosts = [address, ...(sentinel?.others ?? [])].map(spellEndpoint).join(',')
  return `${scheme}://${hosts}${sentinel ? `/${encodeURIComponent(sentinel.name)}` : ''}${db ? `/${db}` : ''}`
}
