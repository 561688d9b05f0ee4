import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { RdbType } from '../../engine/persistence/format'
import { fileOf } from '../../engine/persistence/testing/files'
import { temporaryFolder } from '../../engine/testing/temporary-folder'
import { createTestStore } from '../../engine/testing/test-store'
import { Workbench } from './workbench'

const choices = { mode: 'merge', collisions: 'overwrite', pattern: null, database: null, revive: false }

async function startIn(directory: string) {
  const options = { bind: '127.0.0.1', port: 0, portRequired: false, directory, load: null, settings: {} }
  const workbench = await Workbench.start(options)
  onTestFinished(() => workbench.stop().catch(() => undefined))
  const window = workbench.attach(() => undefined)
  const path = join(temporaryFolder(), 'given.rdb')
  writeFileSync(path, fileOf([RdbType.string, 'k', 'imported']))
  return async function importFile() {
    await workbench.call('import.read', { job: 'read', file: workbench.files.grant(path) }, window)
    return workbench.call('import.commit', { job: 'commit', choices }, window)
  }
}

test('an import is in the log by the time it is reported done', async () => {
  const directory = temporaryFolder()
  expect(await (await startIn(directory))()).toMatchObject({ ok: true })
  const { engine, call } = createTestStore()
  await engine.replay(join(directory, 'appendonlydir'))
  expect(call('GET k')).toBe('imported')
})

test('an import that cannot be saved is not reported done', async () => {
  const directory = temporaryFolder()
  const importFile = await startIn(directory)
  mkdirSync(join(directory, 'appendonlydir/appendonly.aof.2.incr.aof'))
  expect(await importFile()).toMatchObject({
    error: {
      code: 'file',
      message: expect.stringMatching(/not yet on the disk\. Cannot write to .*appendonlydir/),
    },
  })
})

test('nothing is imported into a store whose log is damaged', async () => {
  const directory = temporaryFolder()
  mkdirSync(join(directory, 'appendonlydir'))
  writeFileSync(join(directory, 'keyglass-format'), '1')
  writeFileSync(join(directory, 'appendonlydir/appendonly.aof.manifest'), '?')
  expect(await (await startIn(directory))()).toMatchObject({
    error: { code: 'unavailable', message: expect.stringContaining('appendonly.aof.manifest is damaged') },
  })
})
