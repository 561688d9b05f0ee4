import type { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { isExpiryUnit, parsePositiveExpiry } from '../expiry-time'
import { isComparison, type Comparison } from './comparisons'

/** The options of SET, of which MSETEX and GETEX each take some. */
export interface SetOptions {
  presence?: 'NX' | 'XX'
  comparison?: { kind: Comparison; operand: Bytes }
  get?: boolean
  expiry?: string
  /** The index of the amount that follows EX and its like. */
  amountAt: number
}

/** Every one of these commands takes the four units of expiry; `accepted` lists what else it takes. */
export function parseSetOptions(args: Args, from: number, accepted: readonly string[]): SetOptions {
  const options: SetOptions = { amountAt: 0 }
  for (let i = from; args.has(i); i++) {
    const option = args.keyword(i)
    if (!isExpiryUnit(option) && !accepted.includes(option)) throw syntaxError
    if ((isExpiryUnit(option) || isComparison(option)) && !args.has(++i)) throw syntaxError
    if (option === 'GET') options.get = true
    else if (option === 'NX' || option === 'XX') options.presence = unrivalled(option, options.presence)
    else if (isComparison(option)) {
      // Redis refuses NX or XX before a comparison, but not after one.
      if (options.presence) throw syntaxError
      options.comparison = { kind: unrivalled(option, options.comparison?.kind), operand: args.at(i) }
    } else {
      options.expiry = unrivalled(option, options.expiry)
      options.amountAt = i
    }
  }
  return options
}

/** In Unix milliseconds. Undefined unless an option gave a time. */
export function expiryTimeOf(context: CommandContext, { expiry, amountAt }: SetOptions): Int64 | undefined {
  return expiry && isExpiryUnit(expiry) ? parsePositiveExpiry(context, amountAt, expiry) : undefined
}

/** An option may repeat, but not stand beside its rival. */
function unrivalled<Option>(option: Option, earlier: Option | undefined): Option {
  if ((earlier ?? option) !== option) throw syntaxError
  return option
}
