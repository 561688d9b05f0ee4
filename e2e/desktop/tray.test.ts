import { rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { WireClient } from '../../engine/testing/wire-client'
import { openDesktop, patiently } from './open-desktop'
import { standInElectron } from './stand-in-electron'

/** Only the main process is fooled: the store's thread has a `process` of its own. */
function openOn(platform, electron?) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform')
  Object.defineProperty(process, 'platform', { value: platform })
  onTestFinished(() => void Object.defineProperty(process, 'platform', real))
  return openDesktop(electron)
}

async function ping(port) {
  const client = await WireClient.connect(port)
  return client.call('PING').finally(() => client.close())
}

const portOf = async (call) => (await call('store.status', {})).value.port.port
const choose = (tray, wanted) => tray.menu.find(({ label }) => label === wanted).click()

test('the tray is off at first, and closing the window quits', async () => {
  const { app, call, window, Tray } = await openOn('win32')
  const port = await portOf(call)
  expect(Tray.shown).toEqual([])
  window.close()
  await expect.poll(() => app.exit, patiently).toHaveBeenCalledWith(0)
  await expect(ping(port)).rejects.toThrow('ECONNREFUSED')
})

test('with the tray on, the port outlives the window, and every way back opens one window', async () => {
  const { app, call, setTray, BrowserWindow, Notification, Tray } = await openOn('linux')
  const [port, windows] = [await portOf(call), BrowserWindow.getAllWindows()]
  setTray(true)
  for (const comeBack of [
    () => choose(Tray.shown[0], 'Show Keyglass'),
    () => Tray.shown[0].emit('click'),
    () => Notification.shown[0].emit('click'),
    () => app.emit('second-instance'),
    () => app.emit('open-file', { preventDefault() {} }, '/data/dump.rdb'),
  ]) {
    windows[0].close()
    expect(await ping(port)).toBe('PONG')
    comeBack()
    comeBack()
    expect(windows).toHaveLength(1)
  }
  expect(Notification.shown).toHaveLength(1)
  expect(app.quit).not.toHaveBeenCalled()

  setTray(false)
  expect(Tray.shown).toEqual([])
  windows[0].close()
  expect(app.quit).toHaveBeenCalled()
})

test("the tray shows the store's address as it moves, in the window's language", async () => {
  const { bridge, call, clipboard, setTray, Tray } = await openOn('win32')
  const url = `redis://127.0.0.1:${await portOf(call)}`
  setTray(true)
  const [tray] = Tray.shown
  expect([tray.menu[0].label, tray.toolTip]).toEqual([url, `Keyglass\n${url}`])
  bridge.setAddress('redis://127.0.0.1:6380')
  choose(tray, 'Copy Connection URL')
  expect(clipboard.writeText).toHaveBeenCalledWith('redis://127.0.0.1:6380')
  bridge.setAppearance({ language: 'zh-CN', theme: 'system' })
  await expect.poll(() => tray.menu.at(-1)).toEqual({ role: 'quit', label: '退出' })
})

test('quitting takes the icon away and opens no window, and the next run has the tray again', async () => {
  const first = await openOn('win32')
  first.setTray(true)
  first.window.close()
  first.app.quit()
  first.app.emit('second-instance')
  expect([first.Tray.shown, first.BrowserWindow.getAllWindows()]).toEqual([[], []])

  const next = await openDesktop(standInElectron({ profile: first.app.getPath('userData') }))
  expect(next.Tray.shown).toHaveLength(1)
  expect(next.menuItems().find(({ id }) => id === 'tray').checked).toBe(true)
})

test('a choice that cannot be kept holds for this run, and says why', async () => {
  const { app, dialog, setTray, Tray } = await openOn('linux')
  rmSync(app.getPath('userData'), { recursive: true })
  setTray(true)
  expect(Tray.shown).toHaveLength(1)
  expect(dialog.showErrorBox).toHaveBeenCalledWith(
    expect.any(String),
    expect.stringContaining('desktop.json'),
  )
})

test('on macOS the app outlives its window without a tray, and the Dock brings it back', async () => {
  const { app, call, menuItems, window, BrowserWindow } = await openOn('darwin')
  const port = await portOf(call)
  const canImport = () => menuItems().find(({ label }) => label === 'Import…').enabled
  window.close()
  expect([await ping(port), canImport()]).toEqual(['PONG', false])
  app.emit('activate')
  expect([BrowserWindow.getAllWindows().length, canImport()]).toEqual([1, true])
})
