import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { EVERY_RECORD, fileOf } from '../../engine/persistence/testing/files'
import { attachWindow, client, keyglass, temporaryFolder } from './support'

function snapshotFile() {
  const path = join(temporaryFolder(), 'every.rdb.gz')
  writeFileSync(path, gzipSync(fileOf(EVERY_RECORD)))
  return path
}

test('--open gives the window a tab, and the port none of its keys', async () => {
  const serve = keyglass(`serve --port 0 --memory --ui --ui-port 0 --open ${snapshotFile()}`)
  const { call } = await attachWindow(await serve.pageUrl())
  const tabs = async () => (await call('tabs.list', {})).value
  await expect.poll(tabs, { timeout: 30_000 }).toMatchObject([{ name: 'every.rdb.gz', state: 'open' }])
  expect(await client(await serve.storePort()).dbsize()).toBe(0)
})

test('a module value and an array outlast a restart byte for byte', async () => {
  const line = `serve --port 0 --dir ${temporaryFolder()}`
  async function dumpsIn(serve) {
    const redis = client(await serve.storePort(), { db: 3 }).on('error', () => {})
    const dumps = await Promise.all([redis.dumpBuffer('json'), redis.dumpBuffer('array')])
    await serve.stop()
    return dumps
  }
  const before = await dumpsIn(keyglass(`${line} --load ${snapshotFile()}`))
  expect(before).not.toContain(null)
  expect(await dumpsIn(keyglass(line))).toEqual(before)
})
