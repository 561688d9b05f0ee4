import { Duplex } from 'node:stream'
import type { AnyAuthMethod, Client, ClientChannel, ParsedKey } from 'ssh2'
import { t } from '../../../language'
import type { Endpoint, ServerSecrets } from '../../api/server-address'
import { refused, timedOut } from './connect-failures'
import { spellEndpoint } from './endpoint'
import { ConnectError } from './errors'
import { fingerprintOf, knownFirst, knownKeysOf, objectionTo, type SshAddress } from './host-keys'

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
      client.connect({
        sock,
        username: this.ssh.username,
        authHandler: waysToLogIn(this.ssh.username, key, sshPassword),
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

/** Many servers take a password only as the answer to a prompt. */
function waysToLogIn(
  username: string,
  key: ParsedKey | undefined,
  password: string | undefined,
): AnyAuthMethod[] {
  const ways: AnyAuthMethod[] = [{ type: 'none', username }]
  if (key) ways.push({ type: 'publickey', username, key })
  if (!password) return ways
  return [
    ...ways,
    { type: 'password', username, password },
    {
      type: 'keyboard-interactive',
      username,
      prompt: (_name, _help, _language, prompts, answer) =>
        answer(prompts.map(({ echo }) => (echo ? '' : password))),
    },
  ]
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
