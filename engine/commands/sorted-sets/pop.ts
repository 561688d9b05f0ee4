import type { Bytes } from '../../base/bytes'
import { SortedSetValue, type ScoreVisitor } from '../../values/sorted-set'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { parseMultiPop } from '../multi-pop'
import type { CommandDefinition } from '../table/command'
import { countedKeys, keyRange } from '../table/key-specs'
import { asCommand, onChangedKey } from '../table/logging'
import { parseDeadline } from '../timeouts'
import { replyMember, replyScored } from './replies'

const ENDS = ['MIN', 'MAX'] as const
type End = (typeof ENDS)[number]
const EVENTS = { MIN: 'zpopmin', MAX: 'zpopmax' } as const

export const popCommands: CommandDefinition[] = [
  {
    syntax: 'ZPOPMIN key [count]',
    summary: 'Take the members with the lowest scores.',
    flags: ['write', 'fast'],
    run: (context) => pop(context, 'MIN'),
  },
  {
    syntax: 'ZPOPMAX key [count]',
    summary: 'Take the members with the highest scores.',
    flags: ['write', 'fast'],
    run: (context) => pop(context, 'MAX'),
  },
  {
    syntax: 'BZPOPMIN key [key ...] timeout',
    summary: 'Take the lowest member of the first sorted set that has one, waiting for it if need be.',
    flags: ['write', 'blocking', 'fast'],
    keys: [keyRange(1, -2)],
    logged: onChangedKey('ZPOPMIN'),
    run: (context) =>
      waitToPop(context, context.args.length - 1, { keys: context.args.slice(1, -1), end: 'MIN' }),
  },
  {
    syntax: 'BZPOPMAX key [key ...] timeout',
    summary: 'Take the highest member of the first sorted set that has one, waiting for it if need be.',
    flags: ['write', 'blocking', 'fast'],
    keys: [keyRange(1, -2)],
    logged: onChangedKey('ZPOPMAX'),
    run: (context) =>
      waitToPop(context, context.args.length - 1, { keys: context.args.slice(1, -1), end: 'MAX' }),
  },
  {
    syntax: 'ZMPOP numkeys key [key ...] <MIN | MAX> [COUNT count]',
    summary: 'Take members from the first sorted set that has any.',
    flags: ['write'],
    keys: [countedKeys(1)],
    run: (context) => {
      if (!popFromFirst(context, parseMultiPop(context.args, 1, ENDS))) context.reply.nullArray()
    },
  },
  {
    syntax: 'BZMPOP timeout numkeys key [key ...] <MIN | MAX> [COUNT count]',
    summary: 'Take members from the first sorted set that has any, waiting for them if need be.',
    flags: ['write', 'blocking'],
    keys: [countedKeys(2)],
    logged: asCommand('ZMPOP', 2),
    run: (context) => waitToPop(context, 1, parseMultiPop(context.args, 2, ENDS)),
  },
]

interface MultiPop {
  keys: Bytes[]
  end: End
  /** Without it, one member is taken and the reply is flat. */
  count?: number
}

/** The set has at least `count` members. */
function take(set: SortedSetValue, end: End, count: number, visit: ScoreVisitor): void {
  const from = end === 'MIN' ? 0 : set.length - count
  set.forEach(visit, from, from + count, end === 'MAX')
  set.removeRange(from, from + count)
}

function pop({ db, args, reply }: CommandContext, end: End): void {
  if (args.has(3)) throw syntaxError
  const wanted = args.has(2) ? args.count(2) : 1
  const set = db.write(args.at(1), SortedSetValue)
  if (!set) return reply.array(0)
  if (args.has(2)) {
    const count = Math.min(wanted, set.length)
    reply.pairs(count)
    take(set, end, count, (member, score) => replyMember(reply, member, score, true))
  } else {
    reply.array(2)
    take(set, end, 1, (member, score) => replyScored(reply, member, score))
  }
}

function popFromFirst({ db, reply }: CommandContext, { keys, end, count }: MultiPop): boolean {
  for (const key of keys) {
    const set = db.write(key, SortedSetValue, EVENTS[end])
    if (!set) continue
    const taken = Math.min(count ?? 1, set.length)
    reply.array(count === undefined ? 3 : 2)
    reply.bulk(key)
    if (count !== undefined) reply.array(taken)
    take(set, end, taken, (member, score) => {
      if (count !== undefined) reply.array(2)
      replyScored(reply, member, score)
    })
    return true
  }
  return false
}

function waitToPop(context: CommandContext, timeoutAt: number, request: MultiPop): void {
  context.client.serveOrBlock({
    keys: request.keys,
    type: 'zset',
    deadline: parseDeadline(context, timeoutAt, 'seconds'),
    serve: () => popFromFirst(context, request),
    giveUp: () => context.reply.nullArray(),
  })
}
