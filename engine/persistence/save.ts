import type { FileHandle } from 'node:fs/promises'
import { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import { writeAtomically } from './atomic-file'
import { Crc64, joinCrc64 } from './crc64'
import { CHECKSUM_BYTES, HEADER_BYTES, headerOf, Opcode, serversThatRead } from './format'
import { TARGETS } from './targets'
import { BackgroundSlices, Slices, type JobControl } from './work'
import type { TextFormat } from './writing/record-format'
import { SnapshotWriter, type KeyVisitor, type WriterOptions } from './writing/snapshot-writer'

const BYTES_PER_WRITE = 256 * 1024

export interface SaveOptions extends JobControl, WriterOptions {
  /** Of the new file, before the umask. */
  permissions: number
  /** Nobody waits for it, so it gives way to commands, and reports no progress. */
  isBackground?: boolean
}

export interface SaveReport {
  keys: number
  bytes: number
  /** Which servers load the file, such as "Redis 7.4 and later". */
  readableBy: string
}

/** Takes a piece of a snapshot, which stays valid, and its place in it. */
export type Sink = (bytes: Bytes, position: number) => Promise<void> | void

/** Looks on while a snapshot is written. */
interface Inspector {
  onKey: KeyVisitor
  /** Throws to leave no file. */
  beforeCommit(): void
}

/**
 * Writes the keyspace as it is at the call, while writes go on. With no target, that is in the oldest format that
 * holds it whole. With one, what it cannot hold is lost without a word: `exportSnapshot` checks for that.
 */
export async function saveSnapshot(
  keyspace: Keyspace,
  path: string,
  options: SaveOptions,
  inspector?: Inspector,
): Promise<SaveReport> {
  const writer = await keyspace.hold.whenFree(() => new SnapshotWriter(keyspace, options, inspector?.onKey))
  try {
    return await writeAtomically(path, options.permissions, async (file) => {
      const { text } = options
      const sink = sinkOf(file)
      const report = await (text ? writeText(sink, writer, options, text) : writeRdb(sink, writer, options))
      inspector?.beforeCommit()
      return report
    })
  } finally {
    writer.close()
  }
}

type Pacing = JobControl & Pick<SaveOptions, 'isBackground'>

async function* chunksOf(writer: SnapshotWriter, pacing: Pacing, ending: Bytes): AsyncGenerator<Bytes> {
  const slices = pacing.isBackground
    ? new BackgroundSlices(pacing.signal, () => writer.keyspace.operation.serial)
    : new Slices(pacing, () => writer.progress)
  while (writer.step()) {
    if (writer.readyBytes >= BYTES_PER_WRITE) yield* writer.take()
    if (slices.isOver) await slices.next()
  }
  yield* [...writer.take(), ending]
}

/** Makes each chunk while the one before is being written. Returns how many bytes there were. */
async function pour(chunks: AsyncGenerator<Bytes>, sink: Sink): Promise<number> {
  let bytes = 0
  let writing = Promise.resolve()
  try {
    for await (const chunk of chunks) {
      await writing
      writing = Promise.resolve(sink(chunk, bytes))
      // A failure is heard at the next chunk.
      writing.catch(() => undefined)
      bytes += chunk.length
    }
  } finally {
    await writing
  }
  return bytes
}

async function writeText(
  sink: Sink,
  writer: SnapshotWriter,
  options: SaveOptions,
  text: TextFormat,
): Promise<SaveReport> {
  const bytes = await pour(chunksOf(writer, options, Bytes.of(text.ending)), sink)
  options.signal?.throwIfAborted()
  const readableBy = options.target ? TARGETS[options.target].name : text.readableBy(writer.version)
  return { keys: writer.keys, bytes, readableBy }
}

export async function writeRdb(
  sink: Sink,
  writer: SnapshotWriter,
  options: Pacing & WriterOptions,
): Promise<SaveReport> {
  const crc = new Crc64()
  const chunks = chunksOf(writer, options, Bytes.wrap(Buffer.of(Opcode.end)))
  const bodyBytes = await pour(chunks, (chunk, position) => {
    crc.add(chunk)
    return sink(chunk, HEADER_BYTES + position)
  })

  // Only now is it known which version the data needs.
  const target = options.target && TARGETS[options.target]
  const header = Bytes.of(headerOf(target?.version ?? writer.version))
  const checksum = Buffer.alloc(CHECKSUM_BYTES)
  checksum.writeBigUInt64LE(joinCrc64(new Crc64().add(header).value, crc.value, bodyBytes))
  await sink(header, 0)
  await sink(Bytes.wrap(checksum), HEADER_BYTES + bodyBytes)
  options.signal?.throwIfAborted()
  const bytes = HEADER_BYTES + bodyBytes + CHECKSUM_BYTES
  return { keys: writer.keys, bytes, readableBy: target?.name ?? serversThatRead(writer.version) }
}

/** A disk that is filling up takes part of a write, and fails only the next. */
export function sinkOf(file: FileHandle): Sink {
  return async ({ buffer, start, length }, position) => {
    for (let done = 0; done < length;)
      done += (await file.write(buffer, start + done, length - done, position + done)).bytesWritten
  }
}
