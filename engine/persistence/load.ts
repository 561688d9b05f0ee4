import { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import type { ReadReport } from './read'
import { shelveLibrary } from './reading/libraries'
import { Notices } from './reading/notices'

interface LoadReport extends Pick<ReadReport, 'keys' | 'expired' | 'skipped' | 'notices'> {
  /** Keys that took the place of one with the same name. */
  overwritten: number
}

/** Moves the keys and function libraries of `staging` into the store in one step. `staging` ends up empty. */
export async function commitStaging(
  keyspace: Keyspace,
  staging: Keyspace,
  { expired, skipped, notices }: ReadReport,
): Promise<LoadReport> {
  try {
    return await keyspace.hold.whenFree(() => {
      const refusals = new Notices()
      const refused = staging.libraries.sources.filter(
        (source) => !shelveLibrary(keyspace.libraries, Bytes.of(source), refusals),
      )
      return {
        keys: staging.size,
        overwritten: keyspace.absorb(staging),
        expired,
        skipped: skipped + refused.length,
        notices: [...notices, ...refusals.sentences],
      }
    })
  } finally {
    staging.flush()
  }
}
