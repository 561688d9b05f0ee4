import type { ContextMenuParams, MenuItemConstructorOptions as MenuItem } from 'electron'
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
      label: '&File',
      submenu: [
        item('New Key…', 'new-key', 'CmdOrCtrl+N'),
        separator,
        item('Open Snapshot…', 'open', 'CmdOrCtrl+O'),
        item('Import…', 'import', 'CmdOrCtrl+Shift+O'),
        item('Import Append-Only Folder…', 'import-folder'),
        item('Export…', 'export', 'CmdOrCtrl+Shift+S'),
        item('Compare…', 'compare'),
        separator,
        item('Copy Connection URL', 'copy-url'),
        separator,
        { role: mac ? 'close' : 'quit' },
      ],
    },
    // On macOS, copy and paste work only through this menu.
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        item('Find Key…', 'find-key', 'CmdOrCtrl+K'),
        item('Pause or Resume Live Updates', 'toggle-live-updates'),
        separator,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        separator,
        { role: 'reload' },
        { role: 'toggleDevTools' },
      ],
    },
  ]
  return mac
    ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }]
    : [...menus, { label: '&Help', submenu: [{ role: 'about' }] }]
}

/** Electron has no right-click menu of its own, even for text. */
export function textMenu(target: Pick<ContextMenuParams, 'isEditable' | 'selectionText'>): MenuItem[] {
  if (target.isEditable) return [{ role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }]
  return target.selectionText ? [{ role: 'copy' }] : []
}
