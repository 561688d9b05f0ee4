import { chmodSync, copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect } from 'vitest'
import type { Engine } from '../../engine'
import { saveSnapshot } from '../../engine/persistence/save'
import { WireClient } from '../../engine/testing/wire-client'
import { temporaryFolder } from '../cli/support'
import { reference, startReference, type RealServer } from '../support/real-server'
import { contentsOf } from '../support/server-contents'

export async function exportToFile(engine: Engine) {
  const path = join(temporaryFolder(), 'export.rdb')
  return { path, ...(await saveSnapshot(engine.keyspace, path, { permissions: 0o600 })) }
}

/** One real server for all tests of a file, since starting one is slow. */
export function useRealServer(start: () => Promise<RealServer> = startReference) {
  let server: RealServer
  let client: WireClient
  beforeAll(async () => {
    if (!reference) return
    server = await start()
    client = await WireClient.connect(server.port)
  })
  afterAll(() => server?.stop())
  return {
    client: () => client,
    contents: (options?: { encodings: boolean }) => contentsOf(server.port, options),
    /** Replaces what it holds with the file. */
    async load(path: string) {
      await client.call('FUNCTION FLUSH')
      copyFileSync(path, join(server.directory, 'dump.rdb'))
      chmodSync(join(server.directory, 'dump.rdb'), 0o600)
      expect(await client.call('DEBUG RELOAD NOSAVE')).toBe('OK')
    },
    /** Returns the path of its snapshot. */
    async save() {
      expect(await client.call('SAVE')).toBe('OK')
      return join(server.directory, 'dump.rdb')
    },
  }
}
