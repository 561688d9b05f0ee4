import { app, dialog, protocol, safeStorage, session } from 'electron'
import { pageDirectory, workerFile } from '../hosting/built-files'
import {
  defaultStoreOptions,
  desktopReadyLine,
  developmentPage,
  storeOptionsVariable,
} from '../hosting/launch'
import { StoreThread } from '../hosting/store-thread'
import type { StoreOptions } from '../workbench/store/store-options'
import { appPage, appScheme, serveAppFile } from './app-protocol'
import { Desktop } from './desktop'
import { windowIcon } from './icons'
import { systemKeychain } from './keychain'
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
  const started = store.start(options)
  app.on('will-quit', (event) => {
    event.preventDefault()
    store.stop().then(() => app.exit(0), exitWith('Keyglass could not save the store'))
  })

  protocol.handle(appScheme, (request) => serveAppFile(pageDirectory, request.url))
  restrictSession(session.defaultSession)
  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    iconPath: windowIcon,
  })

  const desktop = new Desktop(page, store)
  // The window shows a failure too, since it reaches it as the state of its link.
  started.then((port) => desktop.setAddress(port.state === 'listening' ? port.url : null), console.error)
  void store.ended.then(() => desktop.setAddress(null))
  open = (target) => {
    desktop.showWindow()
    store.open(target).catch(console.error)
  }
  app.on('second-instance', (_event, _argv, _directory, additionalData) => {
    desktop.showWindow()
    for (const target of filesHandedOver(additionalData)) open(target)
  })
  desktop.showWindow()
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
