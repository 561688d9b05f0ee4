import { decode, encode } from '@msgpack/msgpack'
import { createBirpc } from 'birpc'
import { expect, onTestFinished, vi } from 'vitest'
import { defaultStoreOptions, storeOptionsVariable } from '../../src-main/hosting/launch'
import { standInElectron } from './stand-in-electron'

export const patiently = { timeout: 30_000 }

/** Has the next main process start an empty store in memory, on a free port. */
export function giveStoreOptions(open = []) {
  vi.spyOn(console, 'log').mockImplementation(() => {})
  vi.stubEnv(storeOptionsVariable, JSON.stringify({ ...defaultStoreOptions, port: 0, directory: null, open }))
}

export async function runMain(electron, open = []) {
  vi.resetModules()
  vi.doMock('electron', () => electron)
  giveStoreOptions(open)
  await import('../../src-main/desktop/main')
}

/** Runs the real main process, preload script and built worker. */
export async function openDesktop(electron = standInElectron()) {
  await runMain(electron)
  await import('../../src-main/desktop/preload')
  return actAsPage(electron)
}

/** Connects through the bridge that the preload script has exposed. The app quits with the test. */
export async function actAsPage(electron) {
  const quit = async () => {
    const event = { preventDefault: vi.fn() }
    electron.app.emit('will-quit', event)
    await expect.poll(() => electron.app.exit, patiently).toHaveBeenCalled()
    return event
  }
  onTestFinished(async () => void (await quit()))

  const [[, bridge]] = electron.contextBridge.exposeInMainWorld.mock.calls
  await new Promise((resolve) => bridge.onLinkState((link) => link.state === 'open' && resolve(link)))
  const options = { post: bridge.send, on: bridge.onMessage, serialize: encode, deserialize: decode }
  const { call } = createBirpc({ emit() {} }, options)
  const menuItems = () =>
    electron.Menu.setApplicationMenu.mock.lastCall[0].flatMap((menu) => menu.submenu ?? [])
  const setTray = (checked) =>
    menuItems()
      .find(({ id }) => id === 'tray')
      .click({ checked })
  const [window] = electron.BrowserWindow.getAllWindows()
  return { ...electron, window, bridge, call, menuItems, setTray, quit }
}
