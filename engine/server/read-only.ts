import { Args } from '../commands/args'
import { commandTable } from '../commands'
import { toBytes, type Argument } from './local-client'

/** Whether the command table allows that these words change a key, a function or a setting. */
export function mayChangeStore(words: readonly Argument[]): boolean {
  const command = commandTable.lookUp(new Args(words.slice(0, 2).map(toBytes)))
  if (!command) return false
  const { is, name } = command
  return is.write || (is.may_write && !is.readonly) || (is.admin && name !== 'config|get')
}
