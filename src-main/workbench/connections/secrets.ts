import type { SecretName } from '../../api/connections'
import type { ServerAddress, ServerSecrets } from '../../api/server-address'

/** Secrets, with the server that the user gave them for. */
export interface Entrusted {
  address: ServerAddress
  secrets: ServerSecrets
}

export function namesOf(secrets: ServerSecrets): SecretName[] {
  return (Object.keys(secrets) as SecretName[]).filter((name) => secrets[name])
}

export function pickSecrets(secrets: ServerSecrets, names: readonly SecretName[]): ServerSecrets {
  return Object.fromEntries(names.flatMap((name) => (secrets[name] ? [[name, secrets[name]]] : [])))
}

export function hasUseFor({ sentinel, tls, ssh }: ServerAddress, name: SecretName): boolean {
  if (name.startsWith('ssh')) return ssh !== undefined
  if (name.startsWith('tls')) return tls !== undefined
  return name === 'password' || sentinel !== undefined
}

/** Whether `to` leads to the same server as `from`, by a way that is checked at least as well. */
export function leadsToSameServer(from: ServerAddress, to: ServerAddress): boolean {
  const acceptedKey = from.ssh?.hostKey
  return (
    wayOf(from) === wayOf(to) &&
    (from.tls === undefined || trustOf(from) === trustOf(to)) &&
    (acceptedKey === undefined || acceptedKey === to.ssh?.hostKey)
  )
}

/** Whether a tab that was opened with `tab` stands for the connection that is saved with `saved`. */
export function standsFor(tab: ServerAddress, saved: ServerAddress): boolean {
  return leadsToSameServer(saved, tab) && tab.db === saved.db && tab.username === saved.username
}

function wayOf({ host, port, sentinel, ssh }: ServerAddress): string {
  return JSON.stringify([
    [host, port],
    sentinel && [sentinel.name, sentinel.others.map((other) => [other.host, other.port])],
    ssh && [ssh.host, ssh.port],
  ])
}

function trustOf({ tls }: ServerAddress): string {
  return JSON.stringify([tls?.verify, tls?.ca, tls?.serverName])
}
