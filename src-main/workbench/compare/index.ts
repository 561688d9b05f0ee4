import {
  compareKeyspaces,
  openCheckpoint,
  type Engine,
  type JobControl,
  type Keyspace,
} from '../../../engine'
import { t } from '../../../language'
import type { compareMethods } from '../../api/compare'
import { writeTable } from '../csv/write-table'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { PerWindow } from '../keys/per-window'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import { explained } from '../time/explain'
import type { WindowSession } from '../window-session'
import { KeyCopy } from './key-copy'
import { OpenComparison } from './open-comparison'

const checkpointPrefix = 'checkpoint:'

export function compareHandlers(
  engine: Engine,
  sources: Sources,
  files: FileTokens,
  jobs: Jobs,
): Handlers<typeof compareMethods> {
  const comparisons = new PerWindow<OpenComparison>()

  function comparisonOf(window: WindowSession): OpenComparison {
    const comparison = comparisons.get(window)
    if (!comparison) throw new Refusal('gone', t('The comparison is no longer there. Compare again.'))
    return comparison
  }

  async function open(side: string, control: JobControl): Promise<Keyspace> {
    if (!side.startsWith(checkpointPrefix)) return sources.keyspaceOf(side)
    return explained(openCheckpoint(engine, side.slice(checkpointPrefix.length), control))
  }

  return {
    'compare.run': ({ job, before, after }, window) =>
      jobs.run(job, window, async (control) => {
        comparisons.clear(window)
        const [a, b] = [await open(before, control), await open(after, control)]
        const comparison = new OpenComparison([before, after], a, b, await compareKeyspaces(a, b, control))
        control.signal?.throwIfAborted()
        comparisons.set(window, comparison)
        return comparison.summary
      }),

    'compare.close'(_, window) {
      comparisons.clear(window)
      return null
    },

    'compare.keys': ({ shown, range }, window) => comparisonOf(window).keyPage(shown, range),

    'compare.details': ({ job, index, range }, window) =>
      jobs.run(job, window, async (control) => comparisonOf(window).detailPage(index, range, control)),

    'compare.exportKeys': ({ job, file, shown }, window) =>
      jobs.run(job, window, async (control) => {
        const table = comparisonOf(window).keyTable(shown)
        return { rows: await writeTable(files.resolve(file), table, control), changedMeanwhile: false }
      }),

    'compare.exportDetails': ({ job, file, index }, window) =>
      jobs.run(job, window, async (control) => {
        const table = await comparisonOf(window).detailTable(index, control)
        return { rows: await writeTable(files.resolve(file), table, control), changedMeanwhile: false }
      }),

    'compare.planCopy': ({ job, from, chosen, revive }, window) =>
      jobs.run(job, window, async (control) => {
        const comparison = comparisonOf(window)
        comparison.planned = undefined
        if (from === 'local')
          throw new Refusal('invalid', t('Keys are copied from a snapshot or a checkpoint.'))
        const copy = new KeyCopy(
          comparison.keyspaceOf(from) ?? sources.keyspaceOf(from),
          sources.get('local'),
          revive,
        )
        const plan = await (Array.isArray(chosen)
          ? copy.plan(
              [...new Set(chosen)].map((index) => comparison.keyAt(index)),
              chosen.length,
              control,
            )
          : copy.plan(comparison.keysShown(chosen.shown), comparison.countOf(chosen.shown), control))
        control.signal?.throwIfAborted()
        comparison.planned = copy
        return plan
      }),

    'compare.copy': ({ job }, window) =>
      jobs.run(job, window, async (control) => {
        const comparison = comparisonOf(window)
        const { planned } = comparison
        if (!planned) throw new Refusal('gone', t('No copy has been planned. Choose the keys again.'))
        comparison.planned = undefined
        return planned.run(control)
      }),
  }
}
