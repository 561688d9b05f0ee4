import type { Engine } from '../../../engine'
import { t, tn } from '../../../language'
import type { ClockStatus, timeMethods } from '../../api/time'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { Refusal } from '../refusal'
import { explained } from './explain'
import { Feed } from './feed'
import { jump, type Jump } from './jump'

type ClockMethods = Omit<typeof timeMethods, `checkpoints.${string}`>

export function clockHandlers(engine: Engine, jobs: Jobs): Handlers<ClockMethods> {
  const { clock } = engine
  let lastJump: Jump | undefined
  const status = (): ClockStatus => ({ ...clock.state, undoableJump: lastJump?.ms ?? null })
  const feed = new Feed((window) => window.emit('clock.changed', status()))

  function remember(next: Jump | undefined): void {
    void lastJump?.discard()
    lastJump = next
    feed.changed()
  }

  clock.onChange(() => (clock.state.mode === 'real' ? remember(undefined) : feed.changed()))

  return {
    'clock.watch'(_, window) {
      feed.join(window)
      return status()
    },

    'clock.set': ({ to }) => explained(clock[to]()).then(status),

    'clock.preview': ({ job, ms }, window) =>
      jobs.run(job, window, (control) => explained(clock.preview(ms, control))),

    'clock.advance': ({ job, ms }, window) =>
      jobs.run(job, window, async (control) => {
        remember(await explained(jump(engine, ms, control)))
        return status()
      }),

    'clock.undoJump': ({ job, discardWrites }, window) =>
      jobs.run(job, window, async (control) => {
        const undone = lastJump
        if (!undone) throw new Refusal('gone', t('There is no jump to undo.'))
        const writes = undone.writesSince()
        if (writes > 0 && !discardWrites) {
          throw new Refusal(
            'conflict',
            tn(
              writes,
              'The whole store returns to before the jump, so the {count} write made since is lost.',
              'The whole store returns to before the jump, so the {count} writes made since are lost.',
            ),
          )
        }
        await explained(undone.undo(control))
        if (lastJump === undone) remember(undefined)
        return status()
      }),
  }
}
