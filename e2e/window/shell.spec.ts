import { Redis } from 'ioredis'
import { occupyPort } from '../support/keyglass-process'
import { expect, test } from '../support/window-fixture'
import { Shell } from './pages/shell'

test('an empty store offers its URL, and makes way when an app writes', async ({ app, page, redis }) => {
  const shell = new Shell(page)
  await expect(shell.sourceTab).toContainText(`:${app.port}`)
  await shell.press('Copy URL')
  await expect.poll(() => shell.clipboard()).toBe(`redis://127.0.0.1:${app.port}`)

  await redis.mset('a', '1', 'b', '2')
  await expect(shell.firstRun).toBeHidden()
  await expect(page.getByRole('heading', { name: 'No key is open' })).toBeVisible()
  await expect(shell.statusBar).toContainText('1 client')
  await expect(shell.statusBar).toContainText('2 keys')
  await expect(shell.statusBar).toContainText('In memory only')
})

test('a port in use is named, and the free one that is offered serves apps', async ({ launch }) => {
  const taken = await occupyPort()
  try {
    const shell = new Shell((await launch({ port: taken.port })).page)
    await expect(shell.portNotice).toContainText(new RegExp(`${taken.port}.*in use`))
    await expect(shell.statusBar).toContainText('Not listening')
    const port = Number(/Use port (\d+)/.exec(await shell.portNotice.textContent())[1])
    await shell.press(`Use port ${port}`)
    await expect(shell.portNotice).toBeHidden()
    await expect(shell.sourceTab).toContainText(`:${port}`)

    const redis = new Redis({ host: '127.0.0.1', port })
    expect(await redis.ping()).toBe('PONG')
    redis.disconnect()
  } finally {
    await taken.release()
  }
})

test('a pane is resized by pointer or keyboard, and keeps its width', async ({ page }) => {
  const pane = page.getByRole('region', { name: 'Keys', exact: true })
  const edge = page.getByRole('separator', { name: 'Resize Keys' })
  const width = async () => (await pane.boundingBox()).width
  const before = await width()
  const { x, y } = await edge.boundingBox()
  await page.mouse.move(x + 3, y + 100)
  await page.mouse.down()
  await page.mouse.move(x + 103, y + 100)
  await page.mouse.up()
  await edge.press('ArrowLeft')
  await expect.poll(width).toBe(before + 84)
  await page.reload()
  await expect.poll(width).toBe(before + 84)
})

test('the colours follow the system', async ({ page }) => {
  await page.emulateMedia({ colorScheme: 'light' })
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(255, 255, 255)')
  await page.emulateMedia({ colorScheme: 'dark' })
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(23, 25, 28)')
})

test('a lost connection is told, and the window catches up once it is back', async ({ page, redis }) => {
  test.skip(Boolean(process.env.KEYGLASS_TEST_ELECTRON), 'Only the web host has a connection to lose.')
  const shell = new Shell(page)
  let socket
  let reachable = true
  await page.routeWebSocket(/\/host\/link/, (route) => {
    socket = route
    if (reachable) route.connectToServer()
    else route.close()
  })
  await page.reload()
  await expect(shell.firstRun).toBeVisible()

  reachable = false
  await socket.close()
  await expect(shell.connectionNotice).toBeVisible()
  await expect(shell.importButton).toBeDisabled()
  await redis.set('meanwhile', '1')
  reachable = true
  await expect(page.getByRole('alert')).toHaveCount(0)
  await expect(shell.statusBar).toContainText('1 key')
})
