import type { Keyspace } from '../keyspace/keyspace'
import { walkKeys } from './key-walk'
import { MisfitError, MisfitList, type Loss, type Misfit } from './misfits'
import { saveSnapshot, type SaveOptions, type SaveReport } from './save'
import type { JobControl } from './work'
import { hasTypeOf } from './writing/opaque'
import { isChosen, type WriterOptions } from './writing/snapshot-writer'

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

export interface PreviewOptions extends WriterOptions, JobControl {
  /** When the file is taken to be loaded, in Unix milliseconds. */
  loadedAt?: number
}

export interface ExportPreview extends Pick<ExportReport, 'keys' | 'misfits'> {
  /** Of the keys, those that a server drops on loading. An opened snapshot keeps such keys. */
  expired: number
}

/** What an export would hold now, and what would not suit its target. */
export async function previewExport(keyspace: Keyspace, options: PreviewOptions): Promise<ExportPreview> {
  const misfits = new MisfitList(keyspace, options)
  const now = keyspace.keepsExpired ? -Infinity : keyspace.clock.now()
  const { target, loadedAt = now } = options
  const counts = { keys: 0, expired: 0 }
  await walkKeys(keyspace, options, ({ index, table }, key, value) => {
    const expiry = table.deadlines.timeOf(value.cell)
    if (expiry < now || !isChosen(options, index, key, value)) return
    misfits.check(index, key, value)
    if (!hasTypeOf(target, value)) return
    counts.keys++
    if (expiry < loadedAt) counts.expired++
  })
  return { ...counts, misfits: misfits.all }
}
