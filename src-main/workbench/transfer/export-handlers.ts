import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import {
  DATA_FORMATS,
  formatNamedBy,
  LOSSES,
  matchesGlob,
  MisfitError,
  previewDataFile,
  writeDataFile,
  type Bytes,
  type ExportOptions,
} from '../../../engine'
import { t } from '../../../language'
import type { ExportScope, snapshotMethods } from '../../api/snapshots'
import { explainingFailure } from '../file-failure'
import { permissionsFor } from '../file-permissions'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { shownType } from '../keys/describe-key'
import { noFilter, patternOf } from '../keys/key-filter'
import { KeySelection } from '../keys/key-selection'
import { PlannedKeys } from '../keys/planned-keys'
import { wrapBytes } from '../keys/wrap-bytes'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'

type ExportMethods = Pick<typeof snapshotMethods, 'export.preview' | 'export.write'>

export function exportHandlers(sources: Sources, files: FileTokens, jobs: Jobs): Handlers<ExportMethods> {
  const previewed = new WeakMap<WindowSession, { scope: ExportScope; keys: PlannedKeys }>()

  return {
    'export.preview': ({ job, scope, ...choices }, window) =>
      jobs.run(job, window, async (control) => {
        previewed.delete(window)
        const keys =
          scope.db !== undefined && (scope.filter || scope.selection) ? new PlannedKeys() : undefined
        const preview = await previewDataFile(sources.keyspaceOf(scope.source), {
          ...choices,
          ...control,
          selects: selectorOf(scope, (key) => {
            keys?.add(key)
            return true
          }),
          loadedAt:
            sources.keyspaceOf('local').clock.real.now() + sources.keyspaceOf(scope.source).clock.lead,
        })
        if (keys) previewed.set(window, { scope, keys })
        return { ...preview, sample: keys?.sample }
      }),

    'export.write': ({ job, scope, file, accepted, ...choices }, window) =>
      jobs.run(job, window, async (control) => {
        const path = files.resolve(file)
        const named = formatNamedBy(path)
        // A file is read back by its extension.
        if (named && named !== choices.format)
          throw new Refusal(
            'invalid',
            `Give the file a name that ends in .${DATA_FORMATS[choices.format].extensions[0]}.`,
          )
        const last = previewed.get(window)
        previewed.delete(window)
        const counted = last && isDeepStrictEqual(last.scope, scope) ? last.keys : undefined
        const writing = writeDataFile(sources.keyspaceOf(scope.source), path, {
          ...choices,
          ...control,
          selects: selectorOf(scope, (key) => counted?.has(key) ?? true),
          accepted: LOSSES.filter((loss) => accepted.includes(loss)),
          permissions: await permissionsFor(path),
        })
        return explainingFailure(t('Cannot write {name}', { name: basename(path) }), writing).catch(
          (error: unknown) => {
            throw error instanceof MisfitError
              ? new Refusal('refused', `Nothing was written. ${error.message}`)
              : error
          },
        )
      }),
  }
}

/** `admits` has the last word on each key that is in the scope. */
function selectorOf(
  { db, filter, selection }: ExportScope,
  admits: (key: Bytes) => boolean,
): ExportOptions['selects'] {
  if (db === undefined && !filter && !selection) return undefined
  const glob = patternOf(filter ?? noFilter)
  const pattern = glob && wrapBytes(glob)
  const selected = selection && new KeySelection(selection)
  return (keyDb, key, { typeName }) =>
    keyDb === (db ?? keyDb) &&
    (!filter?.type || shownType(typeName) === filter.type) &&
    (!pattern || matchesGlob(pattern, key)) &&
    (!selected || selected.has(key)) &&
    admits(key)
}
