import type { Command } from './command'

/** Redis's ACL categories, in its order. */
export const CATEGORIES = [
  'keyspace',
  'read',
  'write',
  'set',
  'sortedset',
  'list',
  'hash',
  'string',
  'bitmap',
  'hyperloglog',
  'geo',
  'stream',
  'pubsub',
  'admin',
  'fast',
  'slow',
  'blocking',
  'dangerous',
  'connection',
  'transaction',
  'scripting',
] as const
type Category = (typeof CATEGORIES)[number]

const OF_GROUP: Partial<Record<string, string>> = {
  generic: 'keyspace',
  'sorted-set': 'sortedset',
  transactions: 'transaction',
}

/** In the place of the group's category, for a command or for all of a container's subcommands. */
const EXCEPTIONS: Partial<Record<string, string>> = {
  asking: 'connection',
  command: 'connection',
  dbsize: 'keyspace',
  flushall: 'keyspace dangerous',
  flushdb: 'keyspace dangerous',
  info: 'dangerous',
  keys: 'keyspace dangerous',
  lastsave: 'admin dangerous',
  'pubsub|help': '',
  readonly: 'connection',
  readwrite: 'connection',
  restore: 'keyspace dangerous',
  role: 'admin dangerous',
  sort: 'set sortedset list dangerous',
  sort_ro: 'set sortedset list dangerous',
  swapdb: 'keyspace dangerous',
  wait: 'connection',
  waitaof: 'connection',
}

export function categoriesOf({ name, parent, group, is, subcommands }: Command): Category[] {
  const ofFamily =
    EXCEPTIONS[name] ??
    EXCEPTIONS[parent?.name ?? name] ??
    (subcommands.size > 0 ? '' : (OF_GROUP[group] ?? group))
  const categories = [
    ...ofFamily.split(' '),
    is.write && 'write',
    is.readonly && group !== 'scripting' && 'read',
    ...(is.admin ? ['admin', 'dangerous'] : []),
    is.fast ? 'fast' : 'slow',
    is.blocking && 'blocking',
  ]
  return CATEGORIES.filter((category) => categories.includes(category))
}
