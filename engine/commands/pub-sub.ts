import { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { matchesGlob } from '../base/glob'
import type { CommandContext } from './context'
import { wrongSubcommandArguments } from './errors'
import type { ChannelKind } from './services'
import type { Family, Handler } from './table/command'
import { keyRange } from './table/key-specs'

const ANY_TIME = ['pubsub', 'loading', 'stale'] as const
const SUBSCRIBING = [...ANY_TIME, 'denyoom', 'noscript', 'while_subscribed'] as const
const UNSUBSCRIBING = [...ANY_TIME, 'noscript', 'while_subscribed'] as const

export const pubSub: Family = {
  group: 'pubsub',
  commands: [
    {
      syntax: 'SUBSCRIBE channel [channel ...]',
      summary: 'Receive what is published on channels.',
      flags: SUBSCRIBING,
      run: subscribe('channel'),
    },
    {
      syntax: 'PSUBSCRIBE pattern [pattern ...]',
      summary: 'Receive what is published on channels that match a glob.',
      flags: SUBSCRIBING,
      run: subscribe('pattern'),
    },
    {
      syntax: 'SSUBSCRIBE shardchannel [shardchannel ...]',
      summary: 'Receive what is published on shard channels.',
      flags: SUBSCRIBING,
      keys: [keyRange(1, -1)],
      run: subscribe('shard'),
    },
    {
      syntax: 'UNSUBSCRIBE [channel [channel ...]]',
      summary: 'Leave these channels, or all of them.',
      flags: UNSUBSCRIBING,
      run: unsubscribe('channel'),
    },
    {
      syntax: 'PUNSUBSCRIBE [pattern [pattern ...]]',
      summary: 'Leave these patterns, or all of them.',
      flags: UNSUBSCRIBING,
      run: unsubscribe('pattern'),
    },
    {
      syntax: 'SUNSUBSCRIBE [shardchannel [shardchannel ...]]',
      summary: 'Leave these shard channels, or all of them.',
      flags: UNSUBSCRIBING,
      keys: [keyRange(1, -1)],
      run: unsubscribe('shard'),
    },
    {
      syntax: 'PUBLISH channel message',
      summary: "Send a message to a channel's subscribers.",
      flags: [...ANY_TIME, 'fast', 'may_write'],
      run: publish('channel'),
    },
    {
      syntax: 'SPUBLISH shardchannel message',
      summary: "Send a message to a shard channel's subscribers.",
      flags: [...ANY_TIME, 'fast', 'may_write'],
      keys: [keyRange(1)],
      run: publish('shard'),
    },
    {
      name: 'PUBSUB',
      summary: 'Look at subscriptions.',
      subcommands: [
        {
          syntax: 'PUBSUB CHANNELS [pattern]',
          summary: 'List the channels that have a subscriber.',
          flags: ANY_TIME,
          run: listChannels('channel'),
        },
        {
          syntax: 'PUBSUB SHARDCHANNELS [pattern]',
          summary: 'List the shard channels that have a subscriber.',
          flags: ANY_TIME,
          run: listChannels('shard'),
        },
        {
          syntax: 'PUBSUB NUMSUB [channel [channel ...]]',
          summary: 'Count the subscribers of channels.',
          flags: ANY_TIME,
          run: countSubscribers('channel'),
        },
        {
          syntax: 'PUBSUB SHARDNUMSUB [shardchannel [shardchannel ...]]',
          summary: 'Count the subscribers of shard channels.',
          flags: ANY_TIME,
          run: countSubscribers('shard'),
        },
        {
          syntax: 'PUBSUB NUMPAT',
          summary: 'Count the patterns that have a subscriber.',
          flags: ANY_TIME,
          run: ({ server, reply }) => reply.integer(server.pubSub.subscribers.pattern.size),
        },
      ],
    },
  ],
}

function confirm({ client, reply, command }: CommandContext, kind: ChannelKind, name: string | null): void {
  const { channel, pattern, shard } = client.subscriptions
  reply.push(3)
  for (const item of [command.name, name, kind === 'shard' ? shard.size : channel.size + pattern.size])
    reply.tree(item)
}

function subscribe(kind: ChannelKind): Handler {
  return (context) => {
    const { args, client, server } = context
    if (kind === 'shard' && !client.mayBlock)
      throw new CommandError("ERR SSUBSCRIBE isn't allowed for a DENY BLOCKING client")
    for (const name of args.slice(1).map(String)) {
      server.pubSub.subscribe(client, kind, name)
      confirm(context, kind, name)
    }
  }
}

function unsubscribe(kind: ChannelKind): Handler {
  return (context) => {
    const { args, client, server } = context
    const names = args.has(1) ? args.slice(1).map(String) : [...client.subscriptions[kind]]
    if (names.length === 0) confirm(context, kind, null)
    for (const name of names) {
      server.pubSub.unsubscribe(client, kind, name)
      confirm(context, kind, name)
    }
  }
}

function publish(kind: 'channel' | 'shard'): Handler {
  return ({ server, args, reply }) => reply.integer(server.pubSub.publish(kind, args.at(1), args.at(2)))
}

function listChannels(kind: ChannelKind): Handler {
  return ({ server, args, reply }) => {
    if (args.has(3)) throw wrongSubcommandArguments(args)
    const names = [...server.pubSub.subscribers[kind].keys()].map((name) => Bytes.of(name))
    reply.bulks(args.has(2) ? names.filter((name) => matchesGlob(args.at(2), name)) : names)
  }
}

function countSubscribers(kind: ChannelKind): Handler {
  return ({ server, args, reply }) =>
    reply.tree(
      args
        .slice(2)
        .flatMap((name) => [name, server.pubSub.subscribers[kind].get(name.toString())?.size ?? 0]),
    )
}
