import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { expect, test } from '@playwright/test'
import { WireClient } from '../../engine/testing/wire-client'
import { electronEnvironment } from '../../src-main/cli/electron'
import { defaultStoreOptions } from '../../src-main/hosting/launch'
import { electronArguments, launchElectron } from '../support/electron-app'
import { freePort } from '../support/keyglass-process'
import { StoreStatus } from './pages/store-status'

test.skip(!process.env.KEYGLASS_TEST_ELECTRON, 'Only Electron has a window of its own, and a tray.')

const emptyStore = async () => ({ ...defaultStoreOptions, directory: null, port: await freePort() })

test('the window comes back where it was', async () => {
  const [profile, store] = [test.info().outputPath('profile'), await emptyStore()]
  const first = await launchElectron(profile, store)
  const bounds = await first.electron.evaluate(({ BrowserWindow, screen }) => {
    const { x, y } = screen.getPrimaryDisplay().workArea
    return {
      x: x + 8,
      y: y + 8,
      width: BrowserWindow.getAllWindows()[0].getMinimumSize()[0] + 8,
      height: 648,
    }
  })
  const boundsIn = ({ electron }) =>
    electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())
  await first.electron.evaluate(
    ({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to),
    bounds,
  )
  await expect.poll(() => boundsIn(first)).toEqual(bounds)
  await first.quit()

  const second = await launchElectron(profile, store)
  await expect.poll(() => boundsIn(second)).toEqual(bounds)
  await second.quit()
})

test('with the tray on, apps go on without the window, and a second launch brings it back', async () => {
  const [profile, store] = [test.info().outputPath('profile'), await emptyStore()]
  const { electron, page, quit } = await launchElectron(profile, store)
  await expect(new StoreStatus(page).bar).toContainText('0 keys')
  const closed = page.waitForEvent('close')
  await electron.evaluate(({ BrowserWindow, Menu }) => {
    Menu.getApplicationMenu().getMenuItemById('tray').click()
    BrowserWindow.getAllWindows()[0].close()
  })
  await closed
  const client = await WireClient.connect(store.port)
  expect(await client.call('SET written meanwhile')).toBe('OK')
  client.close()

  const binary = await electron.evaluate(() => process.execPath)
  const [reopened] = await Promise.all([
    electron.waitForEvent('window'),
    // As Playwright starts the first: Ubuntu refuses a sandbox to an app that is not installed.
    promisify(execFile)(binary, [...electronArguments(profile), '--no-sandbox'], {
      env: electronEnvironment(store),
    }),
  ])
  await expect(new StoreStatus(reopened).bar).toContainText('1 key')
  await quit()
})
