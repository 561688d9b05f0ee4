import type { Engine } from '../../../engine'
import { t } from '../../../language'
import type { movingMethods } from '../../api/moving'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { Push } from './push'
import { asServer } from './server'

type PushMethods = Pick<typeof movingMethods, `push.${'plan' | 'run' | 'drop'}`>

export function pushHandlers(engine: Engine, sources: Sources, jobs: Jobs): Handlers<PushMethods> {
  const planned = new WeakMap<WindowSession, Push>()

  return {
    'push.plan': ({ job, scope, server, db }, window) =>
      jobs.run(job, window, async (control) => {
        planned.delete(window)
        const [from, into] = [sources.keyspaceOf(scope.source), asServer(sources.get(server))]
        if (!from.databases[scope.db] || db >= into.server.databases)
          throw new Refusal('invalid', t('There is no such database.'))
        const push = new Push(from, scope, into, db, engine.keyspace.clock.real)
        const plan = await push.plan(control)
        control.signal?.throwIfAborted()
        planned.set(window, push)
        return plan
      }),

    'push.run': ({ job, existing }, window) =>
      jobs.run(job, window, async (control) => {
        const push = planned.get(window)
        if (!push) throw new Refusal('gone', t('No push has been planned. Choose the keys again.'))
        planned.delete(window)
        return push.run(existing === 'replace', control)
      }),

    'push.drop'(_, window) {
      planned.delete(window)
      return null
    },
  }
}
