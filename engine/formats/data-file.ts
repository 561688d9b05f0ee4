import type { Keyspace } from '../keyspace/keyspace'
import { exportSnapshot, type ExportOptions, type ExportReport } from '../persistence/export'
import { readSnapshot, type ReadOptions, type ReadReport } from '../persistence/read'
import { saveSnapshot } from '../persistence/save'
import { commandRecords } from './commands/writer'
import { formatNamedBy, type DataFormat } from './extensions'
import { jsonLinesRecords } from './json-lines/writer'

export interface WriteFileOptions extends Omit<ExportOptions, 'text'> {
  /** By default the one that the file's extension names, or else RDB. */
  format?: DataFormat
}

/** As `readSnapshot`, for every format that Keyglass imports. */
export function readDataFile(target: Keyspace, path: string, options: ReadOptions): Promise<ReadReport> {
  return readSnapshot(target, path, options)
}

/** As `exportSnapshot`, in any format. JSON Lines holds everything, and takes no target. */
export async function writeDataFile(
  keyspace: Keyspace,
  path: string,
  { format = formatNamedBy(path), ...options }: WriteFileOptions,
): Promise<ExportReport> {
  if (format === 'commands') return exportSnapshot(keyspace, path, { ...options, text: commandRecords })
  if (format !== 'jsonl') return exportSnapshot(keyspace, path, options)
  const report = await saveSnapshot(keyspace, path, { ...options, target: undefined, text: jsonLinesRecords })
  return { ...report, misfits: [] }
}
