import { feedOfKeys, type Dispose } from '../../../engine'
import { t } from '../../../language'
import type { memoryMethods } from '../../api/memory'
import type { Source } from '../../sources/source'
import { feedOfServerKeys } from '../browsing/server-key-facts'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { PerWindow } from '../per-window'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { wrapBytes } from '../wrap-bytes'
import { MemoryFindings } from './memory-findings'
import { tallyMemory } from './memory-tally'

const limits = { depth: 32, siblings: 4000, prefixes: 20_000, keptKeys: 2000, longestName: 4096 }

interface Report {
  name: string
  findings: MemoryFindings
  dispose: Dispose
}

/** Where the memory goes. */
export function memoryHandlers(sources: Sources, jobs: Jobs): Handlers<typeof memoryMethods> {
  const reports = new PerWindow<Report>()

  function findingsOf(name: string, window: WindowSession): MemoryFindings {
    const report = reports.get(window)
    if (report?.name !== name) throw new Refusal('gone', t('This result is no longer kept. Measure again.'))
    return report.findings
  }

  return {
    'memory.analyze': ({ job, source, db, separator }, window) =>
      jobs.run(job, window, async (control) => {
        const { keyspace } = sources.get(source)
        const now = keyspace?.clock.now() ?? Date.now()
        const feed = keyspace ? feedOfKeys(keyspace, db) : feedOfServerKeys(sources.get(source), db, now)
        const options = { ...limits, separator: wrapBytes(separator).toString(), now }
        const when = { takenAt: Date.now(), isOutdated: false }
        const dispose = onFirstChange(sources.get(source), db, () => {
          when.isOutdated = true
          window.emit('memory.outdated', { report: job })
        })
        try {
          const findings = new MemoryFindings(await tallyMemory(feed, options, control))
          control.signal?.throwIfAborted()
          reports.set(window, { name: job, findings, dispose })
          return { ...findings.totals, ...when }
        } catch (error) {
          dispose()
          throw error
        }
      }),
    'memory.folder': ({ report, path }, window) => findingsOf(report, window).folder(path),
    'memory.largestKeys': ({ report, range }, window) => findingsOf(report, window).largestKeys(range),
    'memory.overruns': ({ report, range }, window) => findingsOf(report, window).overruns(range),
    'memory.drop': ({ report }, window) => {
      if (reports.get(window)?.name === report) reports.clear(window)
      return null
    },
  }
}

/** Stops listening then, so that apps' writes pay nothing more for a result that is shown. */
function onFirstChange(source: Source, db: number | null, tell: () => void): Dispose {
  const changed = (changedDb: number): void => {
    if (db !== null && changedDb !== db) return
    stop?.()
    tell()
  }
  const stop = source.changes?.subscribe({
    keyChanged: (change) => changed(change.db),
    databaseChanged: changed,
  })
  return () => stop?.()
}
