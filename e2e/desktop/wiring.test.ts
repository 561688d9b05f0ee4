import { existsSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { storeOptionsVariable } from '../../src-main/hosting/launch'
import { hasPrograms } from '../support/real-server'
import { addUser, startStandalone } from '../support/remote-servers'
import { openDesktop, patiently, runMain } from './open-desktop'
import { standInElectron } from './stand-in-electron'

test('the window is sandboxed and remembered, and its page and preload script are where the build put them', async () => {
  const { window, protocol } = await openDesktop()
  expect(window.options.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true })
  // Electron remembers nothing of a window that has no name.
  expect(window.options).toMatchObject({ windowStatePersistence: true, name: 'main' })
  expect(existsSync(window.options.webPreferences.preload)).toBe(true)
  const [[, serve]] = protocol.handle.mock.calls
  expect(await (await serve(new Request(window.url))).text()).toContain('<title>Keyglass</title>')
})

test("the menu and the frame take the window's language and theme", async () => {
  const { bridge, Menu, nativeTheme } = await openDesktop()
  bridge.setAppearance({ language: 'zh-CN', theme: 'dark' })
  await expect
    .poll(() => Menu.setApplicationMenu.mock.lastCall[0].map(({ label }) => label))
    .toContain('文件(&F)')
  expect(nativeTheme.themeSource).toBe('dark')
})

test('a call from the page reaches the store, and quitting waits for the store to stop', async () => {
  const { app, call, quit } = await openDesktop()
  expect((await call('store.status', {})).value.port.state).toBe('listening')
  expect((await quit()).preventDefault).toHaveBeenCalled()
  expect(app.exit).toHaveBeenCalledExactlyOnceWith(0)
})

test('a chosen file reaches the page as a token and a name, and the next dialog opens beside it', async () => {
  const { bridge, dialog } = await openDesktop()
  dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: ['/data/dump.rdb'] })
  expect(await bridge.chooseFileToOpen()).toEqual({
    name: 'dump.rdb',
    token: expect.not.stringContaining('/'),
  })
  dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: '' })
  expect(await bridge.chooseFileToSave('../copy.rdb')).toBeNull()
  expect(dialog.showSaveDialog.mock.lastCall[1].defaultPath).toMatch(/^.data.copy\.rdb$/)
})

test('the choosers offer CSV files where the page deals in CSV', async () => {
  const { bridge, dialog } = await openDesktop()
  dialog.showOpenDialog.mockResolvedValue({ canceled: true, filePaths: [] })
  dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: '' })
  await bridge.chooseFileToOpen('csv')
  await bridge.chooseFileToSave('rows.csv')
  for (const { mock } of [dialog.showOpenDialog, dialog.showSaveDialog]) {
    expect(mock.lastCall[1].filters[0].extensions[0]).toBe('csv')
  }
})

test('a folder can be chosen, and a save dialog asks for the kind of file that is suggested', async () => {
  const { bridge, dialog } = await openDesktop()
  dialog.showOpenDialog.mockResolvedValue({ canceled: false, filePaths: ['/data/appendonlydir'] })
  expect(await bridge.chooseFolderToOpen()).toMatchObject({ name: 'appendonlydir' })
  expect(dialog.showOpenDialog.mock.lastCall[1].properties).toEqual(['openDirectory'])
  dialog.showSaveDialog.mockResolvedValue({ canceled: true, filePath: '' })
  await bridge.chooseFileToSave('keys.jsonl')
  expect(dialog.showSaveDialog.mock.lastCall[1].filters[0].extensions).toEqual(['jsonl'])
})

test('a foreign page can neither be navigated to nor open a dialog', async () => {
  const { window, bridge, dialog } = await openDesktop()
  const navigation = { url: 'file:///dropped.html', preventDefault: vi.fn() }
  window.webContents.emit('will-navigate', navigation)
  expect(navigation.preventDefault).toHaveBeenCalled()
  window.url = navigation.url
  expect(await bridge.chooseFileToOpen()).toBeNull()
  expect(dialog.showOpenDialog).not.toHaveBeenCalled()
})

test('a menu item reaches the page until it stops listening', async () => {
  const { bridge, menuItems } = await openDesktop()
  const { click } = menuItems().find(({ label }) => label === 'Import…')
  const listener = vi.fn()
  const stopListening = bridge.onMenuAction(listener)
  click()
  stopListening()
  click()
  expect(listener.mock.calls).toEqual([['import']])
})

test('a second launch opens nothing, and brings the first window forward', async () => {
  const { app, window, BrowserWindow } = await openDesktop()
  const second = standInElectron({ firstInstance: false })
  await runMain(second)
  expect(second.app.exit).toHaveBeenCalledWith(0)
  expect(second.BrowserWindow.getAllWindows()).toEqual([])

  window.show.mockClear()
  app.emit('second-instance')
  expect(window.show).toHaveBeenCalled()
  expect(BrowserWindow.getAllWindows()).toEqual([window])
})

test('files from macOS, before the app is ready or after, and from a second launch become tabs', async () => {
  const event = { preventDefault: vi.fn() }
  const electron = standInElectron()
  electron.app.whenReady = async () => electron.app.emit('open-file', event, '/data/early.rdb')
  const { app, call } = await openDesktop(electron)
  app.emit('open-file', event, '/data/late.rdb')
  const second = standInElectron({ firstInstance: false })
  await runMain(second, ['/data/second.rdb'])
  app.emit('second-instance', {}, ['reordered'], '/', second.app.requestSingleInstanceLock.mock.lastCall[0])

  const names = async () => (await call('tabs.list', {})).value.map(({ name }) => name)
  await expect.poll(names, patiently).toEqual(['early.rdb', 'late.rdb', 'second.rdb'])
  expect(event.preventDefault).toHaveBeenCalledTimes(2)
})

test('a dropped file becomes a token, unless it is not on disk', async () => {
  const { bridge, webUtils } = await openDesktop()
  webUtils.getPathForFile.mockReturnValueOnce('/data/dump.rdb').mockReturnValueOnce('')
  const file = new File([], 'dump.rdb')
  expect(await bridge.acceptDroppedFile(file)).toEqual({ name: 'dump.rdb', token: expect.any(String) })
  expect(await bridge.acceptDroppedFile(file)).toBeNull()
})

test.runIf(hasPrograms('redis-server'))(
  "a second launch's URL becomes a tab, whose password safeStorage keeps",
  async () => {
    const server = await startStandalone()
    onTestFinished(server.stop)
    const { app, bridge, call, safeStorage } = await openDesktop()
    let heard = ''
    bridge.onMessage((message) => (heard += Buffer.from(message).toString()))
    const second = standInElectron({ firstInstance: false })
    await runMain(second, [(await addUser(server, 'ada', '+@all ~*')).url])
    expect(process.env[storeOptionsVariable]).toBeUndefined()
    app.emit('second-instance', {}, [], '/', second.app.requestSingleInstanceLock.mock.lastCall[0])
    const tabs = async () => (await call('tabs.list', {})).value
    await expect.poll(tabs, patiently).toMatchObject([{ state: 'open' }])

    const [{ source, connection }] = await tabs()
    await call('connections.save', { draft: { ...connection, typed: {}, keeps: ['password'] } })
    await call('tabs.close', { source })
    await call('connections.openSaved', { id: connection.id })
    await expect.poll(tabs, patiently).toMatchObject([{ state: 'open' }])
    expect(safeStorage.decryptStringAsync).toHaveBeenCalledOnce()
    expect(heard).toContain('ada')
    expect(heard).not.toContain('s3cret')
  },
)
