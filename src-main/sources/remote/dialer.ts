import { t } from '../../../language'
import type { Endpoint, ServerAddress, ServerSecrets } from '../../api/server-address'
import { textOf } from '../replies'
import type { Command } from '../source'
import { CommandTable } from './command-table'
import { clientCertificateRefused, notRedis, timedOut } from './connect-failures'
import { Connection, ConnectionLost, type Outcome } from './connection'
import { spellEndpoint } from './endpoint'
import { ConnectError } from './errors'
import { Guard } from './guard'
import type { Timing } from './timing'
import { Transport } from './transport'
import { Silence } from './watchdog'

/** What a server says before it hangs up on a client that it will not serve. */
const denial = /\b(DENIED|ERR max number of clients)\b/

/** Makes the connections of one source, each logged in and on its database. Failures are `ConnectError`s. */
export class Dialer {
  readonly table = new CommandTable()
  readonly guard = new Guard(this.table)
  /** Our own connections, as MONITOR names them. */
  readonly ownAddresses = new Set<string>()
  private readonly transport: Transport
  /** The addresses that have answered as Redis does. No other gets a password. */
  private readonly proven = new Set<string>()

  constructor(
    readonly address: ServerAddress,
    private readonly secrets: ServerSecrets,
    readonly timing: Timing,
  ) {
    this.transport = new Transport(address, secrets, timing.connect)
  }

  /** The console is an ordinary client. Keyglass's other connections leave as little trace as they can. */
  toServer(endpoint: Endpoint, db: number, isConsole = false): Promise<Connection> {
    return this.open(endpoint, async (connection) => {
      if (!isConsole) this.markAsOwn(connection, connection.localAddress)
      await logIn(connection, endpoint, this.address.username, this.secrets.password)
      const wishes = isConsole
        ? [['CLIENT', 'SETNAME', 'keyglass-console']]
        : [
            ['CLIENT', 'SETNAME', 'keyglass'],
            ['CLIENT', 'NO-TOUCH', 'ON'],
            ['CLIENT', 'INFO'],
          ]
      const commands: Command[] = wishes.filter(([name, word]) => !this.table.lacks(`${name} ${word}`))
      const replies = await connection.send([db === 0 ? ['PING'] : ['SELECT', db], ...commands])
      checkWelcome(replies[0], endpoint, db)
      commands.forEach((command, at) => {
        const reply = replies[at + 1]
        if (reply instanceof Error) this.table.learnFrom(command, reply)
      })
      // Behind a tunnel or a NAT, only the server knows by which address it sees us.
      const seenAs = /\baddr=(\S+)/.exec(textOf(replies.at(-1)))?.[1]
      if (seenAs) this.markAsOwn(connection, seenAs)
    })
  }

  toSentinel(endpoint: Endpoint): Promise<Connection> {
    return this.open(endpoint, async (connection) => {
      try {
        await logIn(connection, endpoint, this.address.sentinel?.username, this.secrets.sentinelPassword)
        checkWelcome((await connection.send([['PING']]))[0], endpoint, 0)
      } catch (error) {
        if (!(error instanceof ConnectError && error.reason.endsWith('-password'))) throw error
        const address = spellEndpoint(endpoint)
        throw new ConnectError(
          'needs-sentinel-password',
          t('The sentinel at {address} has a password of its own, which is missing or wrong.', { address }),
        )
      }
    })
  }

  /** Ends every connection, and those that are being made. */
  close(): void {
    this.transport.close()
  }

  private markAsOwn(connection: Connection, address: string): void {
    this.ownAddresses.add(address)
    void connection.closed.then(() => this.ownAddresses.delete(address))
  }

  private async open(
    endpoint: Endpoint,
    greet: (connection: Connection) => Promise<void>,
  ): Promise<Connection> {
    const { connect, silence } = this.timing
    const connection = await Connection.over(() => this.transport.open(endpoint), this.guard, silence)
    const timer = setTimeout(() => connection.close(timedOut(endpoint)), connect)
    const address = spellEndpoint(endpoint)
    try {
      if (!this.proven.has(address)) {
        const [reply] = await connection.send([['PING']])
        if (reply instanceof Error && denial.test(reply.message)) throw denied(reply, endpoint)
        this.proven.add(address)
      }
      await greet(connection)
      return connection
    } catch (error) {
      connection.close()
      throw error instanceof ConnectionLost ? await this.explainLoss(error, endpoint) : error
    } finally {
      clearTimeout(timer)
    }
  }

  /** Why a server hung up, or talked nonsense, before the greeting was over. */
  async explainLoss({ cause }: ConnectionLost, endpoint: Endpoint): Promise<ConnectError> {
    if (cause instanceof ConnectError) return cause
    const said = cause?.message ?? ''
    if (denial.test(said)) return denied(cause!, endpoint)
    if (cause instanceof Silence) return timedOut(endpoint)
    const address = spellEndpoint(endpoint)
    if (this.proven.has(address))
      return new ConnectError('unreachable', t('{address} closed the connection.', { address }))
    const isNonsense = /RESP type|queue state/.test(said)
    if (this.address.tls) return isNonsense ? notRedis(endpoint) : clientCertificateRefused(endpoint)
    if (!(await this.transport.speaksTls(endpoint))) return notRedis(endpoint)
    return new ConnectError(
      'needs-tls',
      t('{address} speaks only TLS. Turn TLS on (rediss://).', { address }),
    )
  }
}

/** The server's own words are never passed on from here: some errors repeat the arguments. */
async function logIn(
  connection: Connection,
  endpoint: Endpoint,
  username = 'default',
  password = '',
): Promise<void> {
  const isDefault = username === 'default'
  if (isDefault && !password) return
  const [reply] = await connection.send([isDefault ? ['AUTH', password] : ['AUTH', username, password]])
  if (!(reply instanceof Error) || /no password is set|without any password/.test(reply.message)) return
  if (denial.test(reply.message)) throw denied(reply, endpoint)
  if (!password) throw needsPassword(endpoint)
  const values = { address: spellEndpoint(endpoint), username }
  throw new ConnectError(
    'wrong-password',
    reply.message.includes('wrong number of arguments')
      ? t('{address} is older than Redis 6 and has no users. Leave the user name empty.', values)
      : t('{address} did not accept the password for the user {username}. Check both.', values),
  )
}

function checkWelcome(reply: Outcome | undefined, endpoint: Endpoint, db: number): void {
  if (!(reply instanceof Error)) return
  if (reply.message.startsWith('NOAUTH')) throw needsPassword(endpoint)
  if (denial.test(reply.message)) throw denied(reply, endpoint)
  if (db === 0) return
  const values = { address: spellEndpoint(endpoint), db, reply: reply.message }
  if (/^(LOADING|BUSY)/.test(reply.message))
    throw new ConnectError('denied', t('{address} is not ready: {reply}', values))
  throw new ConnectError(
    'no-such-db',
    reply.message.startsWith('NOPERM')
      ? t('{address} does not let this user select database {db}. Use database 0.', values)
      : t('{address} has no database {db}. Use database 0, or another that it has.', values),
  )
}

function needsPassword(endpoint: Endpoint): ConnectError {
  return new ConnectError(
    'needs-password',
    t('{address} needs a password.', { address: spellEndpoint(endpoint) }),
  )
}

function denied({ message }: Error, endpoint: Endpoint): ConnectError {
  const address = spellEndpoint(endpoint)
  return new ConnectError(
    'denied',
    message.includes('DENIED')
      ? t(
          '{address} is in protected mode, and serves only its own machine. Give it a password, or use an SSH tunnel.',
          {
            address,
          },
        )
      : t('{address} has as many clients as it allows. Try again later.', { address }),
  )
}
