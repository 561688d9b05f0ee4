import { z } from 'zod'

const name = z.string().min(1).max(1024)
/** PEM text, of which a bundle of authorities is the longest. */
const pem = z.string().max(1_000_000)
const password = z.string().max(16_384)

const endpoint = z.object({ host: z.string().min(1).max(255), port: z.int().min(1).max(65_535) })
export type Endpoint = z.infer<typeof endpoint>

/** Where a Redis or Valkey server is. No secret is ever in here, so it may be saved and shown. */
export const serverAddress = endpoint.extend({
  db: z.int().min(0).max(2_147_483_647),
  username: name.optional(),
  /** `host` and `port` are then a sentinel's. */
  sentinel: z.object({ name, others: z.array(endpoint).max(64), username: name.optional() }).optional(),
  tls: z
    .object({
      ca: pem.optional(),
      certificate: pem.optional(),
      serverName: name.optional(),
      verify: z.boolean(),
    })
    .optional(),
  /** `hostKey` is the fingerprint that the user accepted, as in `SHA256:…`. */
  ssh: endpoint.extend({ username: name, hostKey: name.optional() }).optional(),
})
export type ServerAddress = z.infer<typeof serverAddress>

export const serverSecrets = z
  .object({
    password,
    sentinelPassword: password,
    tlsKey: pem,
    tlsKeyPassphrase: password,
    sshPassword: password,
    sshKey: pem,
    sshKeyPassphrase: password,
  })
  .partial()
export type ServerSecrets = z.infer<typeof serverSecrets>

export interface ServerFacts {
  product: 'Redis' | 'Valkey'
  /** Empty if the server will not say. */
  version: string
  topology: 'standalone' | 'sentinel' | 'cluster'
  databases: number
}

export type Link = { state: 'open' } | { state: 'reconnecting'; message: string }

/** Other servers than before hold some of the keys. */
export type LinkChange = 'failover' | 'slot-move'

export type ConnectReason =
  | 'cancelled'
  | 'refused'
  | 'timeout'
  | 'dns'
  | 'unreachable'
  | 'not-redis'
  /** The server answered, but will not serve this client: protected mode, or too many clients. */
  | 'denied'
  | 'needs-tls'
  | 'no-tls'
  | 'bad-certificate'
  /** Ours is missing, unreadable or not accepted. */
  | 'client-certificate'
  | 'needs-tls-passphrase'
  | 'needs-password'
  | 'wrong-password'
  | 'needs-sentinel-password'
  | 'no-such-db'
  /** The address is a sentinel's, and names none of its masters. */
  | 'sentinel'
  | 'not-sentinel'
  | 'unknown-host-key'
  | 'changed-host-key'
  | 'needs-ssh-passphrase'
  | 'ssh-login'
  | 'ssh'
