import { Args } from '../commands/args'
import { commandTable } from '../commands'
import { toBytes, type Argument } from './local-client'

/** What is not flagged `readonly`, and yet only reports, or concerns nothing but its own connection. */
const HARMLESS = new Set([
  ...['ping', 'echo', 'select', 'hello', 'reset', 'quit', 'multi', 'exec', 'discard', 'watch', 'unwatch'],
  ...['info', 'time', 'role', 'lastsave', 'config|get', 'function|list', 'function|dump'],
])

/** Whether these words could change a key or act on the server. A command is taken to, unless it is known not to. */
export function mayChangeStore(words: readonly Argument[]): boolean {
  const command = commandTable.lookUp(new Args(words.slice(0, 2).map(toBytes)))
  // An unknown command, or a container without its subcommand, gets its usual error.
  if (!command || command.subcommands.size > 0) return false
  const { is, name, parent } = command
  return !(is.readonly || HARMLESS.has(name) || parent?.name === 'command' || name.endsWith('|help'))
}
