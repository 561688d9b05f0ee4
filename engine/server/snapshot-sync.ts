import { createReadStream } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Keyspace } from '../keyspace/keyspace'
import { saveSnapshot } from '../persistence/save'

/** The reply to SYNC. It goes by way of a file, since the length comes first and a slow reader must hold no memory. */
export async function* snapshotReply(keyspace: Keyspace): AsyncGenerator<Buffer | string> {
  const directory = await mkdtemp(join(tmpdir(), 'keyglass-sync-'))
  try {
    const path = join(directory, 'dump.rdb')
    const { bytes } = await saveSnapshot(keyspace, path, { permissions: 0o600 })
    yield `$${bytes}\r\n`
    yield* createReadStream(path)
  } finally {
    await rm(directory, { recursive: true })
  }
}
