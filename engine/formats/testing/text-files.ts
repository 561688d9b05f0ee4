import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { commitStaging } from '../../persistence/load'
import type { ReadOptions } from '../../persistence/read'
import { temporaryFolder } from '../../testing/temporary-folder'
import { createTestStore } from '../../testing/test-store'
import { readDataFile, writeDataFile, type WriteFileOptions } from '../data-file'

/** A test store with a folder of its own, which it imports from and exports to. */
export function createStoreWithFiles() {
  const store = createTestStore()
  const { keyspace } = store.engine
  const folder = temporaryFolder()

  async function importPath(path: string, options: ReadOptions = {}) {
    const staging = keyspace.createStaging()
    const report = await readDataFile(staging, path, options)
    await commitStaging(keyspace, staging, report)
    return report
  }

  return {
    ...store,
    folder,
    digest() {
      store.engine.settings.set('enable-debug-command', 'yes')
      const digest = store.call('DEBUG DIGEST')
      expect(digest).toMatch(/^[0-9a-f]{40}$/)
      return digest
    },
    importPath,
    importText(name: string, contents: string | Buffer, options?: ReadOptions) {
      writeFileSync(join(folder, name), contents)
      return importPath(join(folder, name), options)
    },
    async exportTo(name: string, options: Partial<WriteFileOptions> = {}) {
      const path = join(folder, name)
      const report = await writeDataFile(keyspace, path, { permissions: 0o600, ...options })
      return { ...report, path, contents: readFileSync(path) }
    },
  }
}

export function resp(...commands: string[]): string {
  const words = (command: string) => command.split(' ').map((word) => `$${word.length}\r\n${word}\r\n`)
  return commands.map((command) => `*${words(command).length}\r\n${words(command).join('')}`).join('')
}

/** Leaves a key of every type, and a stream with all that one can have. */
export const EVERY_KIND = [
  'SET text "caf\\xc3\\xa9" PXAT 4000000000000',
  'SET "\\xff" "\\x00\\x01"',
  'RPUSH list a 1 ""',
  'SADD set a b',
  'ZADD zset 1.5 a -inf b 1e300 7',
  'HSET hash name Ada 2 two',
  'HPEXPIREAT hash 4000000000000 FIELDS 1 name',
  ...[1, 2, 3, 4].map((ms) => `XADD stream 300000000000${ms}-0 f v`),
  'XADD stream IDMP producer token * f w',
  'XIDMPRECORD stream producer gone 3000000000003-0',
  'XGROUP CREATE stream g 0',
  'XREADGROUP GROUP g c STREAMS stream >',
  'XNACK stream g FAIL IDS 1 3000000000004-0',
  'XDEL stream 3000000000003-0',
  'XTRIM stream MAXLEN 3',
  'SELECT 2',
  'XGROUP CREATE empty g $ MKSTREAM',
]
