import { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import { readSource, type ReadReport } from './read'
import { shelveLibrary } from './reading/libraries'
import { Notices } from './reading/notices'
import { withSource, type SnapshotSource } from './snapshot-source'
import type { JobControl } from './work'

export interface LoadOptions extends JobControl {
  /** What becomes of the keys that the store holds: `merge` overwrites only those of the same name. */
  mode: 'merge' | 'replace'
}

export interface LoadReport extends Pick<ReadReport, 'keys' | 'expired' | 'skipped' | 'notices'> {
  /** Keys that took the place of one with the same name. */
  overwritten: number
}

/** Imports all of a file in one step at the end, or rejects and changes nothing. */
export function loadSnapshot(keyspace: Keyspace, path: string, options: LoadOptions): Promise<LoadReport> {
  return withSource(path, (source) => loadSource(keyspace, source, options))
}

export async function loadSource(
  keyspace: Keyspace,
  source: SnapshotSource,
  options: LoadOptions,
): Promise<LoadReport> {
  const staging = keyspace.createStaging()
  return commitStaging(keyspace, staging, await readSource(staging, source, options), options)
}

/** Moves the keys and function libraries of `staging` into the store in one step. `staging` ends up empty. */
export async function commitStaging(
  keyspace: Keyspace,
  staging: Keyspace,
  { expired, skipped, notices }: ReadReport,
  options: LoadOptions,
): Promise<LoadReport> {
  try {
    return await keyspace.hold.whenFree(() => {
      options.signal?.throwIfAborted()
      if (options.mode === 'replace') keyspace.flush()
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
