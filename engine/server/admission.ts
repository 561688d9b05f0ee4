import { CommandError } from '../base/command-error'
import { outOfMemory } from '../base/out-of-memory'
import type { Args } from '../commands/args'
import { wrongArity } from '../commands/errors'
import type { Command, CommandFlag } from '../commands/table/command'
import { isLoopback } from './network/loopback'
import type { Session } from './session'

const needsAuth = new CommandError('NOAUTH Authentication required.')
const notInTransaction = new CommandError('ERR Command not allowed inside a transaction')
const debugIsOff = new CommandError(
  'ERR DEBUG command not allowed. If the enable-debug-command option is set to "local", you can run it from a local connection, otherwise you need to set this option in the configuration file, and then restart the server.',
)
export const noReplicas = new CommandError('NOREPLICAS Not enough good replicas to write.')

/** Why the session may not run this command now, if it may not. Makes room first, where the policy allows. */
export function refusalOf(session: Session, command: Command, args: Args): CommandError | undefined {
  const { transaction, server } = session
  if (!command.accepts(args.length)) return wrongArity(command.name)
  if (command.is.debug && !mayDebug(session)) return debugIsOff
  if (!session.authenticated && !command.is.no_auth) return needsAuth
  if (transaction.isOpen && command.is.no_multi) return notInTransaction
  if (server.scripting.running) return server.scripting.refusalOf(command, args)
  const { memoryLimit } = server
  memoryLimit.isFull =
    !memoryLimit.hasAmpleRoom(args.byteLength + transaction.queuedBytes) &&
    !memoryLimit.makeRoom(incomingBytes(session, command, args))
  if (memoryLimit.isFull && addsData(session, command, args)) return outOfMemory
  if (lacksReplicas(session) && runsFlagged('write', session, command, args)) return noReplicas
  const unlogged = server.log?.refusalFor(session)
  if (unlogged && runsFlagged('write', session, command, args)) return unlogged
  if (session.isSubscribed && session.reply.protocol === 2 && !command.is.while_subscribed) {
    return new CommandError(
      `ERR Can't execute '${command.name}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context`,
    )
  }
  return undefined
}

/** There never are replicas, so asking for any stops all writes, as in a Redis that has lost its own. */
export function lacksReplicas({ server }: Session): boolean {
  return server.settings.values['min-replicas-to-write'] > 0
}

function runsFlagged(flag: CommandFlag, { transaction }: Session, command: Command, args: Args): boolean {
  return transaction.callsMadeBy(command, args).some((call) => call.command.is[flag])
}

/** Queueing takes memory too, whatever the command. The window's deletions are queued, and must go through. */
function addsData(session: Session, command: Command, args: Args): boolean {
  const isQueued = session.transaction.queues(command) && !session.isUnseen
  return isQueued || runsFlagged('denyoom', session, command, args)
}

function incomingBytes(session: Session, command: Command, args: Args): number {
  const { transaction } = session
  if (!addsData(session, command, args) && command.group !== 'scripting') return 0
  return command.name === 'exec' ? transaction.queuedBytes : args.byteLength
}

function mayDebug({ server, address }: Session): boolean {
  const allowed = server.settings.values['enable-debug-command']
  return allowed === 'yes' || (allowed === 'local' && isLoopback(address.replace(/^\[|]?:\d+$/g, '')))
}
