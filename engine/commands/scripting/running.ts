import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import type { CommandDefinition } from '../table/command'
import { countedKeys } from '../table/key-specs'
import type { Program, ProgramKind } from './services'

const SHA_LENGTH = 40
const LONGEST_FUNCTION_NAME = 2 ** 20

const noScript = new CommandError('NOSCRIPT No matching script. Please use EVAL.')
const noFunction = new CommandError('ERR Function not found')
const badKeyCount = new CommandError('ERR Bad number of keys provided')
const tooManyKeys = new CommandError("ERR Number of keys can't be greater than number of args")
const negativeKeyCount = new CommandError("ERR Number of keys can't be negative")

export const runningCommands: CommandDefinition[] = [
  ...bothForms('EVAL script', 'a Lua script', 'script', (context) => {
    const count = keyCount(context)
    return [context.server.scripting.scripts.add(context.args.at(1), false), count]
  }),
  ...bothForms('EVALSHA sha1', 'a cached script', 'script', (context) => {
    const sha = context.args.at(1)
    if (sha.length !== SHA_LENGTH) throw noScript
    const count = keyCount(context)
    const script = context.server.scripting.scripts.find(sha)
    if (!script) throw noScript
    return [script, count]
  }),
  ...bothForms('FCALL function', "a library's function", 'function', (context) => {
    const found = context.server.scripting.libraries.find(context.args.at(1).excerpt(LONGEST_FUNCTION_NAME))
    if (!found) throw noFunction
    return [found, keyCount(context, badKeyCount)]
  }),
]

/** A command, and its read-only twin. */
function bothForms(
  start: string,
  what: string,
  kind: ProgramKind,
  prepare: (context: CommandContext) => [program: Program, keyCount: number],
): CommandDefinition[] {
  return [false, true].map((isReadOnly) => ({
    syntax: `${isReadOnly ? start.replace(' ', '_RO ') : start} numkeys [key [key ...]] [arg [arg ...]]`,
    summary: `Run ${what}${isReadOnly ? ' that may only read' : ' as one step'}.`,
    flags: [isReadOnly ? 'readonly' : 'may_write', 'noscript', 'stale', 'skip_monitor', 'no_mandatory_keys'],
    keys: [countedKeys(2)],
    run: (context) => {
      const [program, keyCount] = prepare(context)
      context.server.scripting.run(context.client, {
        kind,
        program,
        args: context.args,
        keyCount,
        isReadOnly,
      })
    },
  }))
}

function keyCount({ args }: CommandContext, error?: CommandError): number {
  const count = args.integer(2, error)
  if (count > args.length - 3) throw tooManyKeys
  if (count < 0) throw negativeKeyCount
  return count
}
