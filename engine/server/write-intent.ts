import { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import type { Scripting } from '../commands/scripting/services'
import { scriptFlags } from '../scripting/flags'
import type { Call } from './transaction'

const LONGEST_LOOK = 2 ** 20

/** Whether a command could change data or publish, as far as can be told before it runs. */
export function mayWrite(call: Call, scripting: Scripting): boolean {
  const { is } = call.command
  return is.write || (is.may_write && !declaredFlags(call, scripting)?.includes('no-writes'))
}

function declaredFlags(
  { command, args }: Call,
  { scripts, libraries }: Scripting,
): readonly string[] | undefined {
  const named = (): string => args.at(1).excerpt(LONGEST_LOOK)
  try {
    if (command.name === 'eval') return scriptFlags(named())
    if (command.name === 'evalsha') return scripts.find(Bytes.of(named()))?.flags
    return command.name === 'fcall' ? libraries.find(named())?.flags : undefined
  } catch (error) {
    // The command will report it when it runs.
    if (error instanceof CommandError) return undefined
    throw error
  }
}
