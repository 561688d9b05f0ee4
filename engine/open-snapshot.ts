import { stat } from 'node:fs/promises'
import { Engine } from './engine'
import { readDataFile } from './formats/data-file'
import { ManualClock } from './keyspace/clock'
import { InertShelf } from './keyspace/library-shelf'
import type { ReadOptions, ReadReport } from './persistence/read'

export interface OpenedSnapshot {
  /** Holds every key of the file, and nothing in it expires. */
  engine: Engine
  /** Where its clock stands: at the time of saving, or else at the file's last change. */
  now: number
  report: ReadReport
}

interface OpenOptions extends Pick<ReadOptions, 'signal' | 'onProgress' | 'salvage'> {
  /** Stands in for the time of saving where the file states none. Relative expiries count from it. */
  undatedAt?: number
}

/** Reads a file into a store of its own, whose memory goes with the last reference to it. */
export async function openSnapshot(
  path: string,
  { undatedAt, ...options }: OpenOptions = {},
): Promise<OpenedSnapshot> {
  const clock = new ManualClock(undatedAt ?? Math.floor((await stat(path)).mtimeMs))
  const engine = new Engine({ clock, hasNoMaxmemory: true })
  const { keyspace } = engine
  keyspace.libraries = new InertShelf()
  const onSavedAt = (time: number): void => {
    clock.time = time
    keyspace.readClock()
  }
  const report = await readDataFile(keyspace, path, { ...options, keepExpired: true, onSavedAt })
  return { engine, now: clock.time, report }
}
