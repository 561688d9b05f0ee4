import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { CommandDefinition, Family } from '../table/command'
import { parseDeadline } from '../timeouts'

const noReplication = new CommandError(
  'ERR Keyglass does not support replication; it sends a snapshot only as redis-cli --rdb asks for one',
)

function refuseInCluster(syntax: string, flags: CommandDefinition['flags']): CommandDefinition {
  const run = (): never => {
    throw new CommandError('ERR This instance has cluster support disabled')
  }
  return { syntax, summary: 'Refused, as by a Redis that is not in a cluster.', flags, run }
}

/** What clients ask about replicas, clusters and modules, answered by a store that has none. */
export const standaloneCommands: Family['commands'] = [
  {
    syntax: 'ROLE',
    summary: 'Say that the store is a master without replicas.',
    flags: ['noscript', 'loading', 'stale', 'fast'],
    run: ({ reply }) => reply.tree(['master', 0, []]),
  },
  {
    syntax: 'WAIT numreplicas timeout',
    summary: 'Wait for replicas to have all writes. There are none, so it counts 0.',
    flags: ['blocking'],
    run: waitForReplicas,
  },
  {
    syntax: 'REPLCONF [option value ...]',
    summary: 'Prepare for SYNC, with the options that redis-cli --rdb sends.',
    flags: ['admin', 'noscript', 'loading', 'stale', 'allow_busy'],
    run: prepareSync,
  },
  {
    syntax: 'SYNC',
    summary: 'Send the whole store as an RDB file, after REPLCONF rdb-only 1.',
    flags: ['admin', 'noscript', 'no_async_loading', 'no_multi'],
    run: ({ client, server }) => {
      if (!client.wantsSnapshotOnly || !client.mayBlock) throw noReplication
      server.sendSnapshot(client)
    },
  },
  refuseInCluster('CLUSTER subcommand [arg ...]', []),
  refuseInCluster('READONLY', ['loading', 'stale', 'fast']),
  refuseInCluster('READWRITE', ['loading', 'stale', 'fast']),
  refuseInCluster('ASKING', ['fast']),
  {
    name: 'MODULE',
    summary: 'Look at modules.',
    subcommands: [
      {
        syntax: 'MODULE LIST',
        summary: 'List the modules: there are none.',
        flags: ['admin', 'noscript'],
        run: ({ reply }) => reply.array(0),
      },
    ],
  },
]

function waitForReplicas(context: CommandContext): void {
  const wanted = context.args.integer(1)
  const deadline = parseDeadline(context, 2, 'ms')
  const replyNone = (): void => context.reply.integer(0)
  if (wanted <= 0) replyNone()
  else context.client.serveOrBlock({ keys: [], deadline, serve: () => false, giveUp: replyNone })
}

function prepareSync({ args, client, reply }: CommandContext): void {
  if (args.length % 2 === 0) throw syntaxError
  for (let i = 1; args.has(i); i += 2) {
    if (args.keyword(i) === 'RDB-ONLY') client.wantsSnapshotOnly = args.integerBetween(i + 1, 0, 1) === 1
    else if (args.keyword(i) !== 'CAPA') throw noReplication
  }
  reply.ok()
}
