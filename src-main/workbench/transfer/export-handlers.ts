import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import {
  DATA_FORMATS,
  DATABASE_COUNT,
  formatNamedBy,
  LOSSES,
  MisfitError,
  previewDataFile,
  writeDataFile,
  type Keyspace,
} from '../../../engine'
import { t } from '../../../language'
import type { movingMethods } from '../../api/moving'
import type { ExportScope, snapshotMethods } from '../../api/snapshots'
import { explainingFailure } from '../file-failure'
import { permissionsFor } from '../file-permissions'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { PlannedKeys } from '../keys/bulk/planned-keys'
import { copyServer } from '../moving/read-server'
import { asServer, isServer } from '../moving/server'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { inWindowWords } from './misfit-words'
import { selectorOf } from './scope-selector'

type ExportMethods = Pick<
  typeof snapshotMethods & typeof movingMethods,
  `export.${'read' | 'drop' | 'preview' | 'write'}`
>

export function exportHandlers(sources: Sources, files: FileTokens, jobs: Jobs): Handlers<ExportMethods> {
  const previewed = new WeakMap<WindowSession, { scope: ExportScope; keys: PlannedKeys }>()
  const copies = new WeakMap<WindowSession, { scope: ExportScope; keyspace: Keyspace }>()
  const { clock } = sources.keyspaceOf('local')

  /** The copy of a server holds the scope's keys and no others. */
  function keysOf(scope: ExportScope, window: WindowSession): [Keyspace, ExportScope] {
    if (!isServer(sources.get(scope.source))) return [sources.keyspaceOf(scope.source), scope]
    const copy = copies.get(window)
    if (copy && isDeepStrictEqual(copy.scope, scope)) return [copy.keyspace, { source: scope.source }]
    throw new Refusal('gone', t('These keys have not been read from the server yet.'))
  }

  return {
    'export.read': ({ job, scope }, window) =>
      jobs.run(job, window, async (control) => {
        copies.delete(window)
        const isRenumbered = scope.db !== undefined && scope.db >= DATABASE_COUNT
        const options = { ...control, clock: clock.real, into: isRenumbered ? 0 : undefined }
        const { keyspace, summary } = await copyServer(asServer(sources.get(scope.source)), scope, options)
        control.signal?.throwIfAborted()
        copies.set(window, { scope, keyspace })
        if (isRenumbered) summary.notices.push(t('The file will hold these keys in db0.'))
        return summary
      }),

    'export.drop'(_, window) {
      copies.delete(window)
      return null
    },

    'export.preview': ({ job, scope: asked, ...choices }, window) =>
      jobs.run(job, window, async (control) => {
        previewed.delete(window)
        const [keyspace, scope] = keysOf(asked, window)
        const keys =
          scope.db !== undefined && (scope.filter || scope.selection) ? new PlannedKeys() : undefined
        const preview = await previewDataFile(keyspace, {
          ...choices,
          ...control,
          selects: selectorOf(scope, (key) => {
            keys?.add(key)
            return true
          }),
          loadedAt: clock.real.now() + keyspace.clock.lead,
        })
        if (keys) previewed.set(window, { scope, keys })
        return { ...preview, misfits: inWindowWords(preview.misfits, choices.target), sample: keys?.sample }
      }),

    'export.write': ({ job, scope: asked, file, accepted, ...choices }, window) =>
      jobs.run(job, window, async (control) => {
        const [keyspace, scope] = keysOf(asked, window)
        const path = files.resolve(file)
        const named = formatNamedBy(path)
        // A file is read back by its extension.
        if (named && named !== choices.format)
          throw new Refusal(
            'invalid',
            t('Give the file a name that ends in .{extension}.', {
              extension: DATA_FORMATS[choices.format].extensions[0],
            }),
          )
        const last = previewed.get(window)
        previewed.delete(window)
        const counted = last && isDeepStrictEqual(last.scope, scope) ? last.keys : undefined
        const writing = writeDataFile(keyspace, path, {
          ...choices,
          ...control,
          selects: selectorOf(scope, (key) => counted?.has(key) ?? true),
          accepted: LOSSES.filter((loss) => accepted.includes(loss)),
          permissions: await permissionsFor(path),
        })
        const report = await explainingFailure(
          t('Cannot write {name}', { name: basename(path) }),
          writing,
        ).catch((error: unknown) => {
          throw error instanceof MisfitError
            ? new Refusal('refused', t('Nothing was written. {cause}', { cause: error.message }))
            : error
        })
        return { ...report, misfits: inWindowWords(report.misfits, choices.target) }
      }),
  }
}
