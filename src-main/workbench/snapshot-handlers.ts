import { basename } from 'node:path'
import { loadSnapshot, saveSnapshot, type Engine, type JobControl } from '../../engine'
import type { ExportSummary, ImportSummary, snapshotMethods } from '../api/snapshots'
import { explainingFailure } from './file-failure'
import { permissionsFor } from './file-permissions'
import type { FileTokens } from './file-tokens'
import type { Handlers } from './handlers'
import type { Jobs } from './jobs'

export function snapshotHandlers(
  engine: Engine,
  files: FileTokens,
  jobs: Jobs,
): Handlers<typeof snapshotMethods> {
  return {
    'snapshots.import': ({ job, file, mode }, window) =>
      jobs.run(job, window, (control) => importFile(engine, files.resolve(file), mode, control)),
    'snapshots.export': ({ job, file }, window) =>
      jobs.run(job, window, (control) => exportFile(engine, files.resolve(file), control)),
    'jobs.cancel': ({ job }, window) => {
      jobs.cancel(job, window)
      return null
    },
  }
}

/** What `--load` does. */
export async function loadAtStart(engine: Engine, path: string): Promise<void> {
  const held = engine.keyspace.size
  if (held > 0) {
    throw new Error(
      `--load needs an empty store, and this one holds ${countKeys(held)}. ` +
        'Add --memory, name another --dir, or import the file from the window.',
    )
  }
  const { keys, expired, notices } = await importFile(engine, path, 'merge')
  const leftOut = expired > 0 ? `, leaving out ${countKeys(expired)} that had expired` : ''
  console.log(`Loaded ${countKeys(keys)} from ${basename(path)}${leftOut}.`)
  for (const notice of notices) console.warn(notice)
}

function countKeys(count: number): string {
  return `${count.toLocaleString('en')} ${count === 1 ? 'key' : 'keys'}`
}

async function importFile(
  engine: Engine,
  path: string,
  mode: 'merge' | 'replace',
  control?: JobControl,
): Promise<ImportSummary> {
  const loading = loadSnapshot(engine.keyspace, path, { ...control, mode })
  const { keys, overwritten, expired, notices } = await explainingFailure(
    `Cannot read ${basename(path)}`,
    loading,
  )
  return { keys, overwritten, expired, notices }
}

async function exportFile(engine: Engine, path: string, control: JobControl): Promise<ExportSummary> {
  const permissions = await permissionsFor(path)
  const saving = saveSnapshot(engine.keyspace, path, { ...control, permissions })
  return explainingFailure(`Cannot write ${basename(path)}`, saving)
}
