import { compareKeyspaces, crossingLead, matchesGlob, type Bytes, type Engine } from '../../../engine'
import { t } from '../../../language'
import type { compareMethods } from '../../api/compare'
import { writeTable } from '../csv/write-table'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { PerWindow } from '../per-window'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { wrapBytes } from '../wrap-bytes'
import { KeyCopy } from './key-copy'
import { OpenComparison } from './open-comparison'
import { deadlinesOf, openSide, type Side } from './sides'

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

  return {
    'compare.run': ({ job, before, after, pattern }, window) =>
      jobs.run(job, window, async (control) => {
        comparisons.clear(window)
        const open = (name: string): Promise<Side> => openSide(engine, sources, name, { ...control, pattern })
        const sides: [Side, Side] = [await open(before), await open(after)]
        const deadlines = deadlinesOf(engine, sides)
        const glob = pattern && wrapBytes(pattern)
        const selects = (db: number, key: Bytes): boolean =>
          (!glob || matchesGlob(glob, key)) && !sides.some(({ reading }) => reading?.unread.get(db)?.has(key))
        const outcome = await compareKeyspaces(sides[0].keyspace, sides[1].keyspace, {
          ...control,
          deadlines,
          selects,
        })
        if (pattern || sides.some(({ reading }) => reading?.hasLibraries === false))
          outcome.librariesDiffer = false
        const comparison = new OpenComparison(sides, deadlines, outcome)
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
        const side = comparison.sides.find(({ name }) => name === from)
        if (!side || from === 'local')
          throw new Refusal('invalid', t('Keys are copied from a snapshot, a checkpoint or a server.'))
        const lead = (): number => (side.isLocal ? 0 : crossingLead(engine.keyspace.clock))
        const copy = new KeyCopy(side.keyspace, sources.get('local'), revive, lead)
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
