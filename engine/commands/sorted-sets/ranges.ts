import { CommandError } from '../../base/command-error'
import { SortedSetValue } from '../../values/sorted-set'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'
import { keyRange } from '../table/key-specs'
import { limitRanks, parseRange, type Range, type RangeKind } from './bounds'
import { replyRanks } from './replies'

const limitByRank = new CommandError(
  'ERR syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX',
)
const scoresByLex = new CommandError('ERR syntax error, WITHSCORES not supported in combination with BYLEX')

export const rangeCommands: CommandDefinition[] = [
  {
    syntax: 'ZRANGE key start stop [BYSCORE | BYLEX] [REV] [LIMIT offset count] [WITHSCORES]',
    summary: 'Read a range of members, by rank, score or name.',
    flags: ['readonly'],
    run: (context) => read(context, {}),
  },
  {
    syntax: 'ZREVRANGE key start stop [WITHSCORES]',
    summary: 'Read a range of ranks, counting from the highest score.',
    flags: ['readonly'],
    run: (context) => read(context, { kind: 'rank', reverse: true }),
  },
  {
    syntax: 'ZRANGEBYSCORE key min max [WITHSCORES] [LIMIT offset count]',
    summary: 'Read the members between two scores.',
    flags: ['readonly'],
    run: (context) => read(context, { kind: 'score', reverse: false }),
  },
  {
    syntax: 'ZREVRANGEBYSCORE key max min [WITHSCORES] [LIMIT offset count]',
    summary: 'Read the members between two scores, highest first.',
    flags: ['readonly'],
    run: (context) => read(context, { kind: 'score', reverse: true }),
  },
  {
    syntax: 'ZRANGEBYLEX key min max [LIMIT offset count]',
    summary: 'Read the members between two names, where all scores are equal.',
    flags: ['readonly'],
    run: (context) => read(context, { kind: 'lex', reverse: false }),
  },
  {
    syntax: 'ZREVRANGEBYLEX key max min [LIMIT offset count]',
    summary: 'Read the members between two names, last first, where all scores are equal.',
    flags: ['readonly'],
    run: (context) => read(context, { kind: 'lex', reverse: true }),
  },
  {
    syntax: 'ZRANGESTORE dst src min max [BYSCORE | BYLEX] [REV] [LIMIT offset count]',
    summary: 'Store a range of members under another key.',
    flags: ['write', 'denyoom'],
    keys: [keyRange(1), keyRange(2)],
    run: store,
  },
  {
    syntax: 'ZCOUNT key min max',
    summary: 'Count the members between two scores.',
    flags: ['readonly', 'fast'],
    run: (context) => count(context, 'score'),
  },
  {
    syntax: 'ZLEXCOUNT key min max',
    summary: 'Count the members between two names, where all scores are equal.',
    flags: ['readonly', 'fast'],
    run: (context) => count(context, 'lex'),
  },
  {
    syntax: 'ZREMRANGEBYRANK key start stop',
    summary: 'Remove a range of ranks.',
    flags: ['write'],
    run: (context) => remove(context, 'rank'),
  },
  {
    syntax: 'ZREMRANGEBYSCORE key min max',
    summary: 'Remove the members between two scores.',
    flags: ['write'],
    run: (context) => remove(context, 'score'),
  },
  {
    syntax: 'ZREMRANGEBYLEX key min max',
    summary: 'Remove the members between two names, where all scores are equal.',
    flags: ['write'],
    run: (context) => remove(context, 'lex'),
  },
]

/** What a command's name decides, and so its options cannot. */
interface Form {
  kind?: RangeKind
  reverse?: boolean
  stores?: boolean
}

interface Query {
  kind: RangeKind
  range: Range
  reverse: boolean
  withScores: boolean
}

function parseQuery(args: Args, { kind, reverse, stores }: Form): Query {
  const boundsAt = stores ? 3 : 2
  let withScores = false
  let offset = 0
  let limit = -1
  for (let i = boundsAt + 2; args.has(i); i++) {
    const option = args.keyword(i)
    if (option === 'WITHSCORES' && !stores) withScores = true
    else if (option === 'LIMIT' && args.has(i + 2)) {
      offset = args.integer(++i)
      limit = args.integer(++i)
    } else if (option === 'REV' && reverse === undefined) reverse = true
    else if (option === 'BYSCORE' && !kind) kind = 'score'
    else if (option === 'BYLEX' && !kind) kind = 'lex'
    else throw syntaxError
  }
  kind ??= 'rank'
  reverse ??= false
  if (kind === 'rank' && limit !== -1) throw limitByRank
  if (kind === 'lex' && withScores) throw scoresByLex
  const whole = parseRange(args, boundsAt, kind, reverse)
  const range: Range = kind === 'rank' ? whole : (set) => limitRanks(whole(set), offset, limit, reverse)
  return { kind, range, reverse, withScores }
}

function read({ db, args, reply }: CommandContext, form: Form): void {
  const { range, reverse, withScores } = parseQuery(args, form)
  const set = db.read(args.at(1), SortedSetValue)
  if (set) replyRanks(reply, set, range(set), withScores, reverse)
  else reply.array(0)
}

function store({ db, args, reply }: CommandContext): void {
  const { kind, range, reverse } = parseQuery(args, { stores: true })
  const source = db.read(args.at(2), SortedSetValue)
  const result = db.scratch(SortedSetValue)
  if (source) {
    const { from, to } = range(source)
    // Filled in Redis's way, which decides whether a score of -0 passes through a listpack and becomes 0.
    if (kind === 'rank') result.expect(to - from)
    source.forEach((member, score) => result.add(member, score), from, to, reverse)
  }
  reply.integer(result.length)
  db.store(args.at(1), result)
}

function count({ db, args, reply }: CommandContext, kind: RangeKind): void {
  const range = parseRange(args, 2, kind)
  const set = db.read(args.at(1), SortedSetValue)
  if (!set) return reply.integer(0)
  const { from, to } = range(set)
  reply.integer(to - from)
}

function remove({ db, args, reply }: CommandContext, kind: RangeKind): void {
  const range = parseRange(args, 2, kind)
  const set = db.write(args.at(1), SortedSetValue)
  if (!set) return reply.integer(0)
  const { from, to } = range(set)
  set.removeRange(from, to)
  reply.integer(to - from)
}
