import { open, type FileHandle } from 'node:fs/promises'
import { basename } from 'node:path'
import { pipeline } from 'node:stream'
import { createGunzip } from 'node:zlib'

const CHUNK_BYTES = 256 * 1024
const GZIP_MAGIC = Buffer.of(0x1f, 0x8b)

/** The bytes of a snapshot, as they arrive. */
export interface SnapshotSource {
  readonly name: string
  /** Infinity where only the end will tell. */
  readonly size: number
  readonly chunks: AsyncIterator<Buffer, undefined>
  /** How much has been handed out, from 0 to 1. */
  fraction(): number
}

/** Hands over a file's bytes, unpacked if it is gzipped, and closes it afterwards. */
export async function withSource<T>(path: string, use: (source: SnapshotSource) => Promise<T>): Promise<T> {
  const file = await open(path)
  try {
    return await use(await openSource(file, basename(path)))
  } finally {
    await file.close()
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
