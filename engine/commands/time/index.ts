import { isUtf8 } from 'node:buffer'
import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { CommandContext } from '../context'
import { syntaxError, wrongArity } from '../errors'
import type { ContainerDefinition } from '../table/command'
import { replyWhenDone } from '../waiting'
import type { Asker } from './services'

const FLAGS = ['admin', 'noscript', 'no_multi', 'may_write'] as const
/** More than any name may have, and little enough to decode at once. */
const LONGEST_LOOK = 4096

const notText = new CommandError("ERR A checkpoint's name must be text, in UTF-8.")
const cannotWait = new CommandError('ERR KEYGLASS needs a connection that can wait for its reply')

export const keyglassCommand: ContainerDefinition = {
  name: 'KEYGLASS',
  summary: "Checkpoints and the store's clock, for test suites.",
  subcommands: [
    {
      syntax: 'KEYGLASS CHECKPOINT <SAVE name | RESTORE name | LIST | DELETE name>',
      summary: 'Save the whole store under a name, return to it, list the names, or delete one.',
      flags: FLAGS,
      run: checkpoint,
    },
    {
      syntax: 'KEYGLASS CLOCK [STATUS | FREEZE | RESUME | ADVANCE milliseconds | RESET]',
      summary: "Read, stop, restart or move the store's clock, or return it to real time.",
      flags: FLAGS,
      run: clock,
    },
  ],
}

function checkpoint(context: CommandContext): void {
  const { args, reply, server } = context
  const { checkpoints } = server
  const action = actionOf(context, { SAVE: 1, RESTORE: 1, LIST: 0, DELETE: 1 })
  if (action === 'LIST')
    return reply.tree(checkpoints.list().map(({ name }) => Bytes.wrap(Buffer.from(name))))
  const spelled = args.at(3).view()
  if (spelled.length < LONGEST_LOOK && !isUtf8(spelled)) throw notText
  const name = spelled.toString('utf8', 0, LONGEST_LOOK)
  if (action === 'SAVE') thenReply(context, () => checkpoints.save(name))
  else if (action === 'RESTORE') thenReply(context, (asker) => checkpoints.restore(name, asker))
  else
    thenReply(
      context,
      () => checkpoints.delete(name),
      (existed) => reply.integer(Number(existed)),
    )
}

function clock(context: CommandContext): void {
  const { args, reply, server } = context
  const action = args.has(2)
    ? actionOf(context, { STATUS: 0, FREEZE: 0, RESUME: 0, ADVANCE: 1, RESET: 0 })
    : 'STATUS'
  if (action === 'STATUS') return reply.tree({ ...server.clock.state })
  if (action === 'ADVANCE') {
    const ms = args.integer(3)
    return thenReply(context, (asker) => server.clock.advance(ms, asker))
  }
  const method = ({ FREEZE: 'freeze', RESUME: 'resume', RESET: 'reset' } as const)[action]
  thenReply(context, (asker) => server.clock[method](asker))
}

/** The third word, which must be one of these, followed by so many more. */
function actionOf<Action extends string>(
  { args, command }: CommandContext,
  argumentCounts: Record<Action, number>,
): Action {
  const action = args.keyword(2) as Action
  if (!Object.hasOwn(argumentCounts, action)) throw syntaxError
  if (args.length !== 3 + argumentCounts[action]) throw wrongArity(command.name)
  return action
}

/** The work starts once this command has ended, and the client's next one waits for it. */
function thenReply<Result>(
  context: CommandContext,
  work: (asker: Asker) => Promise<Result>,
  answer: (result: Result) => void = () => context.reply.ok(),
): void {
  const { id, name, address, mayBlock } = context.client
  if (!mayBlock) throw cannotWait
  const outcome = Promise.resolve({ client: { id, name, address } }).then(work)
  replyWhenDone(context, outcome, answer, 'ERR KEYGLASS did not wait for the work, which goes on')
}
