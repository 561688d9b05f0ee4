import type { ReplyTree } from '../../protocol/reply-writer'
import { NEVER_ACTIVE, type Consumer, type ConsumerGroup } from '../../structures/stream/group'
import { offsetFrom, StreamId } from '../../structures/stream/id'
import type { StreamEntry } from '../../structures/stream/node'
import type { Stream } from '../../structures/stream/stream'
import { StreamValue } from '../../values/stream'
import { lagOf } from '../../values/stream/progress'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { noSuchKey, wrongSubcommandArguments } from '../errors'
import type { ContainerDefinition, Handler } from '../table/command'
import { groupIn } from './look-up'
import { firstOf } from './replies'

const DEFAULT_COUNT = 10

type Facts = Record<string, ReplyTree>

export const xinfo: ContainerDefinition = {
  name: 'XINFO',
  summary: 'Describe a stream, its groups or their consumers.',
  subcommands: [
    {
      syntax: 'XINFO STREAM key [FULL [COUNT count]]',
      summary: 'Describe a stream; in full, with its entries, groups and pending lists.',
      flags: ['readonly'],
      run: report(({ stream }, { args, now }) => {
        stream.producers.forgetExpired(now)
        return { ...overview(stream), ...(args.has(3) ? contents(stream, parseFull(args)) : ends(stream)) }
      }),
    },
    {
      syntax: 'XINFO GROUPS key',
      summary: "List a stream's groups, with how far each has read.",
      flags: ['readonly'],
      run: report(({ stream }) =>
        stream.groups.map((group) => ({
          name: group.name,
          consumers: group.consumerCount,
          pending: group.pendingCount,
          ...progress(stream, group),
        })),
      ),
    },
    {
      syntax: 'XINFO CONSUMERS key group',
      summary: "List a group's consumers, with how long each has been idle.",
      flags: ['readonly'],
      run: report((value, { args, now }) =>
        groupIn(value, args).state.consumers.map(({ name, pendingCount, seenAt, activeAt }) => ({
          name,
          pending: pendingCount,
          idle: Math.max(now - seenAt, 0),
          inactive: activeAt === NEVER_ACTIVE ? -1 : Math.max(now - activeAt, 0),
        })),
      ),
    },
  ],
}

function report(describe: (value: StreamValue, context: CommandContext) => ReplyTree): Handler {
  return (context) => {
    const value = context.db.read(context.args.at(2), StreamValue)
    if (!value) throw noSuchKey
    context.reply.tree(describe(value, context))
  }
}

/** Returns how many items each list may have. */
function parseFull(args: Args): number {
  const hasCount = args.length === 6 && args.keyword(4) === 'COUNT'
  if (args.keyword(3) !== 'FULL' || (args.length > 4 && !hasCount)) throw wrongSubcommandArguments(args)
  const count = hasCount ? args.integer(5) : DEFAULT_COUNT
  return count < 0 ? DEFAULT_COUNT : count || Infinity
}

function overview({ log, lastId, maxDeletedId, entriesAdded, producers }: Stream): Facts {
  return {
    length: log.length,
    'radix-tree-keys': log.nodeCount,
    'radix-tree-nodes': log.indexPartCount,
    'last-generated-id': lastId.toString(),
    'max-deleted-entry-id': maxDeletedId.toString(),
    'entries-added': offsetFrom(0, entriesAdded),
    'recorded-first-entry-id': log.firstId.toString(),
    'idmp-duration': producers.seconds,
    'idmp-maxsize': producers.maxTokens,
    'pids-tracked': producers.size,
    'iids-tracked': producers.tokenCount,
    'iids-added': producers.added,
    'iids-duplicates': producers.duplicates,
  }
}

function ends({ log, groupCount }: Stream): Facts {
  return { groups: groupCount, 'first-entry': entryTree(log.first), 'last-entry': entryTree(log.last) }
}

function contents(stream: Stream, count: number): Facts {
  return {
    entries: firstOf(stream.log.range(), count).map(entryTree),
    groups: stream.groups.map((group) => ({
      name: group.name,
      ...progress(stream, group),
      'pel-count': group.pendingCount,
      'nacked-count': group.releasedCount,
      pending: firstOf(group.pending(), count).map(({ id, owner, deliveredAt, deliveries }) => [
        id.toString(),
        owner?.name ?? '',
        deliveredAt,
        deliveries,
      ]),
      consumers: group.consumers.map((consumer) => consumerTree(group, consumer, count)),
    })),
  }
}

function consumerTree(group: ConsumerGroup, consumer: Consumer, count: number): ReplyTree {
  const pending = firstOf(group.pending(StreamId.min, StreamId.max, consumer), count)
  return {
    name: consumer.name,
    'seen-time': consumer.seenAt,
    'active-time': consumer.activeAt,
    'pel-count': consumer.pendingCount,
    pending: pending.map(({ id, deliveredAt, deliveries }) => [id.toString(), deliveredAt, deliveries]),
  }
}

function progress(stream: Stream, group: ConsumerGroup): Facts {
  return {
    'last-delivered-id': group.lastDeliveredId.toString(),
    'entries-read': group.entriesRead === undefined ? null : offsetFrom(0, group.entriesRead),
    lag: lagOf(stream, group) ?? null,
  }
}

function entryTree(entry: StreamEntry | undefined): ReplyTree {
  return entry ? [entry.id.toString(), entry.fields] : null
}
