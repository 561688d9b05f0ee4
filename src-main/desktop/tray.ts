import { app, clipboard, Menu, Notification, Tray } from 'electron'
import { t } from '../../language'
import { trayIcon, windowIcon } from './icons'
import { describeAddress, trayMenu } from './menu'

/** Keyglass's icon in the tray or the menu bar. While it is on, the store outlives the window. */
export class AppTray {
  private tray: Tray | undefined
  private address: string | null = null
  /** Held, or it would be collected with its listener. */
  private notice: Notification | undefined

  constructor(private readonly showWindow: () => void) {}

  get isOn(): boolean {
    return this.tray !== undefined
  }

  turn(isOn: boolean): void {
    this.tray?.destroy()
    this.tray = isOn ? new Tray(trayIcon(process.platform)) : undefined
    // On macOS a click opens the menu.
    if (process.platform !== 'darwin') this.tray?.on('click', this.showWindow)
    this.refresh()
  }

  /** Null while the store's port is closed. */
  setAddress(address: string | null): void {
    if (address === this.address) return
    this.address = address
    this.refresh()
  }

  refresh(): void {
    const copy = (text: string): void => void clipboard.writeText(text).catch(console.error)
    this.tray?.setToolTip(`${app.name}\n${describeAddress(this.address)}`)
    this.tray?.setContextMenu(Menu.buildFromTemplate(trayMenu(this.address, this.showWindow, copy)))
  }

  /** Once a run. Some Linux desktops have no tray, and Electron cannot tell: the app would seem to have quit. */
  tellThatItRuns(): void {
    if (process.platform !== 'linux' || this.notice) return
    this.notice = new Notification({
      title: t('Keyglass is still running'),
      body: t('To show its window, use the tray or start Keyglass again.'),
      icon: windowIcon,
      silent: true,
    })
    this.notice.on('click', this.showWindow)
    this.notice.show()
  }
}
