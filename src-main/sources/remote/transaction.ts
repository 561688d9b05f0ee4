import type { Answer, Command } from '../source'
import { Declined, type Courier } from './courier'
import { OutcomeUnknown, Unreachable } from './errors'
import { keysOf, slotOfKeys } from './slots'
import type { Topology } from './topology'
import { nameOf } from './words'

/**
 * WATCH, the plan, then MULTI, all on one connection that nothing else uses. It is never reopened, so a WATCH that
 * is lost takes its EXEC with it.
 */
export async function transact(
  courier: Courier,
  topology: Topology,
  db: number,
  keys: readonly Uint8Array[],
  plan: () => Promise<readonly Command[]>,
): Promise<Answer[] | null> {
  const slotOf = (commands: readonly Command[]): number | undefined =>
    topology.kind === 'cluster' ? slotOfKeys([...keys, ...commands.flatMap(keysOf)]) : undefined
  // With nothing to watch, only the writes can say which node is meant.
  const planned = keys.length === 0 ? await plan() : undefined
  const slot = slotOf(planned ?? [])

  return courier.persist(
    () => topology.ownerOf(slot),
    true,
    async (route) => {
      const connection = await route.node.borrow(db)
      const step = async (command: Command): Promise<unknown> =>
        courier.answers([command], await courier.send(connection, route, [command], false))
      let isReusable = false
      let onlyWatched = false
      try {
        if (!planned) await step(['WATCH', ...keys])
        const commands = planned ?? (await plan())
        slotOf(commands)
        onlyWatched = commands.length === 0
        // If MULTI were refused with the writes already behind it, they would run unchecked.
        await step(['MULTI'])
        if (route.node.isRetired) throw new Declined('TRYAGAIN The primary has been replaced.')
        const replies = await courier.send(
          connection,
          { ...route, isAsked: false },
          [...commands, ['EXEC']],
          true,
        )
        const results = courier.results(commands, replies)
        isReusable = !commands.some((command) => nameOf(command) === 'SELECT')
        return results
      } catch (error) {
        // There was no change to lose. All that is unknown is whether the keys stayed as they were.
        if (onlyWatched && (error instanceof Unreachable || error instanceof OutcomeUnknown)) return null
        throw error
      } finally {
        if (isReusable) route.node.giveBack(db, connection)
        else connection.close()
      }
    },
  )
}
