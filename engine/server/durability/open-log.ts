import { cp, open } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { LOG_FOLDER, LogFolder, PRIVATE_FILE } from '../../persistence/append-log/log-folder'
import type { LogReport, TornTail } from '../../persistence/append-log/read'
import { saveSnapshot } from '../../persistence/save'
import { SnapshotError } from '../../persistence/snapshot-error'
import type { Store } from '../store'
import { AppendLog } from './append-log'
import { replayLog } from './replay'

/** The log cannot be read whole. Nothing has been changed. */
export class DamagedLogError extends Error {}

export interface OpenLogOptions {
  /** Goes on from what can be read of a damaged log, and keeps a copy of it. */
  recover?: boolean
}

/** A log that has been read into the store, and is not yet written to. */
export interface OpenedLog {
  /** What the user should hear of. */
  notices: string[]
  /** From now on every write is logged, and so is whatever has changed since the log was read. */
  start(): void
  /** For a start that goes no further. */
  abandon(): Promise<void>
}

/** Fills the empty store from the log in its data folder, or starts a log there. */
export async function openLog(store: Store, options: OpenLogOptions): Promise<OpenedLog> {
  const { keyspace } = store
  const folder = new LogFolder(join(store.options.directory!, LOG_FOLDER))
  const { notices, clockWasOff } = (await folder.holdsLog())
    ? await readLog(store, folder, options)
    : { notices: [] }
  await store.checkpoints.keepIn(store.options.directory!)
  const writer = await folder.openLast()
  const { changeCount, writeCount } = keyspace.gate
  store.resetStatistics()
  store.saving.savedWriteCount = writeCount
  return {
    notices,
    start() {
      store.log = new AppendLog(store, folder, writer)
      if (clockWasOff || keyspace.gate.changeCount !== changeCount) store.log.fallBehind()
    },
    abandon: () => writer.close(),
  }
}

async function readLog(
  store: Store,
  folder: LogFolder,
  { recover = false }: OpenLogOptions,
): Promise<Pick<LogReport, 'notices' | 'clockWasOff'>> {
  const report = await replayLog(store, store.keyspace, folder.path, { salvage: recover }).catch(
    (error: unknown) => {
      throw error instanceof SnapshotError ? new DamagedLogError(error.message, { cause: error }) : error
    },
  )
  const damage = damageIn(report)
  if (damage !== undefined) {
    if (!recover) throw new DamagedLogError(damage)
    return { notices: [`${damage} ${await startAfresh(store, folder)}`] }
  }
  await folder.readManifest()
  return report.tornTail ? { ...report, notices: [...report.notices, await cut(report.tornTail)] } : report
}

function damageIn({ failure, skipped, notices }: LogReport): string | undefined {
  return (
    failure?.message ?? (skipped > 0 ? `Part of the log cannot be loaded. ${notices.join(' ')}` : undefined)
  )
}

async function cut({ path, offset, bytes }: TornTail): Promise<string> {
  const file = await open(path, 'r+')
  try {
    await file.truncate(offset)
    await file.sync()
  } finally {
    await file.close()
  }
  const [length, place] = [bytes.toLocaleString('en'), offset.toLocaleString('en')]
  return `${basename(path)} ended in an unfinished write, as after a crash. Its last ${length} bytes were cut off, at byte ${place}.`
}

/** Copies the damaged log aside, and puts one in its place that holds what the store does. */
async function startAfresh({ keyspace }: Store, folder: LogFolder): Promise<string> {
  const copy = `${folder.path}-damaged-${new Date(keyspace.clock.now()).toISOString().replace(/[:.]/g, '-')}`
  await cp(folder.path, copy, { recursive: true, errorOnExist: true, force: false })
  // With the old numbers known, no file that the old manifest lists is touched before the new one is in place.
  await folder.readManifest().catch(() => undefined)
  const { file, writer } = await folder.createIncrement()
  await writer.close()
  await folder.startOver(file, (path) => saveSnapshot(keyspace, path, { permissions: PRIVATE_FILE }))
  return `The store holds what came before that. The damaged files are kept in ${copy}.`
}
