import { Status, type ReplyTree } from '../../protocol/reply-writer'
import { categoriesOf } from '../table/categories'
import { COMMAND_FLAGS, type Command } from '../table/command'
import type { KeySpec } from '../table/key-specs'

const statuses = (words: string[]): ReplyTree => new Set(words.map((word) => new Status(word)))

/** A command's entry in COMMAND INFO. */
export function infoOf(command: Command): ReplyTree {
  const { name, arity, is, keys, subcommands } = command
  const ranges = keys.filter((spec) => spec.kind === 'range')
  const access = statuses([command.group === 'pubsub' ? 'not_key' : is.readonly ? 'RO' : 'RW'])
  return [
    name,
    arity,
    statuses([
      ...COMMAND_FLAGS.filter((flag) => is[flag]),
      ...(ranges.length < keys.length ? ['movablekeys'] : []),
    ]),
    ranges[0]?.first ?? 0,
    ranges.at(-1)?.last ?? 0,
    ranges[0]?.step ?? 0,
    statuses(categoriesOf(command).map((category) => `@${category}`)),
    // Tips say how to route a command in a cluster.
    new Set(),
    new Set(keys.map((spec) => ({ flags: access, ...describeKeySpec(spec) }))),
    [...subcommands.values()].map(infoOf),
  ]
}

function describeKeySpec(spec: KeySpec): Record<string, ReplyTree> {
  const from = (index: number): ReplyTree => ({ type: 'index', spec: { index } })
  const range = (lastkey: number, keystep: number, limit = 0): ReplyTree => ({
    type: 'range',
    spec: { lastkey, keystep, limit },
  })
  switch (spec.kind) {
    case 'range':
      return {
        begin_search: from(spec.first),
        find_keys: range(spec.last < 0 ? spec.last : spec.last - spec.first, spec.step),
      }
    case 'counted':
      return {
        begin_search: from(spec.countAt),
        find_keys: { type: 'keynum', spec: { keynumidx: 0, firstkey: 1, keystep: spec.step } },
      }
    case 'keyword':
      return {
        begin_search: { type: 'keyword', spec: { keyword: spec.keyword, startfrom: spec.from } },
        find_keys: spec.takes === 'one' ? range(0, 1) : range(-1, 1, 2),
      }
    case 'found':
      return { begin_search: { type: 'unknown', spec: {} }, find_keys: { type: 'unknown', spec: {} } }
  }
}
