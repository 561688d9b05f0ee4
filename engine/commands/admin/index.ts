import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { databaseCommands } from '../keys/databases'
import type { Family } from '../table/command'
import { keyglassCommand } from '../time'
import { aclCommand } from './acl'
import { commandCommand } from './command'
import { configCommand } from './config'
import { debugCommand } from './debug'
import { savingCommands } from './saving'
import { standaloneCommands } from './standalone'
import { watchingCommands } from './watching'

export const admin: Family = {
  group: 'server',
  commands: [
    {
      syntax: 'INFO [section [section ...]]',
      summary: 'Report on the store.',
      flags: ['loading', 'stale'],
      run: info,
    },
    {
      syntax: 'TIME',
      summary: "Read the store's clock, in Unix seconds and microseconds.",
      flags: ['loading', 'stale', 'fast'],
      run: ({ now, reply }) => reply.tree([String(Math.floor(now / 1000)), String((now % 1000) * 1000)]),
    },
    {
      name: 'MEMORY',
      summary: 'Look at what takes memory.',
      subcommands: [
        {
          syntax: 'MEMORY USAGE key [SAMPLES count]',
          summary:
            'Count the bytes that a key and its value take. The count is exact, so SAMPLES is ignored.',
          flags: ['readonly'],
          run: memoryUsage,
        },
      ],
    },
    {
      syntax: 'SHUTDOWN [NOSAVE | SAVE] [NOW] [FORCE] [ABORT]',
      summary: 'End Keyglass. The log has every write already; SAVE writes dump.rdb too.',
      flags: ['admin', 'noscript', 'loading', 'stale', 'no_multi', 'allow_busy'],
      run: shutDown,
    },
    aclCommand,
    commandCommand,
    configCommand,
    debugCommand,
    keyglassCommand,
    ...watchingCommands,
    ...savingCommands,
    ...standaloneCommands,
    ...databaseCommands,
  ],
}

/** Long, so sent only when asked for. */
const EXTRA_SECTIONS = ['commandstats']

function info({ args, server, reply }: CommandContext): void {
  const asked = args.has(1) ? args.slice(1).map((name) => name.excerpt(64).toLowerCase()) : ['default']
  const wanted = (name: string): boolean =>
    [name, 'all', 'everything'].some((word) => asked.includes(word)) ||
    (asked.includes('default') && !EXTRA_SECTIONS.includes(name))
  const sections = [...server.info]
    .filter(([title]) => wanted(title.toLowerCase()))
    .map(([title, fields]) => [`# ${title}`, ...Object.entries(fields()).map((field) => field.join(':')), ''])
  reply.verbatim(sections.map((lines) => lines.join('\r\n')).join('\r\n'))
}

function memoryUsage({ db, args, reply }: CommandContext): void {
  for (let i = 3; args.has(i); i += 2) {
    if (args.keyword(i) !== 'SAMPLES' || !args.has(i + 1) || args.integer(i + 1) < 0) throw syntaxError
  }
  reply.tree(db.peek(args.at(2))?.memoryBytes ?? null)
}

function shutDown({ args, server }: CommandContext): void {
  const options = new Set(args.slice(1).map((_, i) => args.keyword(i + 1)))
  const conflicts =
    (options.has('ABORT') && options.size > 1) || (options.has('SAVE') && options.has('NOSAVE'))
  if (conflicts || [...options].some((option) => !/^(NOSAVE|SAVE|NOW|FORCE|ABORT)$/.test(option)))
    throw syntaxError
  if (options.has('ABORT')) throw new CommandError('ERR No shutdown in progress.')
  server.shutDown(options.has('SAVE'))
}
