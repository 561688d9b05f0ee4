import { Duplex } from 'node:stream'
import type { Client, ClientChannel, ParsedKey, ServerHostKeyAlgorithm } from 'ssh2'
import { t } from '../../../language'
import type { Endpoint, ServerAddress, ServerSecrets } from '../../api/server-address'
import { refused, timedOut } from './connect-failures'
import { spellEndpoint } from './endpoint'
import { ConnectError } from './errors'
import { fingerprintOf, knownKeysOf, type KnownKey } from './known-hosts'

type SshAddress = NonNullable<ServerAddress['ssh']>

const hostKeyAlgorithms: ServerHostKeyAlgorithm[] = [
  'ssh-ed25519',
  'ecdsa-sha2-nistp256',
  'ecdsa-sha2-nistp384',
  'ecdsa-sha2-nistp521',
  'rsa-sha2-512',
  'rsa-sha2-256',
]

/** One SSH session, made again when it is lost. Each stream is a channel of it, so no local port is opened. */
export class SshTunnel {
  private session: Promise<Client> | undefined
  /** Decrypting it is slow by design, and holds the thread. */
  private key: ParsedKey | Error | undefined

  constructor(
    private readonly ssh: SshAddress,
    private readonly secrets: ServerSecrets,
    private readonly timeout: number,
    private readonly dial: () => Promise<Duplex>,
  ) {}

  async forward(endpoint: Endpoint): Promise<Duplex> {
    const client = await this.loggedIn()
    return new Promise((resolve, reject) => {
      let isLate = false
      const timer = setTimeout(() => {
        isLate = true
        reject(timedOut(endpoint))
      }, this.timeout).unref()
      const onChannel = (error: Error | undefined, channel: ClientChannel): void => {
        clearTimeout(timer)
        if (error) reject(forwardFailure(error, endpoint))
        else if (isLate) channel.close()
        else resolve(streamOf(channel))
      }
      try {
        client.forwardOut('127.0.0.1', 0, endpoint.host, endpoint.port, onChannel)
      } catch (error) {
        reject(forwardFailure(error as Error, endpoint))
      }
    })
  }

  private loggedIn(): Promise<Client> {
    if (this.session) return this.session
    const forget = (): void => {
      if (this.session === session) this.session = undefined
    }
    const session = (this.session = this.logIn(forget))
    session.catch(forget)
    return session
  }

  private async logIn(onClosed: () => void): Promise<Client> {
    const { default: ssh2 } = await import('ssh2')
    const { sshPassword, sshKey, sshKeyPassphrase } = this.secrets
    const key = sshKey ? (this.key ??= ssh2.utils.parseKey(sshKey, sshKeyPassphrase)) : undefined
    if (key instanceof Error || key?.isPrivateKey() === false) throw keyFailure(key)
    const known = await knownKeysOf(this.ssh)
    const sock = await this.dial()
    const client = new ssh2.Client()
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        reject(loginFailure(error, this.ssh))
        sock.destroy()
        onClosed()
      }
      client.on('ready', () => resolve(client))
      client.on('error', fail).on('close', () => fail(new Error('closed')))
      client.on('keyboard-interactive', (_name, _help, _language, prompts, answer) =>
        answer(prompts.map(({ echo }) => (echo ? '' : sshPassword!))),
      )
      client.connect({
        sock,
        username: this.ssh.username,
        password: sshPassword,
        tryKeyboard: Boolean(sshPassword),
        // ssh2 takes a parsed key too, which its types leave out.
        privateKey: key as never,
        readyTimeout: this.timeout,
        keepaliveInterval: this.timeout,
        keepaliveCountMax: 2,
        algorithms: { serverHostKey: knownFirst(known) },
        // This is part of the key exchange, which comes before any credential is sent.
        hostVerifier: (hostKey: Buffer) => {
          const objection = objectionTo(fingerprintOf(hostKey), this.ssh, known)
          if (objection) reject(objection)
          return !objection
        },
      })
    })
  }
}

/** A server has a key of each type, and shows the first type that is asked for. */
function knownFirst(known: KnownKey[]): ServerHostKeyAlgorithm[] {
  const isKnown = (algorithm: string): boolean =>
    known.some(({ type }) => type === algorithm.replace(/^rsa-.*/, 'ssh-rsa'))
  return [...new Set([...hostKeyAlgorithms.filter(isKnown), ...hostKeyAlgorithms])]
}

function objectionTo(fingerprint: string, ssh: SshAddress, known: KnownKey[]): ConnectError | undefined {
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

function keyFailure(key: object): ConnectError {
  return key instanceof Error && /passphrase/i.test(key.message)
    ? new ConnectError('needs-ssh-passphrase', t('The passphrase of the SSH key is missing or wrong.'))
    : new ConnectError(
        'ssh',
        t('The SSH key cannot be read. Give the private key, in OpenSSH or PEM format.'),
      )
}

function loginFailure(error: Error & { level?: string }, ssh: SshAddress): ConnectError {
  if (error instanceof ConnectError) return error
  if (error.level === 'client-timeout') return timedOut(ssh)
  const values = { address: spellEndpoint(ssh), username: ssh.username, cause: error.message }
  return error.level === 'client-authentication'
    ? new ConnectError(
        'ssh-login',
        t(
          'The SSH server {address} did not let {username} in. Check the user name, and the password or key.',
          values,
        ),
      )
    : new ConnectError(
        'ssh',
        t('No SSH session could be made with {address} ({cause}). Check the port.', values),
      )
}

function forwardFailure(error: Error, endpoint: Endpoint): ConnectError {
  if (/connection refused/i.test(error.message)) return refused(endpoint)
  return new ConnectError(
    'ssh',
    t(
      'The SSH server did not open a tunnel to {address} ({cause}). Check that it allows forwarding, and that the address is right as seen from there.',
      { address: spellEndpoint(endpoint), cause: error.message.replace(/^.*failure: /, '') },
    ),
  )
}

/** A channel closes only when the other side agrees. This closes at once, as a socket does. */
function streamOf(channel: ClientChannel): Duplex {
  const stream = new Duplex({
    allowHalfOpen: false,
    read: () => void channel.resume(),
    writev: (chunks, done) =>
      void channel.write(Buffer.concat(chunks.map(({ chunk }) => chunk as Buffer)), done),
    final: (done) => {
      channel.end()
      done()
    },
    destroy: (error, done) => {
      channel.resume().close()
      done(error)
    },
  })
  channel.on('data', (chunk: Buffer) => stream.destroyed || stream.push(chunk) || channel.pause())
  channel.on('end', () => stream.push(null))
  channel.on('error', (error: Error) => stream.destroy(error))
  channel.on('close', () => setImmediate(() => stream.destroy()))
  return stream
}
