import { compareKeyspaces, openCheckpoint, type Engine } from '../../../engine'
import { t } from '../../../language'
import type { CheckpointRow, timeMethods } from '../../api/time'
import { summaryOf } from '../compare/open-comparison'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { Refusal } from '../refusal'
import { explained } from './explain'
import { Feed } from './feed'

type CheckpointMethods = Omit<typeof timeMethods, `clock.${string}`>

export function checkpointHandlers(engine: Engine, jobs: Jobs): Handlers<CheckpointMethods> {
  const { checkpoints } = engine
  const list = (): CheckpointRow[] => checkpoints.list().reverse()
  const feed = new Feed((window) => window.emit('checkpoints.changed', list()))
  checkpoints.onChange(() => feed.changed())

  return {
    'checkpoints.watch'(_, window) {
      feed.join(window)
      return list()
    },

    'checkpoints.save': ({ job, name, overwrite }, window) =>
      jobs.run(job, window, async (control) => {
        if (!overwrite && list().some((row) => row.name === name))
          throw new Refusal('exists', t('A checkpoint has this name already.'))
        return explained(checkpoints.save(name, control))
      }),

    'checkpoints.preview': ({ job, name }, window) =>
      jobs.run(job, window, async (control) => {
        const saved = await explained(openCheckpoint(engine, name, control))
        return summaryOf(await compareKeyspaces(saved, engine.keyspace, control))
      }),

    'checkpoints.restore': ({ job, name }, window) =>
      jobs.run(job, window, (control) => explained(checkpoints.restore(name, control)).then(() => null)),

    'checkpoints.delete': ({ name }) => explained(checkpoints.delete(name)).then(() => null),
  }
}
