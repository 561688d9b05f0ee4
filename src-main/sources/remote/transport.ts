import { once } from 'node:events'
import { connect, isIP } from 'node:net'
import type { Duplex } from 'node:stream'
import { checkServerIdentity, connect as connectTls, createSecureContext, type SecureContext } from 'node:tls'
import { t } from '../../../language'
import type { Endpoint, ServerAddress, ServerSecrets } from '../../api/server-address'
import { cancelled, codeOf, networkFailure, speaksNoTls, timedOut, tlsFailure } from './connect-failures'
import { ConnectError } from './errors'
import { SshTunnel } from './ssh-tunnel'

const keepAliveDelay = 15_000

/** Makes streams to the servers of one source: by TCP or through its tunnel, and in TLS if it asks for that. */
export class Transport {
  private readonly streams = new Set<Duplex>()
  private readonly tunnel: SshTunnel | undefined
  private readonly secureContext: SecureContext | undefined
  private isClosed = false

  constructor(
    private readonly address: ServerAddress,
    secrets: ServerSecrets,
    private readonly timeout: number,
  ) {
    const { ssh, tls } = address
    this.secureContext = tls && secureContextOf(tls, secrets)
    this.tunnel = ssh && new SshTunnel(ssh, secrets, timeout, () => this.overTcp(ssh))
  }

  async open(endpoint: Endpoint): Promise<Duplex> {
    const stream = await this.plain(endpoint)
    return this.address.tls ? this.secure(stream, endpoint, this.address.tls) : stream
  }

  /** Only shakes hands, and sends nothing. */
  async speaksTls(endpoint: Endpoint): Promise<boolean> {
    try {
      const stream = await this.secure(await this.plain(endpoint), endpoint, { verify: false })
      stream.destroy()
      return true
    } catch (error) {
      return error instanceof ConnectError && error.reason === 'client-certificate'
    }
  }

  close(): void {
    this.isClosed = true
    for (const stream of this.streams) stream.destroy(cancelled())
  }

  private async plain(endpoint: Endpoint): Promise<Duplex> {
    return this.tunnel ? this.keep(await this.tunnel.forward(endpoint)) : this.overTcp(endpoint)
  }

  private async overTcp(endpoint: Endpoint): Promise<Duplex> {
    if (this.isClosed) throw cancelled()
    const { host, port } = endpoint
    const socket = connect({
      host,
      port,
      noDelay: true,
      // Node's quarter of a second gives up on each address of a distant host.
      autoSelectFamilyAttemptTimeout: 2000,
      keepAlive: true,
      keepAliveInitialDelay: keepAliveDelay,
    })
    return this.await(socket, 'connect', timedOut(endpoint)).catch((error: unknown) => {
      throw networkFailure(error as Error, endpoint)
    })
  }

  private async secure(
    socket: Duplex,
    endpoint: Endpoint,
    { serverName, verify }: NonNullable<ServerAddress['tls']>,
  ): Promise<Duplex> {
    // Clusters and sentinels often name their nodes by IP, while the certificate has the name that the user gave.
    const names = serverName ? [serverName] : [endpoint.host, this.address.host]
    const stream = connectTls({
      socket,
      secureContext: this.secureContext,
      servername: names.find((name) => !isIP(name)),
      rejectUnauthorized: verify,
      checkServerIdentity: (_, certificate) => {
        const mismatches = names.map((name) => checkServerIdentity(name, certificate))
        return mismatches.every(Boolean) ? mismatches[0] : undefined
      },
    })
    return this.await(stream, 'secureConnect', speaksNoTls(endpoint)).catch((error: unknown) => {
      socket.destroy()
      throw tlsFailure(error as Error, endpoint)
    })
  }

  private async await(stream: Duplex, event: string, whenLate: ConnectError): Promise<Duplex> {
    const timer = setTimeout(() => stream.destroy(whenLate), this.timeout)
    await once(this.keep(stream), event).finally(() => clearTimeout(timer))
    return stream
  }

  private keep(stream: Duplex): Duplex {
    this.streams.add(stream)
    stream.on('error', () => stream.destroy()).once('close', () => this.streams.delete(stream))
    return this.isClosed ? stream.destroy(cancelled()) : stream
  }
}

function secureContextOf(
  { ca, certificate }: NonNullable<ServerAddress['tls']>,
  { tlsKey, tlsKeyPassphrase }: ServerSecrets,
): SecureContext {
  if (ca && !ca.includes('-----BEGIN '))
    throw new ConnectError('bad-certificate', t('The CA certificate cannot be read. Give it in PEM format.'))
  if (Boolean(certificate) !== Boolean(tlsKey))
    throw new ConnectError('client-certificate', t('A client certificate needs its private key. Give both.'))
  try {
    return createSecureContext({
      ca: ca || undefined,
      cert: certificate,
      key: tlsKey,
      passphrase: tlsKeyPassphrase,
    })
  } catch (error) {
    if (tlsKey?.includes('ENCRYPTED') && !/MISMATCH|NO_START_LINE/.test(codeOf(error)))
      throw new ConnectError('needs-tls-passphrase', t('The passphrase of the TLS key is missing or wrong.'))
    throw new ConnectError(
      'client-certificate',
      t('The client certificate and key cannot be used. Both must be in PEM format, and belong together.'),
    )
  }
}
