import type { Engine } from '../../../engine'
import type { timeMethods } from '../../api/time'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { explained } from './explain'
import { Feed } from './feed'

type ClockMethods = Omit<typeof timeMethods, `checkpoints.${string}`>

export function clockHandlers(engine: Engine, jobs: Jobs): Handlers<ClockMethods> {
  const { clock } = engine
  const feed = new Feed((window) => window.emit('clock.changed', clock.state))
  clock.onChange(() => feed.changed())

  return {
    'clock.watch'(_, window) {
      feed.join(window)
      return clock.state
    },

    'clock.set': ({ to }) => explained(clock[to]()).then(() => clock.state),

    'clock.preview': ({ job, ms }, window) =>
      jobs.run(job, window, (control) => explained(clock.preview(ms, control))),

    'clock.advance': ({ ms }) => explained(clock.advance(ms)).then(() => clock.state),
  }
}
