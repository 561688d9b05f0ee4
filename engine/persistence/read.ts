import { CommandError } from '../base/command-error'
import { outOfMemory } from '../base/out-of-memory'
import type { Keyspace } from '../keyspace/keyspace'
import type { Census } from './census'
import { Fault } from './reading/fault'
import { Input } from './reading/input'
import { SnapshotReader } from './reading/snapshot-reader'
import { SnapshotError } from './snapshot-error'
import { withSource, type SnapshotSource } from './snapshot-source'
import { Slices, type JobControl } from './work'

export interface ReadOptions extends JobControl {
  /** Reads keys and fields whose time has passed too, and makes the keyspace keep them. */
  keepExpired?: boolean
  /** Keeps what can be read of a damaged or newer file, and reports the failure in place of rejecting. */
  salvage?: boolean
  /** The snapshot is the start of an append-only file, so what follows it is left unread. */
  isPreamble?: boolean
  /** Hears the time of saving before any key is read, if the file states it. */
  onSavedAt?: (time: number) => void
  /** Counts the keys as they come, which is far quicker than going through them afterwards. */
  census?: Census
}

export interface ReadReport {
  /** Such as "RDB 12" or "Valkey 80". */
  format: string
  /** In Unix milliseconds. */
  savedAt?: number
  /** Such as "Redis 7.0.15". */
  savedBy?: string
  keys: number
  /** Keys left out because their time had passed. */
  expired: number
  /** Records left out because the store cannot hold them. The notices name them. */
  skipped: number
  notices: string[]
  /** Why the keyspace may not hold all of the file. Only with `salvage`. */
  failure?: SnapshotError
}

interface SnapshotReport extends ReadReport {
  /** How far reading went. */
  bytes: number
}

/** Fills an empty keyspace that nobody else uses yet. If it rejects, the keyspace is empty again. */
export function readSnapshot(target: Keyspace, path: string, options: ReadOptions): Promise<SnapshotReport> {
  return withSource(path, (source) => readSource(target, source, options))
}

export async function readSource(
  target: Keyspace,
  source: SnapshotSource,
  options: ReadOptions,
): Promise<SnapshotReport> {
  const { keepExpired = false, salvage = false, isPreamble = false, onSavedAt = () => undefined } = options
  target.keepsExpired ||= keepExpired
  const input = new Input(source.size)
  const reader = new SnapshotReader(input, target, {
    triesNewer: salvage,
    isPreamble,
    onSavedAt,
    census: options.census,
  })
  const slices = new Slices(options, () => ({ fraction: source.fraction(), keys: target.size }))
  const work = reader.read()
  let fault: Fault | undefined
  try {
    do {
      while (input.isHungry) {
        const chunk = await source.chunks.next()
        if (chunk.done) input.end()
        else input.feed(chunk.value)
      }
      if (slices.isOver) await slices.next()
    } while (!work.next().done)
  } catch (error) {
    work.return()
    fault = asFault(error)
    if (!fault || !salvage || !reader.header) {
      target.flush()
      throw fault ? new SnapshotError(source.name, fault, input.offset, reader.keyName) : error
    }
  } finally {
    await source.chunks.return?.()
  }
  const { header, savedAt, savedBy, expired, skipped, notices } = reader
  const failure = failureOf(source.name, reader, fault)
  const { format } = header!
  return {
    format,
    savedAt,
    savedBy,
    keys: target.size,
    bytes: input.offset,
    expired,
    skipped,
    notices: notices.sentences,
    failure,
  }
}

/** What looks like damage in a newer file is more likely something that was added to the format. */
function failureOf(
  name: string,
  reader: SnapshotReader,
  fault: Fault | undefined,
): SnapshotError | undefined {
  const { header, input, keyName } = reader
  const newer = header?.newer
  const cause =
    newer && fault
      ? new Fault('newer', `${newer.message}. Reading stopped because ${fault.message}`)
      : (newer ?? fault)
  return cause && new SnapshotError(name, cause, input.offset, keyName, !fault)
}

export function asFault(error: unknown): Fault | undefined {
  if (error instanceof Fault) return error
  if (error instanceof CommandError && error !== outOfMemory)
    return new Fault('unsupported', 'the store has no room for it')
  const { code, message } = error as NodeJS.ErrnoException
  if (code === 'Z_BUF_ERROR') return new Fault('truncated', 'its gzip data ends early')
  return code === 'Z_DATA_ERROR'
    ? new Fault('damaged', `its gzip data does not unpack: ${message}`)
    : undefined
}
