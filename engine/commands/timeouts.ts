import { CommandError } from '../base/command-error'
import type { CommandContext } from './context'

const notSeconds = new CommandError('ERR timeout is not a float or out of range')
const notMilliseconds = new CommandError('ERR timeout is not an integer or out of range')
const negative = new CommandError('ERR timeout is negative')
const tooLong = new CommandError('ERR timeout is out of range')

/** When a blocking command gives up, from its timeout argument. A timeout of 0 never does. */
export function parseDeadline({ args, now }: CommandContext, index: number, unit: 'seconds' | 'ms'): number {
  const ms =
    unit === 'ms' ? args.integer(index, notMilliseconds) : Math.ceil(args.double(index, notSeconds) * 1000)
  if (ms < 0) throw negative
  if (now + ms >= 2 ** 63) throw tooLong
  return ms === 0 ? Infinity : now + ms
}
