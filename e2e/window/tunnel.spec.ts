import { expectAccessible } from '../support/accessibility'
import { hasPrograms } from '../support/real-server'
import { startStandalone, type TestServer } from '../support/remote-servers'
import { sshd, startSshServer } from '../support/ssh-server'
import { expect, test } from '../support/window-fixture'
import { Connections } from './pages/connections'
import { Console } from './pages/console'
import { Grid } from './pages/grid'
import { showPanel } from './pages/layout'

test.skip(!hasPrograms('redis-server', sshd))

let server: TestServer
let jump: Awaited<ReturnType<typeof startSshServer>>
test.beforeEach(async () => void ([server, jump] = await Promise.all([startStandalone(), startSshServer()])))
test.afterEach(() => Promise.all([server.stop(), jump.stop()]))

test('through a tunnel, KEYS asks first and MONITOR runs only when asked', async ({ page }) => {
  const connections = new Connections(page)
  await server.admin.mset('a', '1', 'b', '2')
  await connections.chooseNewTab('Connect to a server…')
  await connections.field('URL').fill(server.url)
  await connections.field('Name').click()
  await connections.form.getByRole('checkbox', { name: 'Go through an SSH tunnel' }).check()
  const { host, port, username, hostKey } = jump.ssh
  const fields = { 'SSH host': host, 'SSH port': String(port), 'SSH user': username, 'Host key': hostKey }
  for (const [name, text] of Object.entries(fields)) await connections.field(name).fill(text)
  const key = connections.form.getByRole('group', { name: 'SSH key' })
  await key
    .locator('input')
    .setInputFiles({ name: 'id', mimeType: 'text/plain', buffer: Buffer.from(jump.secrets.sshKey) })
  await expect(key.getByRole('button', { name: 'Remove' })).toBeVisible()
  await connections.press('Connect')
  await expect(connections.statusBar).toContainText('2 keys')

  await (await Console.open(page)).send('KEYS a*')
  await expect(page.getByRole('dialog')).toContainText('Run KEYS over 2 keys?')
  await page.getByRole('button', { name: 'Run KEYS' }).click()
  await expect(page.getByRole('log', { name: 'Console output' })).toContainText('1) "a"')

  const isMonitored = async () => String(await server.admin.client('LIST')).includes('flags=O')
  const panel = await showPanel(page, 'Monitor')
  await expect(panel).toContainText('MONITOR slows a busy server down')
  expect(await isMonitored()).toBe(false)
  await server.admin.call('ACL', 'SETUSER', 'default', '-monitor')
  await panel.getByRole('button', { name: 'Resume' }).click()
  await expect(panel).toContainText('does not let this user run MONITOR')
  await expectAccessible(page)
  await server.admin.call('ACL', 'SETUSER', 'default', '+monitor')
  await panel.getByRole('button', { name: 'Resume' }).click()
  await expect.poll(isMonitored).toBe(true)
  await server.admin.set('greeting', 'hello')
  await expect(new Grid(page, 'Commands').rows.filter({ hasText: 'set greeting hello' })).toBeVisible()
  await panel.getByRole('button', { name: 'Pause' }).click()
  await expect.poll(isMonitored).toBe(false)
})
