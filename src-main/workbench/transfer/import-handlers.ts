import { basename } from 'node:path'
import { StagedImport, type Engine, type ImportTally as EngineTally, type JobControl } from '../../../engine'
import { t } from '../../../language'
import type { movingMethods, ServerReading } from '../../api/moving'
import type { ImportChoices, ImportSummary, ImportTally, snapshotMethods } from '../../api/snapshots'
import { explainingFailure } from '../file-failure'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { typeFrom } from '../keys/describe-key'
import { readServer } from '../moving/read-server'
import { asServer } from '../moving/server'
import { PerWindow } from '../per-window'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'

type ImportMethods = Pick<typeof snapshotMethods, `import.${'read' | 'preview' | 'commit' | 'drop'}`> &
  Pick<typeof movingMethods, 'pull.read'>

export function importHandlers(
  engine: Engine,
  sources: Sources,
  files: FileTokens,
  jobs: Jobs,
): Handlers<ImportMethods> {
  const waiting = new PerWindow<StagedImport>()

  function fileOf(window: WindowSession): StagedImport {
    const staged = waiting.get(window)
    if (!staged) throw new Refusal('file', t('The file is no longer open. Choose it again.'))
    return staged
  }

  return {
    'import.read': ({ job, file }, window) =>
      jobs.run(job, window, async (control) => {
        waiting.clear(window)
        const staged = await stageFile(engine, files.resolve(file), control)
        waiting.set(window, staged)
        const { format, savedBy, savedAt, notices } = staged.report
        return { format, savedBy, savedAt, notices, keyCounts: staged.keyCounts }
      }),

    'pull.read': ({ job, scope }, window) =>
      jobs.run(job, window, async (control) => {
        waiting.clear(window)
        const server = asServer(sources.get(scope.source))
        const { maxmemory } = engine.settings.values
        const options = { ...control, clock: engine.keyspace.clock.real, into: 0, maxmemory }
        let reading!: ServerReading
        const staged = await StagedImport.receive(engine, async (receiver) => {
          reading = (await readServer(server, scope, receiver, options)).summary
          control.signal?.throwIfAborted()
          return { format: server.server.product, keys: reading.keys, expired: 0, skipped: 0, notices: [] }
        })
        waiting.set(window, staged)
        return reading
      }),

    'import.preview': ({ job, choices }, window) =>
      jobs.run(job, window, async (control) => shown(await fileOf(window).preview(choices, control))),

    'import.commit': ({ job, choices }, window) =>
      jobs.run(job, window, (control) =>
        commitFile(fileOf(window), choices, control).finally(() => waiting.clear(window)),
      ),

    'import.drop': (_, window) => {
      waiting.clear(window)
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
  const { keys, expired, notices } = await importWholeFile(engine, path)
  const leftOut = expired > 0 ? `, leaving out ${countKeys(expired)} that had expired` : ''
  console.log(`Loaded ${countKeys(keys)} from ${basename(path)}${leftOut}.`)
  for (const notice of notices) console.warn(notice)
}

export async function importWholeFile(engine: Engine, path: string): Promise<ImportSummary> {
  return commitFile(await stageFile(engine, path), {
    mode: 'merge',
    collisions: 'overwrite',
    pattern: null,
    database: null,
    revive: false,
  })
}

function countKeys(count: number): string {
  return `${count.toLocaleString('en')} ${count === 1 ? 'key' : 'keys'}`
}

function stageFile(engine: Engine, path: string, control?: JobControl): Promise<StagedImport> {
  return explainingFailure(
    t('Cannot read {name}', { name: basename(path) }),
    StagedImport.read(engine, path, control),
  )
}

async function commitFile(
  staged: StagedImport,
  choices: ImportChoices,
  control?: JobControl,
): Promise<ImportSummary> {
  const { notices, ...tally } = await staged.commit(choices, control)
  return { ...shown(tally), notices }
}

function shown(tally: EngineTally): ImportTally {
  const byType: ImportTally['byType'] = {}
  for (const [name, count] of tally.byType) {
    const type = typeFrom(Buffer.from(name))!
    byType[type] = (byType[type] ?? 0) + count
  }
  return { ...tally, byType }
}
