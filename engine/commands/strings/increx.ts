import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { INT64_MAX, INT64_MIN, parseInt64, toInt64, type Int64 } from '../../base/int64'
import { LongDouble } from '../../base/long-double'
import type { ReplyWriter } from '../../protocol/reply-writer'
import { StringValue, type StringContent } from '../../values/string'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { EXPIRY_OPTIONS, isExpiryUnit, parsePositiveExpiry } from '../expiry-time'
import type { CommandDefinition } from '../table/command'
import { asStrings } from './logging'

export const increxCommand: CommandDefinition = {
  syntax: `INCREX key [BYFLOAT float | BYINT integer] [SATURATE] [LBOUND lowerbound] [UBOUND upperbound] [${EXPIRY_OPTIONS} | PERSIST] [ENX]`,
  summary: 'Add to a counter within bounds, and set or drop its expiry.',
  flags: ['write', 'denyoom', 'fast'],
  logged: asStrings,
  run: (context) => {
    const options = parseOptions(context.args)
    const { amount } = options
    if (amount instanceof LongDouble) increment(context, options, floats, amount)
    else increment(context, options, integers, amount)
  },
}

/** A kind of number to count in. A sum may be out of range, but still compares rightly. */
interface Arithmetic<N> {
  event: string
  zero: N
  least: N
  greatest: N
  /** These two complete the texts of errors. */
  unreadable: string
  outOfRange: string
  parse(bytes: Bytes): N | undefined
  add(a: N, b: N): N
  subtract(a: N, b: N): N
  isBelow(a: N, b: N): boolean
  isInRange(value: N): boolean
  toContent(value: N): StringContent
  reply(reply: ReplyWriter, value: N): void
}

const integers: Arithmetic<bigint> = {
  event: 'incrby',
  zero: 0n,
  least: INT64_MIN,
  greatest: INT64_MAX,
  unreadable: 'is not an integer or out of range',
  outOfRange: 'would overflow',
  parse(bytes) {
    const value = parseInt64(bytes)
    return value === undefined ? undefined : BigInt(value)
  },
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  isBelow: (a, b) => a < b,
  isInRange: (value) => toInt64(value) !== undefined,
  toContent: (value) => toInt64(value)!,
  reply: (reply, value) => reply.integer(value),
}

const floats: Arithmetic<LongDouble> = {
  event: 'incrbyfloat',
  zero: LongDouble.zero,
  least: LongDouble.largest.negated(),
  greatest: LongDouble.largest,
  unreadable: 'is not a valid float',
  outOfRange: 'would be Infinity',
  parse: (bytes) => LongDouble.parse(bytes),
  add: (a, b) => a.plus(b),
  subtract: (a, b) => a.plus(b.negated()),
  isBelow: (a, b) => a.isBelow(b),
  isInRange: (value) => value.isFinite,
  toContent: (value) => value.format(),
  reply: (reply, value) => reply.doubleText(value.format()),
}

function read<N>(numbers: Arithmetic<N>, bytes: Bytes, name: string): N {
  const value = numbers.parse(bytes)
  if (value === undefined) throw new CommandError(`ERR ${name} ${numbers.unreadable}`)
  return value
}

/** Options that share a slot exclude each other, and none may repeat. */
const SLOTS = {
  BYINT: 'amount',
  BYFLOAT: 'amount',
  LBOUND: 'lower',
  UBOUND: 'upper',
  SATURATE: 'saturate',
  EX: 'expiry',
  PX: 'expiry',
  EXAT: 'expiry',
  PXAT: 'expiry',
  PERSIST: 'expiry',
  ENX: 'onlyFirstExpiry',
} as const
const WITHOUT_VALUE = ['SATURATE', 'PERSIST', 'ENX']

interface Options {
  amount: bigint | LongDouble
  /** The index of each option that was given. */
  at: Partial<Record<(typeof SLOTS)[keyof typeof SLOTS], number>>
}

function parseOptions(args: Args): Options {
  const options: Options = { amount: 1n, at: {} }
  const { at } = options
  for (let i = 2; args.has(i); i++) {
    const option = args.keyword(i)
    if (!Object.hasOwn(SLOTS, option)) throw syntaxError
    const slot = SLOTS[option as keyof typeof SLOTS]
    if (at[slot]) throw syntaxError
    at[slot] = i
    if (at.onlyFirstExpiry && at.expiry && args.keyword(at.expiry) === 'PERSIST') throw syntaxError
    if (!WITHOUT_VALUE.includes(option) && !args.has(++i)) throw syntaxError
    if (option === 'BYINT') options.amount = read(integers, args.at(i), 'Increment')
    if (option === 'BYFLOAT') {
      options.amount = read(floats, args.at(i), 'Increment')
      if (!options.amount.isFinite) throw new CommandError('ERR BYFLOAT increment cannot be Infinity')
    }
  }
  return options
}

function parseBounds<N>(args: Args, { at }: Options, numbers: Arithmetic<N>): [lower: N, upper: N] {
  const lower = at.lower ? read(numbers, args.at(at.lower + 1), 'LBOUND') : numbers.least
  const upper = at.upper ? read(numbers, args.at(at.upper + 1), 'UBOUND') : numbers.greatest
  if (numbers.isBelow(upper, lower)) throw new CommandError("ERR LBOUND can't be greater than UBOUND")
  return [lower, upper]
}

function parseExpiry(context: CommandContext, { at }: Options): Int64 | 'PERSIST' | undefined {
  if (!at.expiry) {
    if (at.onlyFirstExpiry) throw new CommandError('ERR ENX flag requires an expiration')
    return undefined
  }
  const option = context.args.keyword(at.expiry)
  return isExpiryUnit(option) ? parsePositiveExpiry(context, at.expiry + 1, option) : 'PERSIST'
}

function increment<N>(context: CommandContext, options: Options, numbers: Arithmetic<N>, amount: N): void {
  const { db, args, reply } = context
  const key = args.at(1)
  const [lower, upper] = parseBounds(args, options, numbers)
  let expiry = parseExpiry(context, options)
  const value = db.write(key, StringValue)
  if (options.at.onlyFirstExpiry && value && db.expiryOf(value) !== undefined) expiry = undefined
  const current = value ? read(numbers, value.bytes, 'value') : numbers.zero
  if (!numbers.isInRange(current)) throw new CommandError('ERR value cannot be Infinity')

  const sum = numbers.add(current, amount)
  const crossed = numbers.isBelow(upper, sum) ? upper : numbers.isBelow(sum, lower) ? lower : undefined
  const isRefused = !options.at.saturate && (crossed !== undefined || !numbers.isInRange(sum))
  const result = isRefused ? current : (crossed ?? sum)
  const applied = numbers.subtract(result, current)
  if (!numbers.isInRange(applied)) throw new CommandError(`ERR applied increment ${numbers.outOfRange}`)
  reply.array(2)
  numbers.reply(reply, result)
  numbers.reply(reply, applied)
  if (isRefused) return

  const isDue = expiry !== undefined && expiry !== 'PERSIST' && expiry <= db.expiryCutoff
  if (!isDue) db.setString(key, numbers.toContent(result), numbers.event, true)
  if (expiry === 'PERSIST') db.persist(key)
  else if (expiry !== undefined) db.expireAt(key, expiry)
}
