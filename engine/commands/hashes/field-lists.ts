import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { LATEST_FIELD_EXPIRY } from '../../values/hash'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { invalidExpireTime, wrongArity } from '../errors'
import { EXPIRY_CONDITIONS, isExpiryUnit, toExpiryTime, type ExpiryUnit } from '../expiry-time'

// The arguments of the commands that take `FIELDS numfields …`. Redis words their errors in three ways.

const MOST_FIELDS = 2 ** 31 - 1

const misplacedFields = new CommandError(
  'ERR Mandatory argument FIELDS is missing or not at the right position',
)
const missingFields = new CommandError('ERR missing FIELDS argument')
const repeatedFields = new CommandError('ERR FIELDS keyword specified multiple times')
const emptyFields = new CommandError('ERR FIELDS requires at least numfields and one field argument')
const tooFewFields = new CommandError('ERR wrong number of arguments')
const countMismatch = new CommandError('ERR The `numfields` parameter must match the number of arguments')
const countNotPositive = new CommandError('ERR Number of fields must be a positive integer')
const countNotAboveZero = new CommandError('ERR Parameter `numFields` should be greater than 0')
const invalidCount = new CommandError('ERR invalid number of fields')

/** For the commands without options, where the list follows the key and ends the command. */
export function parseTrailingFields(args: Args): Bytes[] {
  if (args.keyword(2) !== 'FIELDS') throw misplacedFields
  if (args.integerFrom(3, 1, countNotPositive) !== args.length - 4) throw countMismatch
  return args.slice(4)
}

interface ExpireArguments {
  fields: Bytes[]
  /** In Unix milliseconds. */
  expiry: number
  allows: ((current: number, wanted: number) => boolean) | undefined
}

/** For HEXPIRE and its like. */
export function parseExpireArguments(context: CommandContext, unit: ExpiryUnit): ExpireArguments {
  const { args } = context
  const expiry = parseFieldExpiry(context, 2, unit)
  const conditions = new Set<string>()
  const fields = parseFieldsAmongOptions(args, {
    from: 3,
    listLength(at) {
      if (!args.has(at + 1)) throw emptyFields
      return args.integerBetween(at, 1, MOST_FIELDS, countNotAboveZero)
    },
    takeOption(option) {
      if (!EXPIRY_CONDITIONS[option]) return 0
      conditions.add(option)
      return 1
    },
  })
  if (conditions.size > 1) throw new CommandError('ERR Multiple condition flags specified')
  return { fields, expiry, allows: EXPIRY_CONDITIONS[[...conditions].join()] }
}

interface AccessOptions {
  /** In Unix milliseconds. */
  expiry?: number
  /** HGETEX's PERSIST or HSETEX's KEEPTTL. */
  hasAlternative?: boolean
  condition?: 'FNX' | 'FXX'
}

/** For HGETEX, which lists fields, and HSETEX, which lists each with its value. */
export function parseAccessArguments(
  context: CommandContext,
  access: 'get' | 'set',
): AccessOptions & { list: Bytes[] } {
  const { args, command } = context
  const [alternative, width] = access === 'get' ? ['PERSIST', 1] : ['KEEPTTL', 2]
  const options: AccessOptions = {}
  const list = parseFieldsAmongOptions(args, {
    from: 2,
    listLength(at) {
      if (!args.has(at)) throw wrongArity(command.name)
      return args.integerBetween(at, 1, MOST_FIELDS, invalidCount) * width
    },
    takeOption(option, at) {
      if (access === 'set' && (option === 'FNX' || option === 'FXX')) {
        if (options.condition) throw onlyOneOf('FXX or FNX')
        options.condition = option
        return 1
      }
      if (option !== alternative && !isExpiryUnit(option)) return 0
      if (options.expiry !== undefined || options.hasAlternative) {
        throw onlyOneOf(`EX, PX, EXAT, PXAT or ${alternative}`)
      }
      if (!isExpiryUnit(option)) {
        options.hasAlternative = true
        return 1
      }
      if (!args.has(at + 1)) throw new CommandError('ERR missing expire time')
      options.expiry = parseFieldExpiry(context, at + 1, option)
      return 2
    },
  })
  return { list, ...options }
}

interface Grammar {
  from: number
  /** Reads `numfields` at this index, and returns how many words follow it. */
  listLength(at: number): number
  /** Returns how many words the option has, or 0 if it is unknown. */
  takeOption(option: string, at: number): number
}

/** Options may stand on either side of the list. */
function parseFieldsAmongOptions(args: Args, grammar: Grammar): Bytes[] {
  let list: Bytes[] | undefined
  for (let at = grammar.from; args.has(at);) {
    const option = args.keyword(at)
    if (option === 'FIELDS') {
      if (list) throw repeatedFields
      const end = at + 2 + grammar.listLength(at + 1)
      if (end > args.length) throw tooFewFields
      list = args.slice(at + 2, end)
      at = end
    } else {
      const words = grammar.takeOption(option, at)
      if (words === 0) throw new CommandError(`ERR unknown argument: ${args.quote(at)}`)
      at += words
    }
  }
  if (!list) throw missingFields
  return list
}

function parseFieldExpiry(context: CommandContext, index: number, unit: ExpiryUnit): number {
  const amount = context.args.int64(index)
  if (amount < 0) throw new CommandError('ERR invalid expire time, must be >= 0')
  const time = toExpiryTime(context, amount, unit)
  if (time > LATEST_FIELD_EXPIRY) throw invalidExpireTime(context.command.name)
  return Number(time)
}

function onlyOneOf(options: string): CommandError {
  return new CommandError(`ERR Only one of ${options} arguments can be specified`)
}
