import { basename } from 'node:path'
import {
  DATA_FORMATS,
  formatNamedBy,
  LOSSES,
  matchesGlob,
  MisfitError,
  previewDataFile,
  writeDataFile,
  type ExportOptions,
} from '../../../engine'
import type { ExportScope, snapshotMethods } from '../../api/snapshots'
import { explainingFailure } from '../file-failure'
import { permissionsFor } from '../file-permissions'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { noFilter, patternOf } from '../keys/key-filter'
import { KeySelection } from '../keys/key-selection'
import { wrapBytes } from '../keys/wrap-bytes'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'

type ExportMethods = Pick<typeof snapshotMethods, 'export.preview' | 'export.write'>

export function exportHandlers(sources: Sources, files: FileTokens, jobs: Jobs): Handlers<ExportMethods> {
  return {
    'export.preview': ({ job, scope, ...choices }, window) =>
      jobs.run(job, window, (control) =>
        previewDataFile(sources.keyspaceOf(scope.source), {
          ...choices,
          ...control,
          selects: selectorOf(scope),
          loadedAt: sources.keyspaceOf('local').clock.now(),
        }),
      ),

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
        const writing = writeDataFile(sources.keyspaceOf(scope.source), path, {
          ...choices,
          ...control,
          selects: selectorOf(scope),
          accepted: LOSSES.filter((loss) => accepted.includes(loss)),
          permissions: await permissionsFor(path),
        })
        return explainingFailure(`Cannot write ${basename(path)}`, writing).catch((error: unknown) => {
          throw error instanceof MisfitError
            ? new Refusal('refused', `Nothing was written. ${error.message}`)
            : error
        })
      }),
  }
}

function selectorOf({ db, filter, selection }: ExportScope): ExportOptions['selects'] {
  if (db === undefined && !filter && !selection) return undefined
  const glob = patternOf(filter ?? noFilter)
  const pattern = glob && wrapBytes(glob)
  const selected = selection && new KeySelection(selection)
  return (keyDb, key, { type }) =>
    keyDb === (db ?? keyDb) &&
    type === (filter?.type ?? type) &&
    (!pattern || matchesGlob(pattern, key)) &&
    (!selected || selected.has(key))
}
