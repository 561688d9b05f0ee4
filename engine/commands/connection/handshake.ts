import { createHash, timingSafeEqual } from 'node:crypto'
import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { REDIS_VERSION } from '../../base/versions'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { parseClientName } from './client'

const DEFAULT_USER = Bytes.of('default')

const wrongPassword = new CommandError('WRONGPASS invalid username-password pair or user is disabled.')
const noPasswordSet = new CommandError(
  'ERR AUTH <password> called without any password configured for the default user. Are you sure your configuration is correct?',
)
const helloNeedsAuth = new CommandError(
  'NOAUTH HELLO must be called with the client already authenticated, otherwise the HELLO <proto> AUTH <user> <pass> option can be used to authenticate the client and select the RESP protocol version at the same time',
)
const badVersion = new CommandError('ERR Protocol version is not an integer or out of range')

export function auth(context: CommandContext): void {
  const { args, server, reply } = context
  if (args.length > 3) throw syntaxError
  if (args.length === 2 && server.settings.get('requirepass') === '') throw noPasswordSet
  authenticate(context, args.length === 3 ? args.at(1) : DEFAULT_USER, args.at(args.length - 1))
  reply.ok()
}

export function hello(context: CommandContext): void {
  const { args, client, reply } = context
  const version = args.has(1) ? args.integer(1, badVersion) : reply.protocol
  if (version !== 2 && version !== 3) throw new CommandError('NOPROTO unsupported protocol version')
  let credentialsAt: number | undefined
  let { name } = client
  for (let i = 2; args.has(i); i++) {
    if (args.keyword(i) === 'AUTH' && args.has(i + 2)) {
      credentialsAt = i + 1
      i += 2
    } else if (args.keyword(i) === 'SETNAME' && args.has(i + 1)) name = parseClientName(args.at(++i))
    else throw new CommandError(`ERR Syntax error in HELLO option '${args.quote(i)}'`)
  }
  if (credentialsAt) authenticate(context, args.at(credentialsAt), args.at(credentialsAt + 1))
  if (!client.authenticated) throw helloNeedsAuth
  client.name = name
  reply.protocol = version
  reply.tree({
    server: 'redis',
    version: REDIS_VERSION,
    proto: version,
    id: client.id,
    mode: 'standalone',
    role: 'master',
    modules: [],
  })
}

function authenticate({ client, server }: CommandContext, user: Bytes, password: Bytes): void {
  const required = Bytes.of(server.settings.get('requirepass'))
  const accepted = required.length === 0 || timingSafeEqual(digest(required), digest(password))
  if (!accepted || !user.equals(DEFAULT_USER)) throw wrongPassword
  client.authenticated = true
}

function digest(bytes: Bytes): Buffer {
  return createHash('sha256').update(bytes.view()).digest()
}
