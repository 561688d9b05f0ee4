import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'

const LONGEST_SOURCE = 64 * 2 ** 20
const tooLong = new CommandError('ERR Lua code cannot be longer than 64 MB')

export function sourceText(code: Bytes): string {
  if (code.length > LONGEST_SOURCE) throw tooLong
  return code.toString()
}
