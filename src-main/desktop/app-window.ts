import {
  app,
  BrowserWindow,
  dialog,
  Menu,
  nativeTheme,
  screen,
  type IpcMainEvent,
  type IpcMainInvokeEvent,
} from 'electron'
import { t } from '../../language'
import type { Appearance } from '../api/host'
import { preloadFile } from '../hosting/built-files'
import type { Attachment, StoreThread } from '../hosting/store-thread'
import { channels } from './channels'
import type { FileChoosers } from './file-choosers'
import { windowIcon } from './icons'
import { textMenu } from './menu'
import { isOwnPage, isTrustedSender } from './trust'
import { firstSize } from './window-size'

/** What the page tells the menus and the tray. */
interface Surroundings {
  setAppearance(appearance: Appearance): void
  setAddress(address: string | null): void
}

export function openAppWindow(
  page: string,
  store: StoreThread,
  choosers: FileChoosers,
  surroundings: Surroundings,
): BrowserWindow {
  const window = new BrowserWindow({
    title: app.name,
    icon: windowIcon,
    ...firstSize(screen.getPrimaryDisplay().workAreaSize),
    // Under this name Electron keeps the bounds, maximised and full screen, and fits them to the screens there are.
    name: 'main',
    windowStatePersistence: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#17191c' : '#ffffff',
    webPreferences: { preload: preloadFile, sandbox: true, contextIsolation: true, spellcheck: false },
  })
  const { webContents } = window
  const trusted = (event: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    isTrustedSender(event.senderFrame, page)

  webContents.setWindowOpenHandler(() => ({ action: 'deny' }))
  webContents.on('will-navigate', (event) => {
    if (!isOwnPage(event.url, page)) event.preventDefault()
  })
  webContents.on('context-menu', (_event, target) => {
    const items = textMenu(target)
    if (items.length > 0) Menu.buildFromTemplate(items).popup({ window })
  })
  // Without this, a page that holds unsaved text would refuse to close, and not say why.
  webContents.on('will-prevent-unload', (event) => {
    const message = t('Discard what you typed and have not saved?')
    const buttons = [t('Cancel'), t('Discard')]
    if (dialog.showMessageBoxSync(window, { type: 'warning', message, buttons, cancelId: 0 }) === 1)
      event.preventDefault()
  })
  // Windows sends no quit event when it shuts down; this holds it up until the store is saved.
  window.on('query-session-end', (event) => {
    event.preventDefault()
    app.quit()
  })

  relayMessages(window, store, trusted)
  webContents.ipc.on(channels.appearance, (event, appearance: Appearance) => {
    if (trusted(event)) surroundings.setAppearance(appearance)
  })
  webContents.ipc.on(channels.address, (event, address: unknown) => {
    if (trusted(event)) surroundings.setAddress(typeof address === 'string' ? address : null)
  })
  webContents.ipc.handle(channels.chooseFileToOpen, (event, kind: unknown) =>
    trusted(event) ? choosers.toOpen(window, kind === 'csv') : null,
  )
  webContents.ipc.handle(channels.chooseFolderToOpen, (event) =>
    trusted(event) ? choosers.toOpenFolder(window) : null,
  )
  webContents.ipc.handle(channels.acceptDroppedFile, (event, path: unknown) =>
    trusted(event) ? choosers.grant(String(path)) : null,
  )
  webContents.ipc.handle(channels.chooseFileToSave, (event, name: unknown) =>
    trusted(event) ? choosers.toSave(window, String(name)) : null,
  )

  window.loadURL(page).catch(console.error)
  return window
}

function relayMessages(
  window: BrowserWindow,
  store: StoreThread,
  trusted: (event: IpcMainEvent) => boolean,
): void {
  const { webContents } = window
  let attachment: Attachment | undefined
  const detach = (): void => attachment?.detach()
  const send = (channel: string, payload: unknown): void => {
    if (!webContents.isDestroyed()) webContents.send(channel, payload)
  }

  webContents.ipc.on(channels.attach, (event) => {
    if (!trusted(event)) return
    // After a reload, the earlier page's conversation is over.
    detach()
    attachment = store.attach({
      send: (message) => send(channels.message, message),
      setLink: (link) => send(channels.link, link),
      setStuckScript: (script) => send(channels.stuckScript, script),
    })
  })
  webContents.ipc.on(channels.message, (event, message: unknown) => {
    if (trusted(event) && message instanceof Uint8Array) attachment?.receive(message)
  })
  webContents.ipc.on(channels.stopScript, (event, ticket: unknown) => {
    if (trusted(event)) attachment?.stopScript(ticket)
  })
  webContents.ipc.on(channels.restartStore, (event) => {
    if (trusted(event)) attachment?.restart()
  })
  webContents.on('render-process-gone', detach)
  window.on('closed', detach)
}
