import type { Keyspace } from '../../keyspace/keyspace'
import { commitStaging } from '../load'
import { readSource } from '../read'
import { withSource, type SnapshotSource } from '../snapshot-source'
import type { JobControl } from '../work'

export interface LoadOptions extends JobControl {
  /** What becomes of the keys that the store holds: `merge` overwrites only those of the same name. */
  mode: 'merge' | 'replace'
}

/** Reads a snapshot and commits it, as an import does, but with no plan between. */
export function loadSnapshot(keyspace: Keyspace, path: string, options: LoadOptions) {
  return withSource(path, (source) => loadSource(keyspace, source, options))
}

export async function loadSource(keyspace: Keyspace, source: SnapshotSource, options: LoadOptions) {
  const staging = keyspace.createStaging()
  const report = await readSource(staging, source, options)
  if (options.mode === 'replace') keyspace.flush()
  return commitStaging(keyspace, staging, report)
}
