import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import type { Args } from './args'
import { syntaxError } from './errors'

export const noKeys = new CommandError('ERR numkeys should be greater than 0')
const noCount = new CommandError('ERR count should be greater than 0')

/** Reads `numkeys key [key ...] <end> [COUNT count]`, as LMPOP, ZMPOP and their blocking forms take it. */
export function parseMultiPop<End extends string>(
  args: Args,
  from: number,
  ends: readonly End[],
): { keys: Bytes[]; end: End; count: number } {
  const endAt = from + 1 + args.integerFrom(from, 1, noKeys)
  const end = ends.find((name) => name === args.keyword(endAt))
  if (!end) throw syntaxError
  const hasCount = args.keyword(endAt + 1) === 'COUNT' && args.has(endAt + 2)
  const count = hasCount ? args.integerFrom(endAt + 2, 1, noCount) : 1
  if (args.has(endAt + (hasCount ? 3 : 1))) throw syntaxError
  return { keys: args.slice(from + 1, endAt), end, count }
}
