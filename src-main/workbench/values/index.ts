import { join } from 'node:path'
import type { valuesMethods } from '../../api/values'
import type { OpenKeyOf } from '../editors/open-key'
import { storedValueAt, typeHolding } from '../editors/value-access'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { CodecThread } from './codec-thread'
import { measureFile, readValueFile, saveValue } from './value-files'

export function valuesHandlers(
  open: OpenKeyOf,
  files: FileTokens,
  jobs: Jobs,
): Handlers<typeof valuesMethods> {
  // The build puts it beside the folder of the store's thread.
  const thread = new CodecThread(join(import.meta.dirname, '../codecs/codecs.cjs'))

  return {
    'values.decode': (request) => thread.call('decode', request),
    'values.encode': (request) => thread.call('encode', request),
    'values.measureFile': ({ file }) => measureFile(files.resolve(file)),

    'values.saveFile': (request, window) =>
      jobs.run(request.job, window, async (control) => {
        const key = open(request, typeHolding[request.place.kind], window)
        return saveValue(files.resolve(request.file), key, await storedValueAt(key, request.place), control)
      }),

    'values.loadFile': (request, window) =>
      jobs.run(request.job, window, async (control) => {
        const key = open(request, typeHolding[request.place.kind], window)
        const bytes = await readValueFile(files.resolve(request.file), control)
        await (await storedValueAt(key, request.place)).replaceAll(request.seen, bytes, request.overwrite)
        return null
      }),
  }
}
