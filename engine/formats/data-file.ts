import { stat } from 'node:fs/promises'
import { processMemory } from '../base/process-memory'
import type { Keyspace } from '../keyspace/keyspace'
import { SNAPSHOT_MAGIC } from '../persistence/append-log/read'
import {
  exportSnapshot,
  previewExport,
  type ExportPreview,
  type PreviewOptions,
  type ExportOptions,
  type ExportReport,
} from '../persistence/export'
import { walkKeys } from '../persistence/key-walk'
import { readSnapshot, type ReadOptions, type ReadReport } from '../persistence/read'
import { saveSnapshot } from '../persistence/save'
import { withSource } from '../persistence/snapshot-source'
import { Slices, withinMemory } from '../persistence/work'
import { readCommandFile, readLogFolder } from './commands/reader'
import { commandRecords } from './commands/writer'
import { extensionOf, formatNamedBy, type DataFormat } from './extensions'
import { readJsonLines } from './json-lines/reader'
import { jsonLinesRecords } from './json-lines/writer'

export interface WriteFileOptions extends Omit<ExportOptions, 'text'> {
  /** By default the one that the file's extension names, or else RDB. */
  format?: DataFormat
}

/**
 * As `readSnapshot`, for every format that Keyglass imports. A name that tells none is taken for RDB.
 * Rejects with `outOfMemory` if the process has no room for it.
 */
export async function readDataFile(target: Keyspace, path: string, given: ReadOptions): Promise<ReadReport> {
  const options = withinMemory(given)
  const read = await readerFor(path)
  if (!read) {
    // A snapshot's keys take more in memory than in the file, so there is no need to read on to find out.
    await withSource(path, async ({ size, chunks }) => {
      const start = size < Infinity && (await chunks.next()).value?.toString('latin1', 0, 6)
      await chunks.return?.()
      if (start && SNAPSHOT_MAGIC.test(start)) processMemory.expectRoom('file', size)
    })
    return readSnapshot(target, path, options)
  }
  const keepsExpired = target.keepsExpired || options.keepExpired === true
  try {
    target.keepsExpired = true
    const findings = await read(target, path, { ...options, census: undefined })
    const found = target.size
    target.keepsExpired = keepsExpired
    const slices = new Slices(options, () => ({ fraction: 1, keys: target.size }))
    while (target.expireDue()) await slices.next()
    const { census, signal } = options
    if (census) await walkKeys(target, { signal }, (_, __, value) => census.count(value, 1))
    return { ...findings, keys: target.size, expired: found - target.size }
  } catch (error) {
    target.flush()
    throw error
  }
}

async function readerFor(path: string): Promise<typeof readJsonLines | undefined> {
  if (extensionOf(path) === 'manifest' || (await stat(path)).isDirectory()) return readLogFolder
  const format = formatNamedBy(path.replace(/\.gz$/i, ''))
  if (format === 'commands') return readCommandFile
  return format === 'jsonl' ? readJsonLines : undefined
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

/** What `writeDataFile` would write, and what it would refuse or lose. */
export async function previewDataFile(
  keyspace: Keyspace,
  { format, ...options }: PreviewOptions & { format: DataFormat },
): Promise<ExportPreview> {
  if (format === 'jsonl')
    return { ...(await previewExport(keyspace, { ...options, target: undefined })), misfits: [] }
  return previewExport(keyspace, { ...options, text: format === 'commands' ? commandRecords : undefined })
}
