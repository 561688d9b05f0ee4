import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { SortedSetValue } from '../../values/sorted-set'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'
import { replyScore } from './replies'

const newAndExisting = new CommandError('ERR XX and NX options at the same time are not compatible')
const conflictingConditions = new CommandError(
  'ERR GT, LT, and/or NX options at the same time are not compatible',
)
const severalIncrements = new CommandError('ERR INCR option supports a single increment-element pair')
const notANumber = new CommandError('ERR resulting score is not a number (NaN)')

export const addCommands: CommandDefinition[] = [
  {
    syntax: 'ZADD key [NX | XX] [GT | LT] [CH] [INCR] score member [score member ...]',
    summary: 'Add members to a sorted set, or change their scores.',
    flags: ['write', 'denyoom', 'fast'],
    run: (context) => add(context, false),
  },
  {
    syntax: 'ZINCRBY key increment member',
    summary: "Add to a member's score.",
    flags: ['write', 'denyoom', 'fast'],
    run: (context) => add(context, true),
  },
]

const ADD_OPTIONS = ['NX', 'XX', 'CH', 'GT', 'LT', 'INCR'] as const
type AddOption = (typeof ADD_OPTIONS)[number]
type AddOptions = Record<AddOption, boolean>

/** Reads the options that follow the key. `end` is the index of the first argument after them. */
export function parseAddOptions(
  args: Args,
  known: readonly AddOption[],
): { options: AddOptions; end: number } {
  const options = { NX: false, XX: false, CH: false, GT: false, LT: false, INCR: false }
  let end = 2
  // Options start with a letter, and few numbers do: most calls need not make a keyword at all.
  for (; args.has(end) && args.at(end).at(0) >= 0x41; end++) {
    const keyword = args.keyword(end)
    const option = known.find((name) => name === keyword)
    if (!option) break
    options[option] = true
  }
  return { options, end }
}

function add(context: CommandContext, increments: boolean): void {
  const { args } = context
  const { options, end } = parseAddOptions(args, ADD_OPTIONS)
  options.INCR ||= increments
  const count = (args.length - end) / 2
  if (count === 0 || !Number.isInteger(count)) throw syntaxError
  if (options.NX && options.XX) throw newAndExisting
  if (options.NX ? options.GT || options.LT : options.GT && options.LT) throw conflictingConditions
  if (options.INCR && count > 1) throw severalIncrements
  if (options.INCR) return increment(context, options, args.double(end), args.at(end + 1))
  const scores: number[] = []
  for (let i = end; args.has(i); i += 2) scores.push(args.double(i))
  addMembers(context, options, scores, (index) => args.at(end + index * 2 + 1))
}

/** Writes to the command's first key, and replies as ZADD does. */
export function addMembers(
  { db, args, reply }: CommandContext,
  options: AddOptions,
  scores: readonly number[],
  memberAt: (index: number) => Bytes,
): void {
  const set = db.writeOrCreate(args.at(1), SortedSetValue, 'zadd')
  const { length } = set
  set.expect(scores.length)
  let changed = 0
  scores.forEach((score, index) => {
    if (set.update(memberAt(index), (current) => (allows(options, current, score) ? score : undefined)))
      changed++
  })
  reply.integer(options.CH ? changed : set.length - length)
}

function increment(
  { db, args, reply }: CommandContext,
  options: AddOptions,
  by: number,
  member: Bytes,
): void {
  const set = db.writeOrCreate(args.at(1), SortedSetValue, 'zincr')
  let result: number | undefined
  set.expect(1)
  set.update(member, (current) => {
    const score = current === undefined ? by : current + by
    if (Number.isNaN(score) && !options.NX) throw notANumber
    if (allows(options, current, score)) result = score
    return result
  })
  replyScore(reply, result)
}

function allows({ NX, XX, GT, LT }: AddOptions, current: number | undefined, score: number): boolean {
  if (current === undefined) return !XX
  return !NX && (!GT || score > current) && (!LT || score < current)
}
