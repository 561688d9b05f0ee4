import type { Keyspace } from '../keyspace/keyspace'
import { MisfitError, MisfitList, type Loss, type Misfit } from './misfits'
import { saveSnapshot, type SaveOptions, type SaveReport } from './save'

export interface ExportOptions extends SaveOptions {
  /** What the user has agreed to do without. */
  accepted?: readonly Loss[]
}

export interface ExportReport extends SaveReport {
  /** All of them accepted. */
  misfits: Misfit[]
}

/**
 * Saves a snapshot for another server. Rejects with a `MisfitError`, and writes nothing, if the target cannot
 * hold something whose loss was not accepted, or if the bytes depend on a target and there is none.
 */
export async function exportSnapshot(
  keyspace: Keyspace,
  path: string,
  options: ExportOptions,
): Promise<ExportReport> {
  const misfits = new MisfitList(keyspace, options)
  const report = await saveSnapshot(keyspace, path, options, {
    onKey: (db, key, value) => misfits.check(db, key, value),
    beforeCommit() {
      const refused = misfits.all.filter(({ kind }) => !options.accepted?.some((loss) => loss === kind))
      if (refused.length > 0) throw new MisfitError(refused)
    },
  })
  return { ...report, misfits: misfits.all }
}
