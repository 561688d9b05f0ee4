import { open, type FileHandle } from 'node:fs/promises'
import { basename } from 'node:path'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'
import { CommandError } from '../base/command-error'
import type { Keyspace } from '../keyspace/keyspace'
import { Fault } from './reading/fault'
import { Input } from './reading/input'
import { SnapshotReader } from './reading/snapshot-reader'
import { SnapshotError } from './snapshot-error'
import { Slices, type JobControl } from './work'

const CHUNK_BYTES = 256 * 1024
const GZIP_MAGIC = Buffer.of(0x1f, 0x8b)

export interface LoadOptions extends JobControl {
  /** What becomes of the keys that the store holds: `merge` overwrites only those of the same name. */
  mode: 'merge' | 'replace'
}

export interface LoadReport {
  keys: number
  /** Keys that took the place of one with the same name. */
  overwritten: number
  /** Keys left out because their time had passed. */
  expired: number
  /** Keys and records left out because the store cannot hold them. The notices name them. */
  skipped: number
  notices: string[]
}

/** The bytes of a snapshot, as they arrive. */
export interface SnapshotSource {
  readonly name: string
  /** Infinity where only the end will tell. */
  readonly size: number
  readonly chunks: AsyncIterator<Buffer, undefined>
  /** How much has been handed out, from 0 to 1. */
  fraction(): number
}

/** Imports all of a file in one step at the end, or rejects and changes nothing. */
export async function loadSnapshot(
  keyspace: Keyspace,
  path: string,
  options: LoadOptions,
): Promise<LoadReport> {
  const file = await open(path)
  try {
    return await loadSource(keyspace, await openSource(file, basename(path)), options)
  } finally {
    await file.close()
  }
}

export async function loadSource(
  keyspace: Keyspace,
  source: SnapshotSource,
  options: LoadOptions,
): Promise<LoadReport> {
  const staging = keyspace.createStaging()
  const input = new Input(source.size)
  const reader = new SnapshotReader(input, staging)
  const slices = new Slices(options, () => ({ fraction: source.fraction(), keys: staging.size }))
  const work = reader.read()
  try {
    do {
      while (input.isHungry) {
        const chunk = await source.chunks.next()
        if (chunk.done) input.end()
        else input.feed(chunk.value)
      }
      if (slices.isOver) await slices.next()
    } while (!work.next().done)
    const keys = staging.size
    const overwritten = await keyspace.hold.whenFree(() => {
      options.signal?.throwIfAborted()
      if (options.mode === 'replace') keyspace.flush()
      reader.shelveLibraries(keyspace)
      return keyspace.absorb(staging)
    })
    return {
      keys,
      overwritten,
      expired: reader.expired,
      skipped: reader.skipped,
      notices: reader.notices.sentences,
    }
  } catch (error) {
    work.return()
    staging.flush()
    const fault = asFault(error)
    throw fault ? new SnapshotError(source.name, fault, input.offset, reader.keyName) : error
  } finally {
    await source.chunks.return?.()
  }
}

async function openSource(file: FileHandle, name: string): Promise<SnapshotSource> {
  const { size } = await file.stat()
  const { buffer: magic } = await file.read(Buffer.alloc(GZIP_MAGIC.length), 0, GZIP_MAGIC.length, 0)
  const stored = file.createReadStream({ start: 0, highWaterMark: CHUNK_BYTES, autoClose: false })
  const isGzipped = magic.equals(GZIP_MAGIC)
  // A failure anywhere in the pipeline also reaches whoever reads its end.
  const stream = isGzipped
    ? pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined)
    : stored
  return {
    name,
    size: isGzipped ? Infinity : size,
    chunks: stream[Symbol.asyncIterator](),
    fraction: () => Math.min(stored.bytesRead / Math.max(size, 1), 1),
  }
}

function asFault(error: unknown): Fault | undefined {
  if (error instanceof Fault) return error
  if (error instanceof CommandError) return new Fault('unsupported', 'the store has no room for it')
  const { code, message } = error as NodeJS.ErrnoException
  if (code === 'Z_BUF_ERROR') return new Fault('truncated', 'its gzip data ends early')
  return code === 'Z_DATA_ERROR'
    ? new Fault('damaged', `its gzip data does not unpack: ${message}`)
    : undefined
}
