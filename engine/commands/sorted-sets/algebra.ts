import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { wrongType, type Database } from '../../keyspace/database'
import { SetValue } from '../../values/set'
import { SortedSetValue, type ScoreVisitor } from '../../values/sorted-set'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'
import { countedKeys, keyRange } from '../table/key-specs'
import { replyRanks } from './replies'

const notWeight = new CommandError('ERR weight value is not a float')
const negativeLimit = new CommandError("ERR LIMIT can't be negative")

const SCORING = '[WEIGHTS weight [weight ...]] [AGGREGATE <SUM | MIN | MAX | COUNT>]'
const READS = { flags: ['readonly'], keys: [countedKeys(1)] } as const
const STORES = { flags: ['write', 'denyoom'], keys: [keyRange(1), countedKeys(2)] } as const

export const algebraCommands: CommandDefinition[] = [
  {
    syntax: `ZUNION numkeys key [key ...] ${SCORING} [WITHSCORES]`,
    summary: 'Read the members that are in any of several sorted sets.',
    ...READS,
    run: (context) => read(context, union, ['WEIGHTS', 'AGGREGATE', 'WITHSCORES']),
  },
  {
    syntax: `ZINTER numkeys key [key ...] ${SCORING} [WITHSCORES]`,
    summary: 'Read the members that are in all of several sorted sets.',
    ...READS,
    run: (context) => read(context, intersection, ['WEIGHTS', 'AGGREGATE', 'WITHSCORES']),
  },
  {
    syntax: 'ZDIFF numkeys key [key ...] [WITHSCORES]',
    summary: 'Read the members of a sorted set that are in none of the others.',
    ...READS,
    run: (context) => read(context, difference, ['WITHSCORES']),
  },
  {
    syntax: `ZUNIONSTORE destination numkeys key [key ...] ${SCORING}`,
    summary: 'Store the members that are in any of several sorted sets.',
    ...STORES,
    run: (context) => store(context, union, ['WEIGHTS', 'AGGREGATE']),
  },
  {
    syntax: `ZINTERSTORE destination numkeys key [key ...] ${SCORING}`,
    summary: 'Store the members that are in all of several sorted sets.',
    ...STORES,
    run: (context) => store(context, intersection, ['WEIGHTS', 'AGGREGATE']),
  },
  {
    syntax: 'ZDIFFSTORE destination numkeys key [key ...]',
    summary: 'Store the members of a sorted set that are in none of the others.',
    ...STORES,
    run: (context) => store(context, difference, []),
  },
  {
    syntax: 'ZINTERCARD numkeys key [key ...] [LIMIT limit]',
    summary: 'Count the members that are in all of several sorted sets.',
    ...READS,
    run: countCommon,
  },
]

/** A sorted set, or a plain one whose members all score 1. */
interface Source {
  readonly length: number
  scoreOf(member: Bytes): number | undefined
  forEach(visit: ScoreVisitor): void
  /** Visits about `count` members, and returns the cursor to go on from; 0 starts and ends. */
  scan(cursor: number, count: number, visit: ScoreVisitor): number
}

interface Input {
  source: Source
  weight: number
}

interface Aggregate {
  /** What one input's score counts for. */
  weigh(score: number, weight: number): number
  combine(held: number, added: number): number
}

interface Request {
  inputs: Input[]
  aggregate: Aggregate
  withScores: boolean
  limit: number
}

type Operation = (request: Request, result: SortedSetValue) => void
type Option = 'WEIGHTS' | 'AGGREGATE' | 'WITHSCORES' | 'LIMIT'

/** Infinity less itself, or times zero, counts as zero. */
const orZero = (score: number): number => (Number.isNaN(score) ? 0 : score)
const multiply = (score: number, weight: number): number => score * weight
const SUM: Aggregate = { weigh: multiply, combine: (held, added) => orZero(held + added) }
const AGGREGATES = new Map<string, Aggregate>([
  ['SUM', SUM],
  ['MIN', { weigh: multiply, combine: (held, added) => (added < held ? added : held) }],
  ['MAX', { weigh: multiply, combine: (held, added) => (added > held ? added : held) }],
  ['COUNT', { ...SUM, weigh: (_score, weight) => weight }],
])

const NO_MEMBERS: Source = { length: 0, scoreOf: () => undefined, forEach: () => undefined, scan: () => 0 }

function readSource(db: Database, key: Bytes): Source {
  const value = db.readAny(key)
  if (!value || value instanceof SortedSetValue) return value ?? NO_MEMBERS
  if (!(value instanceof SetValue)) throw wrongType
  return {
    length: value.length,
    scoreOf: (member) => (value.has(member) ? 1 : undefined),
    forEach: (visit) => value.forEach((member) => visit(member, 1)),
    scan: (cursor, count, visit) => value.scan(cursor, count, (member) => visit(member, 1)),
  }
}

function parseRequest({ command, db, args }: CommandContext, countAt: number, known: Option[]): Request {
  const count = args.integer(countAt)
  if (count < 1) throw new CommandError(`ERR at least 1 input key is needed for '${command.name}' command`)
  if (!args.has(countAt + count)) throw syntaxError
  const keys = args.slice(countAt + 1, countAt + 1 + count)
  const inputs = keys.map((key) => ({ source: readSource(db, key), weight: 1 }))
  const request = { inputs, aggregate: SUM, withScores: false, limit: Infinity }
  for (let i = countAt + 1 + count; args.has(i); i++) {
    const option = known.find((name) => name === args.keyword(i))
    if (option === 'WITHSCORES') request.withScores = true
    else if (option === 'WEIGHTS' && args.has(i + count))
      for (const input of inputs) input.weight = args.double(++i, notWeight)
    else if (option === 'LIMIT' && args.has(++i)) request.limit = args.count(i, negativeLimit) || Infinity
    else {
      const aggregate = option === 'AGGREGATE' && AGGREGATES.get(args.keyword(++i))
      if (!aggregate) throw syntaxError
      request.aggregate = aggregate
    }
  }
  return request
}

/** Also the order in which Redis adds scores up, which shows in their last digits. */
function smallestFirst(inputs: Input[]): Input[] {
  return inputs.sort((a, b) => a.source.length - b.source.length)
}

function union({ inputs, aggregate }: Request, result: SortedSetValue): void {
  result.gather(
    (add) => {
      for (const { source, weight } of smallestFirst(inputs))
        source.forEach((member, score) => add(member, orZero(aggregate.weigh(score, weight))))
    },
    (held, added) => aggregate.combine(held, added),
  )
}

function intersection({ inputs, aggregate }: Request, result: SortedSetValue): void {
  const [smallest, ...others] = smallestFirst(inputs)
  result.gather((add) =>
    smallest!.source.forEach((member, score) => {
      let total = orZero(aggregate.weigh(score, smallest!.weight))
      for (const { source, weight } of others) {
        const other = source.scoreOf(member)
        if (other === undefined) return
        total = aggregate.combine(total, aggregate.weigh(other, weight))
      }
      add(member, total)
    }),
  )
}

function difference({ inputs }: Request, result: SortedSetValue): void {
  const [first, ...others] = inputs.map(({ source }) => source)
  // A source smaller than the first is cheaper to strike out than to ask about every member.
  const large = others.filter(({ length }) => length >= first!.length)
  result.gather((add) =>
    first!.forEach((member, score) => {
      if (large.every((source) => source.scoreOf(member) === undefined)) add(member, score)
    }),
  )
  for (const source of others) {
    if (source.length < first!.length) source.forEach((member) => result.remove(member))
  }
}

function read(context: CommandContext, operation: Operation, known: Option[]): void {
  const request = parseRequest(context, 1, known)
  const result = context.db.scratch(SortedSetValue)
  operation(request, result)
  replyRanks(context.reply, result, { from: 0, to: result.length }, request.withScores)
}

function store(context: CommandContext, operation: Operation, known: Option[]): void {
  const { db, args, reply } = context
  const result = db.scratch(SortedSetValue)
  operation(parseRequest(context, 2, known), result)
  result.compact()
  reply.integer(result.length)
  db.store(args.at(1), result)
}

function countCommon(context: CommandContext): void {
  const { inputs, limit } = parseRequest(context, 1, ['LIMIT'])
  const [smallest, ...others] = smallestFirst(inputs).map(({ source }) => source)
  let count = 0
  let cursor = 0
  do {
    cursor = smallest!.scan(cursor, limit - count, (member) => {
      if (others.every((source) => source.scoreOf(member) !== undefined)) count++
    })
  } while (cursor !== 0 && count < limit)
  context.reply.integer(Math.min(count, limit))
}
