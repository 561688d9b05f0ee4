import { cpSync } from 'node:fs'
import { onTestFinished } from 'vitest'
import type { StoreOptions } from '../server/store'
import { temporaryFolder } from './temporary-folder'
import { createTestStore } from './test-store'

/** A test store that reads and keeps a log. By default its folder is a new one. */
export async function createLoggingStore(options: Partial<StoreOptions> = {}, time?: number) {
  const { directory = temporaryFolder() } = options
  const store = createTestStore({ ...options, directory })
  const { engine, clock } = store
  clock.time = time ?? clock.time
  engine.keyspace.readClock()
  const log = await engine.openLog()
  log.start()
  onTestFinished(() => engine.close().then(() => engine.closeLog().catch(() => undefined)))

  /** What a start would find if the process were killed now. */
  async function afterCrash(later = 0) {
    const copy = temporaryFolder()
    cpSync(directory, copy, { recursive: true })
    return createLoggingStore({ directory: copy }, clock.time + later)
  }

  return { ...store, directory, notices: log.notices, afterCrash }
}
