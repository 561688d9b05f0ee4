import { readFile, writeFile } from 'node:fs/promises'
import { expect, test } from '../support/window-fixture'
import { KeyTree } from './pages/key-tree'
import { Transfer } from './pages/transfer'

async function fileOf(name, content) {
  const path = test.info().outputPath(name)
  await writeFile(path, content)
  return path
}

const commands = [
  'SET shared file',
  'SET user:1 file',
  'RPUSH user:queue a',
  'SET user:old file PXAT 4102444800000',
  'SELECT 2',
  'SET other file',
].join('\n')

test('an import shows what it will do as the choices change, and then does that', async ({ app, redis }) => {
  const transfer = new Transfer(app)
  await redis.mset('shared', 'mine', 'user:1', 'mine')
  await transfer.startImport(await fileOf('typed.txt', commands))
  await expect(transfer.preview).toContainText('5 will be imported')
  await expect(transfer.preview.getByRole('listitem')).toHaveText(['string 4', 'list 1'])
  await expect(transfer.preview).toContainText('2 keys will be overwritten')

  await transfer.dialog.getByRole('textbox', { name: 'Pattern' }).fill('user:*')
  await transfer.choose('If a key exists', 'Keep the store’s')
  await expect(transfer.preview).toContainText('1 key will be kept: "user:1"')
  expect(await redis.dbsize()).toBe(2)
  await transfer.finishImport('Import 2 keys')
  expect((await redis.keys('*')).sort()).toEqual(['shared', 'user:1', 'user:old', 'user:queue'])
  expect(await redis.get('user:1')).toBe('mine')
})

test('replacing counts the keys that it deletes, and deletes them only when confirmed', async ({
  app,
  redis,
}) => {
  const transfer = new Transfer(app)
  const file = await fileOf('typed.txt', commands)
  await redis.mset('a', '1', 'b', '2', 'c', '3')
  await redis.move('c', 5)
  await transfer.startImport(file)
  await transfer.dialog.getByRole('radio', { name: /^Replace/ }).check()
  await expect(transfer.button('Delete 3 keys and import')).toBeEnabled()
  await redis.set('late', '1')
  await expect(transfer.button('Delete 4 keys and import')).toBeEnabled()

  await transfer.choose('From database', 'db2 (1 key)')
  await transfer.choose('Into database', 'db5')
  await transfer.finishImport('Delete 1 key and import')
  expect((await redis.keys('*')).sort()).toEqual(['a', 'b', 'late'])
  await redis.select(5)
  expect(await redis.keys('*')).toEqual(['other'])
})

test('an import waits for its expired keys to be revived, and for room under maxmemory', async ({
  app,
  redis,
}) => {
  const transfer = new Transfer(app)
  const expiredKey = Buffer.from('fc0100000000000000' + '00036f6c640131', 'hex')
  const snapshot = Buffer.concat([Buffer.from('REDIS0009'), expiredKey, Buffer.of(255), Buffer.alloc(8)])
  await redis.config('SET', 'maxmemory', '1')
  const file = await fileOf('old.rdb', snapshot)
  await transfer.startImport(file)
  await expect(transfer.preview).toContainText('1 key will be left out')
  await expect(transfer.button('Import 0 keys')).toBeDisabled()
  const revive = transfer.dialog.getByRole('checkbox', { name: /^Revive/ })
  await revive.click()
  await expect(transfer.warnings).toContainText('maxmemory is 1 B')
  await expect(transfer.button('Import 1 key')).toBeDisabled()
  await transfer.button('Cancel').click()

  await redis.config('SET', 'maxmemory', '0')
  await transfer.startImport(file)
  await revive.click()
  await transfer.finishImport('Import 1 key')
  expect(await redis.ttl('old')).toBe(-1)
})

test('a truncated file is refused with its cause', async ({ app }) => {
  const transfer = new Transfer(app)
  await transfer.startImport(await fileOf('cut.rdb', 'REDIS0009\x00\x05ab'))
  await expect(transfer.dialog).toHaveAccessibleName('Nothing was imported')
  await expect(transfer.dialog).toContainText('cut.rdb is truncated')
})

test('an export names the keys that its server cannot hold, and needs a server where the bytes depend on it', async ({
  app,
  redis,
}) => {
  const transfer = new Transfer(app)
  await redis.xadd('events', '*', 'f', 'v'.repeat(16_378))
  await redis.call('HSETEX', 'cart', 'EX', 500, 'FIELDS', 1, 'f', 'v')
  await transfer.startExport()
  await expect(transfer.warnings).toContainText(/one must be chosen\.\s+"events"/)
  await expect(transfer.button('Export 2 keys')).toBeDisabled()
  await transfer.choose('For server', 'Redis 7.0')
  await expect(transfer.warnings).toContainText(/no expiry for hash fields.*"cart"/s)
  expect(await readFile(await transfer.finishExport('Export 2 keys anyway'), 'latin1')).toMatch(/^REDIS0010/)

  await transfer.startExport()
  await transfer.choose('For server', 'Valkey 9')
  const file = await transfer.finishExport('Export 2 keys')
  expect(await readFile(file, 'latin1')).toMatch(/^VALKEY080/)
  await redis.flushall()
  await transfer.startImport(file)
  await transfer.finishImport('Import 2 keys')
  expect(await redis.call('HTTL', 'cart', 'FIELDS', 1, 'f')).toEqual([expect.closeTo(500, -2)])
})

async function exportedKeys(transfer, button) {
  await transfer.choose('Format', 'JSON Lines')
  const lines = (await readFile(await transfer.finishExport(button, 'jsonl'), 'utf8')).trim().split('\n')
  return lines.flatMap((line) => JSON.parse(line).key ?? []).sort()
}

test('keys and folders are selected with the mouse, and exported', async ({ app, page, redis }) => {
  const [transfer, keys] = [new Transfer(app), new KeyTree(page)]
  await redis.mset(
    ['cart:1', 'cart:2', 'user:1', 'user:2', 'user:3', 'user:4', 'x', 'y'].flatMap((key) => [key, '1']),
  )
  await keys.folder('user').click()
  await keys.key('user:1').click({ modifiers: ['ControlOrMeta'] })
  await expect(keys.count).toHaveText('1 of 8 keys selected')
  await keys.key('user:3').click({ modifiers: ['Shift'] })
  await expect(keys.selected).toHaveCount(3)
  await keys.key('user:2').click({ modifiers: ['ControlOrMeta'] })
  await keys.folder('cart').click({ modifiers: ['ControlOrMeta'] })
  await expect(keys.count).toHaveText('4 of 8 keys selected')
  await keys.button('Export selected keys').click()
  expect(await exportedKeys(transfer, 'Export 4 keys')).toEqual(['cart:1', 'cart:2', 'user:1', 'user:3'])

  await keys.key('x').click()
  await expect(keys.count).toHaveText('8 keys')
  await keys.folder('cart').hover()
  await keys.button('Export folder').click()
  expect(await exportedKeys(transfer, 'Export 2 keys')).toEqual(['cart:1', 'cart:2'])
})

test('the keyboard selects rows that are far off screen, and none that the filter hides', async ({
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await redis.mset(
    ['blue', ...Array.from({ length: 700 }, (_, i) => `red${1000 + i}`)].flatMap((key) => [key, '1']),
  )
  await keys.key('red1001').click()
  await page.keyboard.press('Shift+End')
  await expect(keys.count).toHaveText('699 of 701 keys selected')
  await page.keyboard.press('ControlOrMeta+ArrowUp')
  await page.keyboard.press('Space')
  await expect(keys.count).toHaveText('698 of 701 keys selected')
  await expect(keys.key('red1698')).toHaveAttribute('aria-selected', 'false')
  await page.keyboard.press('Escape')
  await expect(keys.count).toHaveText('701 keys')

  await keys.filter.fill('red')
  await expect(keys.count).toHaveText('700 matching keys')
  await keys.tree.press('Home')
  await expect(keys.selected).toHaveAccessibleName('red1000')
  for (const key of ['ControlOrMeta+a', 'Space', 'Delete']) await page.keyboard.press(key)
  await expect(keys.dialog).toHaveAccessibleName('Delete 699 keys?')
  await keys.answer('Delete')
  expect((await redis.keys('*')).sort()).toEqual(['blue', 'red1000'])
})

test('a snapshot’s tab exports the file’s keys, and leaves the store alone', async ({ app, page, redis }) => {
  const [transfer, keys] = [new Transfer(app), new KeyTree(page)]
  await redis.mset('filed:1', '1', 'filed:2', '1', 'plain', '1')
  await transfer.startExport()
  const file = await transfer.finishExport('Export 3 keys')
  await redis.flushall()
  await app.chooseFile(file, () => keys.button('Open a snapshot…').click())
  await expect(page.getByText('Read-only')).toBeVisible()
  await keys.filter.fill('filed')
  await keys.button('Export all matching keys').click()
  expect(await exportedKeys(transfer, 'Export 2 keys')).toEqual(['filed:1', 'filed:2'])
  expect(await redis.dbsize()).toBe(0)
})
