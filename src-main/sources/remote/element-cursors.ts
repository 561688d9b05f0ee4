import { hash } from 'node:crypto'
import { textOf } from '../replies'
import type { Answer, Command } from '../source'
import { CursorLost } from './errors'
import type { ServerNode } from './server-node'
import { keywordAt } from './words'

/**
 * A cursor of HSCAN, SSCAN or ZSCAN means nothing to another server, so it is handed out as `cursor@server`. After a
 * failover, a restart or a slot's move it is refused, since going on would miss elements.
 */
export function withOwnCursor(node: ServerNode, command: Command): Command {
  if (!scansElements(command)) return command
  const [cursor, origin] = keywordAt(command, 2).split('@')
  if (origin === undefined) return command
  if (origin !== markOf(node)) throw new CursorLost()
  return command.with(2, cursor!)
}

export function withMarkedCursor(node: ServerNode, command: Command, answer: Answer): Answer {
  if (!scansElements(command)) return answer
  const [next, elements] = answer as [Buffer, Buffer[]]
  return textOf(next) === '0' ? answer : [Buffer.from(`${textOf(next)}@${markOf(node)}`), elements]
}

function scansElements(command: Command): boolean {
  return /^[HSZ]SCAN$/.test(keywordAt(command, 0))
}

function markOf({ runId, address }: ServerNode): string {
  return hash('sha1', runId || address)
    .slice(0, 12)
    .toUpperCase()
}
