import { CommandError } from '../../base/command-error'
import type { Args } from '../args'
import type { Client, CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'
import { parseDeadline } from '../timeouts'

const FLAGS = ['admin', 'noscript', 'loading', 'stale'] as const
const CLIENT_TYPES = 'TYPE <NORMAL | MASTER | REPLICA | PUBSUB>'

type ClientFilter = (client: Client) => boolean

export const otherClientCommands: CommandDefinition[] = [
  {
    syntax: `CLIENT LIST [${CLIENT_TYPES}] [ID client-id [client-id ...]]`,
    summary: 'Describe the connections, one to a line.',
    flags: FLAGS,
    run: list,
  },
  {
    syntax: `CLIENT KILL <ip:port | <ID client-id | ${CLIENT_TYPES} | USER username | ADDR ip:port | LADDR ip:port | SKIPME <YES | NO> | MAXAGE seconds ...>>`,
    summary: 'Close the connections that match every filter.',
    flags: FLAGS,
    run: kill,
  },
  {
    syntax: 'CLIENT UNBLOCK client-id [TIMEOUT | ERROR]',
    summary: "End a connection's wait in a blocking command.",
    flags: FLAGS,
    run: unblock,
  },
  {
    syntax: 'CLIENT PAUSE timeout [WRITE | ALL]',
    summary: 'Hold back all commands, or those that write, for so many milliseconds.',
    flags: FLAGS,
    run: pause,
  },
  {
    syntax: 'CLIENT UNPAUSE',
    summary: 'Let the commands that were held back run.',
    flags: FLAGS,
    run: ({ server, reply }) => {
      server.pause.end()
      reply.ok()
    },
  },
]

function parseTypeFilter(args: Args, index: number): ClientFilter {
  const type = args.keyword(index)
  if (type === 'NORMAL' || type === 'PUBSUB') return (client) => client.isSubscribed === (type === 'PUBSUB')
  if (['MASTER', 'REPLICA', 'SLAVE'].includes(type)) return () => false
  throw new CommandError(`ERR Unknown client type '${args.quote(index)}'`)
}

function list({ args, server: { clients }, reply }: CommandContext): void {
  let listed = [...clients.values()]
  if (args.length === 4 && args.keyword(2) === 'TYPE') listed = listed.filter(parseTypeFilter(args, 3))
  else if (args.has(3) && args.keyword(2) === 'ID') {
    const invalid = new CommandError('ERR Invalid client ID')
    listed = args.slice(3).flatMap((_, i) => clients.get(args.integer(3 + i, invalid)) ?? [])
  } else if (args.has(2)) throw syntaxError
  reply.verbatim(listed.map((client) => `${client.describe()}\n`).join(''))
}

function parseKillFilter({ args, client: caller, keyspace }: CommandContext, index: number): ClientFilter {
  const value = index + 1
  switch (args.has(value) && args.keyword(index)) {
    case 'ID': {
      const id = args.integerFrom(value, 1, new CommandError('ERR client-id should be greater than 0'))
      return (client) => client.id === id
    }
    case 'TYPE':
      return parseTypeFilter(args, value)
    case 'USER':
      if (args.quote(value) !== 'default') throw new CommandError(`ERR No such user '${args.quote(value)}'`)
      return () => true
    case 'ADDR':
      return (client) => client.address === args.quote(value)
    case 'LADDR':
      return (client) => client.localAddress === args.quote(value)
    case 'SKIPME':
      if (!['YES', 'NO'].includes(args.keyword(value))) throw syntaxError
      return (client) => client !== caller || args.keyword(value) === 'NO'
    case 'MAXAGE': {
      const seconds = args.integer(value, new CommandError('ERR maxage is not an integer or out of range'))
      if (seconds <= 0) throw new CommandError('ERR maxage should be greater than 0')
      return (client) => keyspace.operation.realNow - client.createdAt >= seconds * 1000
    }
    default:
      throw syntaxError
  }
}

function kill(context: CommandContext): void {
  const { args, server, client: caller, reply } = context
  const byAddressOnly = args.length === 3
  const filters = new Map<string, ClientFilter>()
  if (byAddressOnly) filters.set('ADDR', (client) => client.address === args.quote(2))
  else {
    filters.set('SKIPME', (client) => client !== caller)
    for (let i = 2; args.has(i); i += 2) filters.set(args.keyword(i), parseKillFilter(context, i))
  }
  const victims = [...server.clients.values()].filter((client) =>
    [...filters.values()].every((passes) => passes(client)),
  )
  for (const client of victims) {
    if (client === caller) client.closeAfterReply()
    else client.kill()
  }
  if (!byAddressOnly) reply.integer(victims.length)
  else if (victims.length > 0) reply.ok()
  else throw new CommandError('ERR No such client')
}

function unblock({ args, server, reply }: CommandContext): void {
  if (args.has(4)) throw syntaxError
  const reason = args.has(3) ? args.keyword(3) : 'TIMEOUT'
  if (reason !== 'TIMEOUT' && reason !== 'ERROR')
    throw new CommandError('ERR CLIENT UNBLOCK reason should be TIMEOUT or ERROR')
  const error =
    reason === 'ERROR' ? new CommandError('UNBLOCKED client unblocked via CLIENT UNBLOCK') : undefined
  reply.flag(server.clients.get(args.integer(2))?.unblock(error) ?? false)
}

function pause(context: CommandContext): void {
  const { args, server, reply } = context
  if (args.has(4)) throw syntaxError
  const mode = args.has(3) ? args.keyword(3) : 'ALL'
  if (mode !== 'WRITE' && mode !== 'ALL') throw new CommandError('ERR CLIENT PAUSE mode must be WRITE or ALL')
  const until = parseDeadline(context, 2, 'ms')
  if (until !== Infinity) server.pause.start(mode === 'ALL' ? 'all' : 'write', until)
  reply.ok()
}
