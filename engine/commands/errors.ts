import { CommandError } from '../base/command-error'
import type { Args } from './args'

// Error texts that several families share. They are Redis's, to the letter: clients match on them.

export const syntaxError = new CommandError('ERR syntax error')
export const notInteger = new CommandError('ERR value is not an integer or out of range')
export const notFloat = new CommandError('ERR value is not a valid float')
export const notPositive = new CommandError('ERR value is out of range, must be positive')
export const overflow = new CommandError('ERR increment or decrement would overflow')
export const notFinite = new CommandError('ERR increment would produce NaN or Infinity')
export const noSuchKey = new CommandError('ERR no such key')
export const noSuchDatabase = new CommandError('ERR DB index is out of range')

export function wrongArity(command: string): CommandError {
  return new CommandError(`ERR wrong number of arguments for '${command}' command`)
}

export function invalidExpireTime(command: string): CommandError {
  return new CommandError(`ERR invalid expire time in '${command}' command`)
}

export function outOfRange(min: number | bigint, max: number | bigint): CommandError {
  return new CommandError(
    `ERR value is out of range, value must between ${min.toString()} and ${max.toString()}`,
  )
}

export function wrongSubcommandArguments(args: Args): CommandError {
  return new CommandError(
    `ERR unknown subcommand or wrong number of arguments for '${args.quote(1)}'. Try ${args.keyword(0)} HELP.`,
  )
}
