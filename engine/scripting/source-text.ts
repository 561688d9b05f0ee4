import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { LONGEST_LUA_SOURCE } from '../keyspace/library-shelf'

const tooLong = new CommandError('ERR Lua code cannot be longer than 64 MB')

export function sourceText(code: Bytes): string {
  if (code.length > LONGEST_LUA_SOURCE) throw tooLong
  return code.toString()
}
