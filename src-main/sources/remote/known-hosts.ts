import { createHash, createHmac } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { Bytes, matchesGlob } from '../../../engine'
import type { Endpoint } from '../../api/server-address'

export interface KnownKey {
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
