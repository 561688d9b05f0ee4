import { app, dialog, Menu, nativeTheme, type BrowserWindow } from 'electron'
import { setLanguage, t } from '../../language'
import type { Appearance } from '../api/host'
import type { StoreThread } from '../hosting/store-thread'
import { openAppWindow } from './app-window'
import { channels } from './channels'
import { readDesktopSettings, writeDesktopSettings } from './desktop-settings'
import { FileChoosers } from './file-choosers'
import { applicationMenu } from './menu'
import { AppTray } from './tray'

/** What the user sees of the app: its one window, which may be closed, its menus and its tray icon. */
export class Desktop {
  private readonly tray = new AppTray(() => this.showWindow())
  private readonly choosers: FileChoosers
  private window: BrowserWindow | undefined
  private isQuitting = false

  constructor(
    private readonly page: string,
    private readonly store: StoreThread,
  ) {
    this.choosers = new FileChoosers(store)
    this.tray.turn(readDesktopSettings(app.getPath('userData')).tray)
    app.on('activate', () => this.showWindow())
    app.on('window-all-closed', () => {
      if (this.tray.isOn) this.tray.tellThatItRuns()
      // On macOS an app outlives its window in any case, and stays in the Dock.
      else if (process.platform !== 'darwin') app.quit()
    })
    app.on('will-quit', () => {
      this.isQuitting = true
      this.tray.turn(false)
    })
  }

  showWindow(): void {
    // The store is being saved, and could not answer a new window.
    if (this.isQuitting) return
    if (!this.window) return this.openWindow()
    if (this.window.isMinimized()) this.window.restore()
    // Unlike `focus`, this also brings the app forward on macOS.
    this.window.show()
  }

  setAddress(address: string | null): void {
    this.tray.setAddress(address)
  }

  setAppearance({ language, theme }: Appearance): void {
    nativeTheme.themeSource = theme
    setLanguage(language).then(() => {
      this.setMenu()
      this.tray.refresh()
    }, console.error)
  }

  private openWindow(): void {
    this.window = openAppWindow(this.page, this.store, this.choosers, this)
    this.window.on('closed', () => {
      this.window = undefined
      this.setMenu()
    })
    this.setMenu()
  }

  private setMenu(): void {
    const menu = applicationMenu(process.platform, {
      hasWindow: this.window !== undefined,
      hasTray: this.tray.isOn,
      perform: (action) => this.window?.webContents.send(channels.menu, action),
      showWindow: () => this.showWindow(),
      setTray: (isOn) => this.setTray(isOn),
    })
    Menu.setApplicationMenu(Menu.buildFromTemplate(menu))
  }

  private setTray(tray: boolean): void {
    this.tray.turn(tray)
    try {
      writeDesktopSettings(app.getPath('userData'), { tray })
    } catch (error) {
      dialog.showErrorBox(t('This choice lasts only until Keyglass quits'), (error as Error).message)
    }
  }
}
