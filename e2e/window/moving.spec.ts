import { readFile } from 'node:fs/promises'
import { expectAccessible } from '../support/accessibility'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone, type TestServer } from '../support/remote-servers'
import { expect, test } from '../support/window-fixture'
import { Connections } from './pages/connections'
import { KeyTree } from './pages/key-tree'
import { Transfer } from './pages/transfer'

test.skip(!hasPrograms('redis-server'))

let server: TestServer
test.beforeEach(async () => void (server = await startStandalone()))
test.afterEach(() => server.stop())

test('keys are pulled from a locked server, compared, pushed back and exported', async ({
  app,
  page,
  redis,
}) => {
  const [connections, keys, transfer] = [new Connections(page), new KeyTree(page), new Transfer(app)]
  const press = (name: string) => page.getByRole('button', { name, exact: true }).last().click()
  const dialog = page.getByRole('dialog')
  await server.admin.mset('user:1', 'Ada', 'user:2', 'Bob', 'users-secret', 'x', 'other', 'y')
  await server.admin.expire('user:1', 5000)
  const { url } = await addUser(server, 'ada', '+@all ~user:* ~other')
  await connections.chooseNewTab('Connect to a server…')
  await connections.field('URL').fill(url)
  await connections.field('Name').fill('staging')
  await connections.press('Connect')

  await press('Pull…')
  await dialog.getByRole('textbox', { name: 'Pattern' }).fill('user*')
  await press('Read the keys')
  await expect(dialog.getByRole('list', { name: 'Keys that failed' })).toContainText(/users-secret\s+NOPERM/)
  await expect(dialog).toContainText('2 will be imported')
  await expectAccessible(page)
  await press('Pull 2 keys')
  await press('Show the local store')
  await press('Undo')
  await expect.poll(() => redis.dbsize()).toBe(0)
  await press('Redo')
  await expect.poll(() => redis.dbsize()).toBe(2)
  expect(await redis.call('PEXPIRETIME', 'user:1')).toBe(await server.admin.call('PEXPIRETIME', 'user:1'))

  await redis.mset('user:2', 'Bea', 'user:3', 'Cy')
  await press('Compare…')
  await dialog.getByRole('textbox', { name: 'Pattern' }).fill('user:*')
  await press('Read and compare')
  await expect(dialog).toContainText('1 key the same')
  await expect(dialog.getByRole('grid', { name: 'Keys that differ' })).toContainText(/user:2.*user:3/s)
  await press('Close')

  await keys.folder('user').click({ button: 'right' })
  await page.getByRole('menuitem', { name: 'Push to a server…' }).click()
  await expect(dialog).toContainText('2 keys will be skipped')
  await expect(dialog.getByRole('button', { name: 'Push 1 key' })).toBeDisabled()
  await press('Unlock…')
  await press('Unlock')
  await dialog.getByRole('combobox', { name: 'If a key exists' }).selectOption('Replace it')
  await expectAccessible(page)
  await press('Push 3 keys, replacing 2')
  await expect(dialog).toHaveAccessibleName('Pushed 3 keys')
  expect(await server.admin.mget('user:2', 'user:3')).toEqual(['Bea', 'Cy'])
  await press('Done')

  await press('Export…')
  await dialog.getByRole('combobox', { name: 'Keys' }).selectOption('Everything on staging')
  await press('Read the keys')
  expect(await readFile(await transfer.finishExport('Export 4 keys anyway'), 'latin1')).toContain('other')
})
