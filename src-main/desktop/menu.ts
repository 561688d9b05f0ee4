import type { ContextMenuParams, MenuItemConstructorOptions as MenuItem } from 'electron'
import { t } from '../../language'
import type { MenuAction } from '../api/host'

const separator: MenuItem = { type: 'separator' }

interface MenuContext {
  /** On macOS the menus outlive the window. */
  hasWindow: boolean
  hasTray: boolean
  perform: (action: MenuAction) => void
  showWindow: () => void
  setTray: (isOn: boolean) => void
}

export function applicationMenu(
  platform: NodeJS.Platform,
  { hasWindow, hasTray, perform, showWindow, setTray }: MenuContext,
): MenuItem[] {
  const mac = platform === 'darwin'
  const item = (label: string, action: MenuAction, accelerator?: string): MenuItem => ({
    label,
    accelerator,
    enabled: hasWindow,
    click: () => perform(action),
  })
  const menus: MenuItem[] = [
    {
      label: t('&File'),
      submenu: [
        ...(hasWindow ? [] : [{ label: t('Show Keyglass'), click: showWindow }, separator]),
        item(t('New Key…'), 'new-key', 'CmdOrCtrl+N'),
        separator,
        item(t('Connect to a Server…'), 'connect'),
        item(t('Saved Connections…'), 'saved-connections'),
        separator,
        item(t('Open Snapshot…'), 'open', 'CmdOrCtrl+O'),
        item(t('Import…'), 'import', 'CmdOrCtrl+Shift+O'),
        item(t('Import Append-Only Folder…'), 'import-folder'),
        item(t('Export…'), 'export', 'CmdOrCtrl+Shift+S'),
        item(t('Compare…'), 'compare'),
        separator,
        item(t('Copy Connection URL'), 'copy-url'),
        item(t('Settings…'), 'settings', 'CmdOrCtrl+,'),
        {
          id: 'tray',
          label: mac ? t('Show in the Menu Bar') : t('Keep Running in the Tray'),
          type: 'checkbox',
          checked: hasTray,
          click: ({ checked }) => setTray(checked),
        },
        separator,
        mac ? { role: 'close', label: t('Close Window') } : quitItem(),
      ],
    },
    // On macOS, copy and paste work only through this menu.
    {
      role: 'editMenu',
      label: t('&Edit'),
      submenu: [
        // The window knows whether that is typing or a change to the store.
        item(t('Undo'), 'undo', 'CmdOrCtrl+Z'),
        item(t('Redo'), 'redo', 'CmdOrCtrl+Shift+Z'),
        separator,
        ...clipboardItems(),
      ],
    },
    {
      label: t('&View'),
      submenu: [
        item(t('Go to Key or Action…'), 'palette', 'CmdOrCtrl+K'),
        item(t('Filter Keys…'), 'find-key', 'CmdOrCtrl+F'),
        item(t('Show or Hide the Dock'), 'toggle-dock', 'CmdOrCtrl+J'),
        item(t('Pause or Resume Live Updates'), 'toggle-live-updates'),
        separator,
        { role: 'resetZoom', label: t('Actual Size') },
        { role: 'zoomIn', label: t('Zoom In') },
        { role: 'zoomOut', label: t('Zoom Out') },
        { role: 'togglefullscreen', label: t('Full Screen') },
        separator,
        { role: 'reload', label: t('Reload') },
        { role: 'toggleDevTools', label: t('Developer Tools') },
      ],
    },
  ]
  return mac
    ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }]
    : [...menus, { label: t('&Help'), submenu: [{ role: 'about', label: t('About Keyglass') }] }]
}

export function trayMenu(
  address: string | null,
  showWindow: () => void,
  copy: (text: string) => void,
): MenuItem[] {
  return [
    { label: describeAddress(address), enabled: false },
    ...(address === null ? [] : [{ label: t('Copy Connection URL'), click: () => copy(address) }]),
    separator,
    { label: t('Show Keyglass'), click: showWindow },
    quitItem(),
  ]
}

export function describeAddress(address: string | null): string {
  return address ?? t('Not listening')
}

/** Electron has no right-click menu of its own, even for text. */
export function textMenu(target: Pick<ContextMenuParams, 'isEditable' | 'selectionText'>): MenuItem[] {
  if (target.isEditable) return clipboardItems()
  return target.selectionText ? clipboardItems().filter(({ role }) => role === 'copy') : []
}

function quitItem(): MenuItem {
  return { role: 'quit', label: t('Quit') }
}

// Electron's own labels for roles are English in every language.
function clipboardItems(): MenuItem[] {
  return [
    { role: 'cut', label: t('Cut') },
    { role: 'copy', label: t('Copy') },
    { role: 'paste', label: t('Paste') },
    { role: 'selectAll', label: t('Select All') },
  ]
}
