import type { WebSocketRoute } from '@playwright/test'
import { Redis } from 'ioredis'
import { freePort, KeyglassProcess, occupyPort } from '../support/keyglass-process'
import { expect, test } from '../support/window-fixture'
import { StoreStatus } from './pages/store-status'

test("the window shows the store's address, and an app's writes, also after a reload", async ({
  app,
  page,
  redis,
}) => {
  const { bar } = new StoreStatus(page)
  await expect(bar).toContainText(`redis://127.0.0.1:${app.port}`)
  await redis.mset('a', 1, 'b', 2)
  await expect(bar).toContainText('2 keys')
  await page.reload()
  await redis.set('c', 3)
  await expect(bar).toContainText('3 keys')
})

test('when the port is taken, the window says so and offers one that works', async ({ launch }) => {
  const taken = await occupyPort()
  const status = new StoreStatus((await launch({ port: taken.port })).page)
  await expect(status.notice(`Port ${taken.port} is already in use`)).toBeVisible()
  const port = await status.takeOfferedPort()
  await expect(status.bar).toContainText(`redis://127.0.0.1:${port}`)
  await expect(status.notice('already in use')).toBeHidden()

  const redis = new Redis(port, '127.0.0.1')
  expect(await redis.ping()).toBe('PONG')
  redis.disconnect()
  await taken.release()
})

test('the page has no Node, and runs no script but its own', async ({ page, expectedConsoleErrors }) => {
  expectedConsoleErrors.push(/Content Security Policy/)
  await expect(new StoreStatus(page).bar).toBeVisible()
  const found = await page.evaluate(() => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.injected = true' }))
    return ['require', 'process', 'injected'].filter((name) => name in window)
  })
  expect(found).toEqual([])
})

test.describe('in a browser', () => {
  test.skip(Boolean(process.env.KEYGLASS_TEST_ELECTRON), "Electron's link to its window cannot drop.")

  test('the page reconnects by itself, and catches up', async ({ page, redis }) => {
    const status = new StoreStatus(page)
    let socket: WebSocketRoute
    let reachable = true
    await page.routeWebSocket(/\/host\/link/, (route) => {
      socket = route
      if (reachable) route.connectToServer()
      else void route.close()
    })
    await page.reload()
    await expect(status.bar).toContainText('0 keys')

    reachable = false
    await socket!.close()
    await expect(status.notice('Connection lost')).toBeVisible()
    await redis.set('written', 'meanwhile')
    reachable = true
    await expect(status.bar).toContainText('1 key')
    await expect(status.notice('Connection lost')).toBeHidden()
  })

  test('a page left over from an earlier run says that its address has changed', async ({ browser }) => {
    const args = ['serve', '--memory', '--port', '0', '--ui', '--ui-port', String(await freePort())]
    const page = await browser.newPage()
    let serve = new KeyglassProcess(args)
    try {
      await page.goto(await serve.pageUrl())
      await expect(new StoreStatus(page).bar).toContainText('0 keys')
      await serve.stop()
      serve = new KeyglassProcess(args)
      await expect(page.getByText('Keyglass was started again')).toBeVisible()
    } finally {
      await Promise.all([serve.stop(), page.close()])
    }
  })
})
