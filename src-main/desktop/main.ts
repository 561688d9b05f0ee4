import { app, BrowserWindow, dialog, Menu, nativeTheme, protocol, safeStorage, session } from 'electron'
import { setLanguage } from '../../language'
import type { Appearance, MenuAction } from '../api/host'
import { pageDirectory, workerFile } from '../hosting/built-files'
import {
  defaultStoreOptions,
  desktopReadyLine,
  developmentPage,
  storeOptionsVariable,
} from '../hosting/launch'
import { StoreThread } from '../hosting/store-thread'
import type { StoreOptions } from '../workbench/store-options'
import { appPage, appScheme, serveAppFile } from './app-protocol'
import { openAppWindow } from './app-window'
import { channels } from './channels'
import { FileChoosers } from './file-choosers'
import { systemKeychain } from './keychain'
import { applicationMenu } from './menu'
import { filesHandedOver, filesInArguments } from './named-files'
import { isAllowedPermission } from './trust'

const page = (!app.isPackaged && developmentPage) || appPage
const givenOptions = process.env[storeOptionsVariable]
// It may hold a password, which Chromium's own processes must not inherit.
Reflect.deleteProperty(process.env, storeOptionsVariable)
const options: StoreOptions = givenOptions
  ? (JSON.parse(givenOptions) as StoreOptions)
  : { ...defaultStoreOptions, open: filesInArguments(process.argv, app.isPackaged) }
/** Until the app is ready, a file or a URL waits for the store to start. */
let open = (target: string): void => void (options.open ??= []).push(target)

// All this must happen before Electron is ready, and awaiting `whenReady` at the top level would deadlock.
if (app.requestSingleInstanceLock({ files: options.open ?? [] })) {
  // How macOS hands over a file, even the one that the app was launched for.
  app.on('open-file', (event, path) => {
    event.preventDefault()
    open(path)
  })
  protocol.registerSchemesAsPrivileged([
    { scheme: appScheme, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ])
  app.whenReady().then(run).catch(exitWith('Keyglass could not start'))
} else {
  console.log('Keyglass is already running, so its window comes to the front.')
  app.exit(0)
}

function run(): void {
  if (givenOptions) console.log(desktopReadyLine)
  const store = new StoreThread(workerFile, () => app.quit(), systemKeychain(safeStorage, process.platform))
  // The window shows a failure too, since it reaches it as the state of its link.
  store.start(options).catch(console.error)
  app.on('will-quit', (event) => {
    event.preventDefault()
    store.stop().then(() => app.exit(0), exitWith('Keyglass could not save the store'))
  })

  protocol.handle(appScheme, (request) => serveAppFile(pageDirectory, request.url))
  restrictSession(session.defaultSession)

  const choosers = new FileChoosers(store)
  const showWindow = (): Electron.BrowserWindow => {
    const window = BrowserWindow.getAllWindows()[0] ?? openAppWindow(page, store, choosers, setAppearance)
    if (window.isMinimized()) window.restore()
    window.focus()
    return window
  }
  const perform = (action: MenuAction): void => showWindow().webContents.send(channels.menu, action)
  const setMenu = (): void =>
    Menu.setApplicationMenu(Menu.buildFromTemplate(applicationMenu(process.platform, perform)))
  const setAppearance = ({ language, theme }: Appearance): void => {
    nativeTheme.themeSource = theme
    setLanguage(language).then(setMenu, console.error)
  }

  app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() })
  setMenu()
  open = (target) => {
    showWindow()
    store.open(target).catch(console.error)
  }
  app.on('second-instance', (_event, _argv, _directory, additionalData) => {
    showWindow()
    for (const target of filesHandedOver(additionalData)) open(target)
  })
  app.on('activate', showWindow)
  app.on('window-all-closed', () => {
    // On macOS an app outlives its window, and the port stays open with it.
    if (process.platform !== 'darwin') app.quit()
  })
  showWindow()
}

function restrictSession(browsing: Electron.Session): void {
  browsing.setPermissionCheckHandler((_contents, permission) => isAllowedPermission(permission))
  browsing.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(isAllowedPermission(permission)),
  )
  // With a language set, Chromium downloads a dictionary for it.
  browsing.setSpellCheckerLanguages([])
}

function exitWith(title: string): (error: unknown) => void {
  return (error) => {
    dialog.showErrorBox(title, (error as Error).message)
    app.exit(1)
  }
}
