import { CommandError } from '../base/command-error'
import type { CommandContext } from './context'

/** Blocks the client until `wake` is called or its time is up, and then lets it `reply`. */
export function block({ client }: CommandContext, deadline: number, reply: () => void): { wake: () => void } {
  let isWaiting = true
  const giveUp = (): void => {
    isWaiting = false
    reply()
  }
  client.serveOrBlock({ keys: [], deadline, serve: () => false, giveUp })
  // By then the client may be waiting for something else.
  return { wake: () => isWaiting && client.unblock() }
}

/** Blocks the client until the work has ended. A client that cannot wait, or is unblocked, gets `unfinished`. */
export function replyWhenDone<Result>(
  context: CommandContext,
  work: Promise<Result>,
  answer: (result: Result) => void,
  unfinished: string,
): void {
  const { reply } = context
  let respond = (): void => reply.error(unfinished)
  const { wake } = block(context, Infinity, () => respond())
  void work
    .then(
      (result) => (respond = () => answer(result)),
      (error: unknown) => (respond = () => reply.error(replyFor(error as Error))),
    )
    .then(wake)
}

function replyFor(error: Error): string {
  return error instanceof CommandError
    ? error.message
    : `ERR ${Buffer.from(error.message).toString('latin1')}`
}
