import type { FileHandle } from 'node:fs/promises'
import { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import { writeAtomically } from './atomic-file'
import { Crc64, joinCrc64 } from './crc64'
import { CHECKSUM_BYTES, HEADER_BYTES, headerOf, Opcode, serversThatRead } from './format'
import { TARGETS } from './targets'
import { Slices, type JobControl } from './work'
import { SnapshotWriter, type KeyVisitor, type WriterOptions } from './writing/snapshot-writer'

const BYTES_PER_WRITE = 256 * 1024

export interface SaveOptions extends JobControl, WriterOptions {
  /** Of the new file, before the umask. */
  permissions: number
}

export interface SaveReport {
  keys: number
  bytes: number
  /** Which servers load the file, such as "Redis 7.4 and later". */
  readableBy: string
}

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
      const report = await writeFile(file, writer, options)
      inspector?.beforeCommit()
      return report
    })
  } finally {
    writer.close()
  }
}

async function writeFile(
  file: FileHandle,
  writer: SnapshotWriter,
  options: SaveOptions,
): Promise<SaveReport> {
  const slices = new Slices(options, () => writer.progress)
  const crc = new Crc64()
  let bodyBytes = 0
  const append = async (chunks: Bytes[]): Promise<void> => {
    for (const chunk of chunks) {
      crc.add(chunk)
      await writeAt(file, chunk, HEADER_BYTES + bodyBytes)
      bodyBytes += chunk.length
    }
  }
  while (writer.step()) {
    if (writer.readyBytes >= BYTES_PER_WRITE) await append(writer.take())
    if (slices.isOver) await slices.next()
  }
  await append([...writer.take(), Bytes.wrap(Buffer.of(Opcode.end))])

  // Only now is it known which version the data needs.
  const target = options.target && TARGETS[options.target]
  const header = Bytes.of(headerOf(target?.version ?? writer.version))
  const checksum = Buffer.alloc(CHECKSUM_BYTES)
  checksum.writeBigUInt64LE(joinCrc64(new Crc64().add(header).value, crc.value, bodyBytes))
  await writeAt(file, header, 0)
  await writeAt(file, Bytes.wrap(checksum), HEADER_BYTES + bodyBytes)
  options.signal?.throwIfAborted()
  const bytes = HEADER_BYTES + bodyBytes + CHECKSUM_BYTES
  return { keys: writer.keys, bytes, readableBy: target?.name ?? serversThatRead(writer.version) }
}

/** A disk that is filling up takes part of a write, and fails only the next. */
async function writeAt(file: FileHandle, { buffer, start, length }: Bytes, position: number): Promise<void> {
  for (let done = 0; done < length;)
    done += (await file.write(buffer, start + done, length - done, position + done)).bytesWritten
}
