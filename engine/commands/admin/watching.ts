import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { wrongSubcommandArguments } from '../errors'
import type { Family } from '../table/command'

const FLAGS = ['admin', 'loading', 'stale'] as const

/** Commands that show what other clients do. */
export const watchingCommands: Family['commands'] = [
  {
    syntax: 'MONITOR',
    summary: 'Receive every command that the store runs from now on.',
    flags: [...FLAGS, 'noscript'],
    run: ({ client, server, reply }) => {
      if (!client.mayBlock) throw new CommandError("ERR MONITOR isn't allowed for DENY BLOCKING client")
      server.monitors.add(client)
      reply.ok()
    },
  },
  {
    name: 'SLOWLOG',
    summary: 'Look at the commands that took longer than slowlog-log-slower-than.',
    subcommands: [
      {
        syntax: 'SLOWLOG GET [count]',
        summary: 'Read the latest slow commands: 10 of them, or all for -1.',
        flags: FLAGS,
        run: readSlowLog,
      },
      {
        syntax: 'SLOWLOG LEN',
        summary: 'Count the slow commands that are kept.',
        flags: FLAGS,
        run: ({ server, reply }) => reply.integer(server.slowLog.entries.length),
      },
      {
        syntax: 'SLOWLOG RESET',
        summary: 'Forget the slow commands.',
        flags: FLAGS,
        run: ({ server, reply }) => {
          server.slowLog.clear()
          reply.ok()
        },
      },
    ],
  },
]

function readSlowLog({ args, server, reply }: CommandContext): void {
  if (args.has(3)) throw wrongSubcommandArguments(args)
  const count = args.has(2)
    ? args.integerFrom(2, -1, new CommandError('ERR count should be greater than or equal to -1'))
    : 10
  const latest = server.slowLog.entries.toReversed().slice(0, count === -1 ? Infinity : count)
  reply.tree(
    latest.map((each) => [
      each.id,
      each.unixSeconds,
      each.microseconds,
      each.words,
      each.address,
      each.clientName,
    ]),
  )
}
