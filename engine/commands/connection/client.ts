import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { ContainerDefinition, Handler } from '../table/command'
import { otherClientCommands } from './other-clients'
import { trackingCommands } from './tracking'

const ANY_TIME = ['noscript', 'loading', 'stale'] as const

export const clientCommand: ContainerDefinition = {
  name: 'CLIENT',
  summary: 'Look at and set up connections.',
  subcommands: [
    {
      syntax: 'CLIENT ID',
      summary: "Read this connection's number.",
      flags: ANY_TIME,
      run: ({ client, reply }) => reply.integer(client.id),
    },
    {
      syntax: 'CLIENT GETNAME',
      summary: "Read this connection's name.",
      flags: ANY_TIME,
      run: ({ client, reply }) => reply.tree(client.name || null),
    },
    {
      syntax: 'CLIENT SETNAME connection-name',
      summary: 'Name this connection.',
      flags: ANY_TIME,
      run: ({ client, args, reply }) => {
        client.name = parseClientName(args.at(2))
        reply.ok()
      },
    },
    {
      syntax: 'CLIENT SETINFO <LIB-NAME libname | LIB-VER libver>',
      summary: 'Say which library this connection comes from.',
      flags: ANY_TIME,
      run: setInfo,
    },
    {
      syntax: 'CLIENT INFO',
      summary: 'Describe this connection.',
      flags: ANY_TIME,
      run: ({ client, reply }) => reply.verbatim(`${client.describe()}\n`),
    },
    {
      syntax: 'CLIENT NO-TOUCH <ON | OFF>',
      summary: "Choose whether this connection's reads count as uses of a key.",
      flags: ANY_TIME,
      run: toggle('noTouch'),
    },
    {
      syntax: 'CLIENT NO-EVICT <ON | OFF>',
      summary: 'Mark this connection as one not to close for memory. Keyglass closes none for that.',
      flags: ['admin', ...ANY_TIME],
      run: toggle('noEvict'),
    },
    {
      syntax: 'CLIENT REPLY <ON | OFF | SKIP>',
      summary: 'Choose whether this connection gets replies, or skip the next one.',
      flags: ANY_TIME,
      run: chooseReplies,
    },
    ...otherClientCommands,
    ...trackingCommands,
  ],
}

export function parseClientName(name: Bytes): string {
  return parseWord(name, 'Client names')
}

/** What CLIENT LIST prints must not hold its separators. */
function parseWord(bytes: Bytes, what: string): string {
  const text = bytes.toString()
  if (/[^!-~]/.test(text))
    throw new CommandError(`ERR ${what} cannot contain spaces, newlines or special characters.`)
  return text
}

function setInfo({ client, args, reply }: CommandContext): void {
  if (args.keyword(2) === 'LIB-NAME') client.libraryName = parseWord(args.at(3), args.quote(2))
  else if (args.keyword(2) === 'LIB-VER') client.libraryVersion = parseWord(args.at(3), args.quote(2))
  else throw new CommandError(`ERR Unrecognized option '${args.quote(2)}'`)
  reply.ok()
}

function toggle(setting: 'noTouch' | 'noEvict'): Handler {
  return ({ client, args, reply }) => {
    if (!['ON', 'OFF'].includes(args.keyword(2))) throw syntaxError
    client[setting] = args.keyword(2) === 'ON'
    reply.ok()
  }
}

function chooseReplies({ client, args, reply }: CommandContext): void {
  const mode = args.keyword(2)
  if (mode === 'ON') client.repliesToDrop = 0
  else if (mode === 'OFF') client.repliesToDrop = Infinity
  else if (mode === 'SKIP') client.repliesToDrop = Math.max(client.repliesToDrop, 2)
  else throw syntaxError
  reply.ok()
}
