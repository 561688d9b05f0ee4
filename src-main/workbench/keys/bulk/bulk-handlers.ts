import { t } from '../../../../language'
import type { bulkMethods } from '../../../api/bulk'
import type { Handlers } from '../../handlers'
import type { Jobs } from '../../jobs'
import { Refusal } from '../../refusal'
import type { Sources } from '../../sources'
import type { WindowSession } from '../../window-session'
import type { TreeViews } from '../tree/tree-views'
import { BulkWork } from './bulk-work'
import { KeySelection } from './key-selection'

const plans = new WeakMap<WindowSession, BulkWork>()

export function plannedWork(window: WindowSession): BulkWork | undefined {
  return plans.get(window)
}

/** The calls that delete, expire or move many keys. */
export function bulkHandlers(sources: Sources, views: TreeViews, jobs: Jobs): Handlers<typeof bulkMethods> {
  function planned(plan: string, window: WindowSession): BulkWork {
    const work = plans.get(window)
    if (work?.id === plan) return work
    throw new Refusal('gone', t('The count of keys is out of date. Close this and start again.'))
  }

  return {
    'bulk.plan': ({ job, selection, ...query }, window) =>
      jobs.run(job, window, async (control) => {
        const source = sources.get(query.source)
        const work = new BulkWork(source, query)
        plans.set(window, work)
        if (source.server) return work.planByScan(selection, control)
        const index = views.of(query, window).indexFor(query)
        await index.finishCounting(control.signal)
        return index.readExact((tree) => work.plan(tree, new KeySelection(selection), control))
      }),

    'bulk.previewMove': ({ job, plan, destination }, window) =>
      jobs.run(job, window, (control) => planned(plan, window).previewMove(destination, control)),

    'bulk.run': ({ job, plan, action }, window) =>
      jobs.run(job, window, async (control) => {
        const run = await planned(plan, window).prepare(action)
        plans.delete(window)
        return run(control)
      }),

    'bulk.drop': ({ plan }, window) => {
      if (plans.get(window)?.id === plan) plans.delete(window)
      return null
    },
  }
}
