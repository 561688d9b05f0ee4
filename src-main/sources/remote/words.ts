import type { Argument } from '../../../engine'
import type { Command } from '../source'

const longestKeyword = 64
const containers = new Set(
  'ACL CLIENT CLUSTER COMMAND COMMANDLOG CONFIG DEBUG FUNCTION LATENCY MEMORY MODULE OBJECT PUBSUB SCRIPT SENTINEL SLOWLOG XGROUP XINFO'.split(
    ' ',
  ),
)

export function bytesOf(word: Argument): Buffer {
  return typeof word === 'object'
    ? Buffer.from(word.buffer, word.byteOffset, word.length)
    : Buffer.from(String(word))
}

/** In upper case, and empty past the command's end. */
export function keywordAt(command: Command, at: number): string {
  const word = command[at] ?? ''
  const text = typeof word === 'object' ? bytesOf(word).toString('latin1', 0, longestKeyword) : String(word)
  return text.toUpperCase()
}

/** `GET`, or `CONFIG GET`. */
export function nameOf(command: Command): string {
  const name = keywordAt(command, 0)
  return containers.has(name) && command.length > 1 ? `${name} ${keywordAt(command, 1)}` : name
}
