import { expectAccessible } from '../support/accessibility'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone, type TestServer } from '../support/remote-servers'
import { expect, test } from '../support/window-fixture'
import { Connections } from './pages/connections'
import { Console } from './pages/console'
import { Editor } from './pages/editors'
import { KeyTree } from './pages/key-tree'
import { Palette } from './pages/palette'
import { Shell } from './pages/shell'

test.skip(!hasPrograms('redis-server'))

let server: TestServer
test.beforeEach(async () => void (server = await startStandalone()))
test.afterEach(() => server.stop())

test('a pasted URL opens a server, which refuses writes until it is unlocked', async ({ page, redis }) => {
  const [connections, keys, shell] = [new Connections(page), new KeyTree(page), new Shell(page)]
  const { url } = await addUser(server, 'ada', '+@all ~*')
  await server.admin.mset('greeting', 'hello', 'doomed', 'soon')

  await connections.chooseNewTab('Connect to a server…')
  await connections.field('URL').fill(url)
  await connections.field('Name').click()
  await expect(connections.field('User')).toHaveValue('ada')
  await expect(connections.field('URL')).toBeEmpty()
  await connections.field('Name').fill('staging')
  await connections.form.getByRole('radio', { name: 'Orange' }).check()
  await connections.press('Test')
  await expect(connections.form).toContainText(/It works: Redis [\d.]+, Standalone/)
  await expectAccessible(page)
  await connections.press('Connect')

  await expect(connections.banner).toContainText('Read-only')
  await expect(connections.statusBar).toContainText('2 keys')
  await expect(shell.importButton).toBeHidden()
  await keys.open('greeting')
  await expect(keys.button('New key')).toBeHidden()
  await (await Console.open(page)).send('SET greeting changed')
  await expect(page.getByRole('log', { name: 'Console output' })).toContainText(/read-?only/i)
  expect(await server.admin.get('greeting')).toBe('hello')

  await connections.unlock()
  await expectAccessible(page)
  await keys.key('doomed').click()
  await keys.key('doomed').press('Delete')
  await expect(keys.dialog).toContainText('staging')
  await keys.answer('Delete')
  await expect.poll(() => server.admin.keys('*')).toEqual(['greeting'])
  expect(await redis.dbsize()).toBe(0)

  await connections.banner.getByRole('button', { name: 'Lock', exact: true }).click()
  await expect(keys.button('New key')).toBeHidden()
  expect(await page.content()).not.toContain('s3cret')
})

test('a saved connection asks for its password, and can be renamed and deleted', async ({ page }) => {
  const [connections, shell] = [new Connections(page), new Shell(page)]
  await server.admin.config('SET', 'requirepass', 's3cret')
  await new Palette(page).run('Connect to a server')
  await connections.field('Port').fill(String(server.port))
  await connections.field('Name').fill('staging')
  await connections.press('Connect')

  const password = page.getByLabel('Password', { exact: true })
  await expect(page.getByRole('heading', { name: 'Sign in to staging' })).toBeVisible()
  await expectAccessible(page)
  await password.fill('s3cret')
  await password.press('Enter')
  await expect(connections.banner).toContainText('Read-only')
  await expect(shell.firstRun).toBeHidden()

  await connections.chooseNewTab('Saved connections…')
  await shell.press('Edit staging')
  await connections.field('Name').fill('live')
  await connections.press('Save')
  await expect(connections.tab('live')).toBeVisible()
  await expectAccessible(page)
  await shell.press('Delete live')
  await shell.press('Delete')
  await expect(shell.dialog).toContainText('No connection is saved.')
})

test('a server that is killed and started again is found again, on the same database', async ({ launch }) => {
  await server.admin.multi().select(3).set('greeting', 'before').exec()
  const { page } = await launch({ open: [`${server.url}/3`] })
  const [connections, keys] = [new Connections(page), new KeyTree(page)]
  await keys.open('greeting')

  await server.stop()
  const notice = page.getByRole('alert').filter({ hasText: 'What you see may be out of date' })
  await expect(notice).toBeVisible()
  await expect(keys.key('greeting')).toBeVisible()
  await expect(connections.statusBar).toContainText('Reconnecting…')

  // It takes the old port only once it holds its keys.
  const { port } = server
  server = await startStandalone()
  await server.admin.multi().select(3).mset('greeting', 'after', 'newcomer', '1').exec()
  await server.admin.config('SET', 'port', port)
  await expect(notice).toBeHidden()
  await expect(new Editor(page).value).toHaveText('after')
  await keys.expectRows(['greeting', 'newcomer'])
  await expect(connections.statusBar).toContainText('2 keys')
})

test("the Redis server that holds the store's port can be browsed", async ({ launch }) => {
  await server.admin.set('theirs', '1')
  const { page } = await launch({ port: server.port })
  await new Shell(page).press('Browse that server')
  await new KeyTree(page).open('theirs')
  await expect(new Connections(page).banner).toContainText('Read-only')
})
