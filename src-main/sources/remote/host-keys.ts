import { createHash, createHmac } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { ServerHostKeyAlgorithm } from 'ssh2'
import { Bytes, matchesGlob } from '../../../engine'
import { t } from '../../../language'
import type { Endpoint, ServerAddress } from '../../api/server-address'
import { spellEndpoint } from './endpoint'
import { ConnectError } from './errors'

export type SshAddress = NonNullable<ServerAddress['ssh']>

const hostKeyAlgorithms: ServerHostKeyAlgorithm[] = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
]

interface KnownKey {
  type: string
  fingerprint: string
  isRevoked: boolean
}

/** As `ssh-keygen -l` prints it. */
export function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`
}

/** What the user's own `known_hosts` says of a host. */
export async function knownKeysOf({ host, port }: Endpoint): Promise<KnownKey[]> {
  const file = await readFile(join(homedir(), '.ssh', 'known_hosts'), 'utf8').catch(() => '')
  const name = (port === 22 ? host : `[${host}]:${port}`).toLowerCase()
  return file.split('\n').flatMap((line) => {
    const [, marker, hosts = '', type = '', key] =
      /^\s*(@revoked\s+)?([^#@\s]\S*)\s+(\S+)\s+(\S+)/.exec(line) ?? []
    if (!key || !covers(hosts, name)) return []
    return [{ type, fingerprint: fingerprintOf(Buffer.from(key, 'base64')), isRevoked: Boolean(marker) }]
  })
}

/** A server has a key of each type, and shows the first type that is asked for. */
export function knownFirst(known: KnownKey[]): ServerHostKeyAlgorithm[] {
  const isKnown = (algorithm: string): boolean =>
    known.some(({ type }) => type === algorithm.replace(/^rsa-.*/, 'ssh-rsa'))
  return [...new Set([...hostKeyAlgorithms.filter(isKnown), ...hostKeyAlgorithms])]
}

export function objectionTo(
  fingerprint: string,
  ssh: SshAddress,
  known: KnownKey[],
): ConnectError | undefined {
  const entries = known.filter((key) => key.fingerprint === fingerprint)
  const isAccepted = ssh.hostKey === fingerprint || entries.length > 0
  if (isAccepted && !entries.some(({ isRevoked }) => isRevoked)) return undefined
  const values = { address: spellEndpoint(ssh), fingerprint }
  if (isAccepted || ssh.hostKey || known.some(({ isRevoked }) => !isRevoked))
    return new ConnectError(
      'changed-host-key',
      t(
        'The SSH server {address} shows a key that is not the accepted one: {fingerprint}. Someone may be intercepting the connection, so nothing was sent. Ask its administrator whether the key was replaced.',
        values,
      ),
      { fingerprint },
    )
  return new ConnectError(
    'unknown-host-key',
    t(
      'The SSH server {address} is not known yet. Check its fingerprint before you accept it: {fingerprint}',
      values,
    ),
    { fingerprint },
  )
}

function covers(hosts: string, name: string): boolean {
  if (hosts.startsWith('|1|')) {
    const [salt = '', hash] = hosts.slice(3).split('|')
    return createHmac('sha1', Buffer.from(salt, 'base64')).update(name).digest('base64') === hash
  }
  const matching = hosts
    .toLowerCase()
    .split(',')
    .filter((pattern) =>
      matchesGlob(Bytes.of(pattern.replace(/^!/, '').replace(/[[\]\\]/g, '\\$&')), Bytes.of(name)),
    )
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'))
}
