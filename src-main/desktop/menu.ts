import type { ContextMenuParams, MenuItemConstructorOptions as MenuItem } from 'electron'
import { t } from '../../language'
import type { MenuAction } from '../api/host'

const separator: MenuItem = { type: 'separator' }

export function applicationMenu(
  platform: NodeJS.Platform,
  perform: (action: MenuAction) => void,
): MenuItem[] {
  const mac = platform === 'darwin'
  const item = (label: string, action: MenuAction, accelerator?: string): MenuItem => ({
    label,
    accelerator,
    click: () => perform(action),
  })
  const menus: MenuItem[] = [
    {
      label: t('&File'),
      submenu: [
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
        separator,
        mac ? { role: 'close', label: t('Close Window') } : { role: 'quit', label: t('Quit') },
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

/** Electron has no right-click menu of its own, even for text. */
export function textMenu(target: Pick<ContextMenuParams, 'isEditable' | 'selectionText'>): MenuItem[] {
  if (target.isEditable) return clipboardItems()
  return target.selectionText ? clipboardItems().filter(({ role }) => role === 'copy') : []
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
