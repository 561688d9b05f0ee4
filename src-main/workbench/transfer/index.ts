import type { Engine } from '../../../engine'
import type { movingMethods } from '../../api/moving'
import type { snapshotMethods } from '../../api/snapshots'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { pushHandlers } from '../moving/push-handlers'
import type { Sources } from '../sources'
import { exportHandlers } from './export-handlers'
import { importHandlers } from './import-handlers'

export function transferHandlers(
  engine: Engine,
  sources: Sources,
  files: FileTokens,
  jobs: Jobs,
): Handlers<typeof snapshotMethods & typeof movingMethods> {
  return {
    ...importHandlers(engine, sources, files, jobs),
    ...pushHandlers(engine, sources, jobs),
    ...exportHandlers(sources, files, jobs),
    'jobs.cancel': ({ job }, window) => {
      jobs.cancel(job, window)
      return null
    },
  }
}
