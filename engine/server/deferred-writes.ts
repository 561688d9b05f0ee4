import type { Args } from '../commands/args'
import type { Command } from '../commands/table/command'
import { keyPositions } from '../commands/table/key-specs'
import type { Session } from './session'

/**
 * Whether the command has to wait, because a save has yet to copy out a large key that it may change. Only its own
 * client waits for that, where running it now would hold up all of them.
 */
export function isDeferred(session: Session, command: Command, args: Args): boolean {
  const { keyspace, server, transaction, db } = session
  if (session.isUnseen || transaction.queues(command)) return false
  const retry = (): void => server.pause.release(session)
  for (const call of transaction.callsMadeBy(command, args)) {
    if (!call.command.is.write && !call.command.is.may_write) continue
    for (const position of keyPositions(call.command.keys, call.args) ?? []) {
      if (!keyspace.gate.defersChange(db.index, call.args.at(position), retry)) continue
      server.pause.hold(session, args)
      return true
    }
  }
  return false
}
