import { expect, test } from 'vitest'
import { applicationMenu, textMenu, trayMenu } from './menu'

const itemsOf = (menus) => menus.flatMap((menu) => [menu, ...(menu.submenu ?? [])])
const itemsOn = (platform, context) => itemsOf(applicationMenu(platform, { hasWindow: true, ...context }))
const rolesOn = (platform) => itemsOn(platform).map((item) => item.role)

test('macOS gets the menus without which quitting, copy and paste do not work', () => {
  expect(rolesOn('darwin')[0]).toBe('appMenu')
  expect(rolesOn('darwin')).toContain('editMenu')
})

test.each(['linux', 'win32'])('%s quits from the File menu and has no app menu', (platform) => {
  expect(rolesOn(platform)).toContain('quit')
  expect(rolesOn(platform)).not.toContain('appMenu')
})

test("each of the window's actions has one item", () => {
  const performed = []
  const items = itemsOn('linux', { perform: (action) => performed.push(action) })
  for (const item of items) if (item.id !== 'tray') item.click?.()
  expect(performed.sort()).toEqual([
    'compare',
    'connect',
    'copy-url',
    'export',
    'find-key',
    'import',
    'import-folder',
    'new-key',
    'open',
    'palette',
    'redo',
    'saved-connections',
    'settings',
    'toggle-dock',
    'toggle-live-updates',
    'undo',
  ])
})

test('with no window, macOS offers to show it, and none of its actions', () => {
  const offered = itemsOn('darwin', { hasWindow: false, showWindow() {} }).filter(
    ({ click, enabled = true }) => click && enabled,
  )
  expect(offered.map(({ label }) => label)).toEqual(['Show Keyglass', 'Show in the Menu Bar'])
})

test('the tray offers no URL while the port is closed', () => {
  const labels = trayMenu(null).flatMap(({ label }) => label ?? [])
  expect(labels).toEqual(['Not listening', 'Show Keyglass', 'Quit'])
})

test('a right click offers paste in a field, copy on a selection, and nothing elsewhere', () => {
  expect(textMenu({ isEditable: true, selectionText: '' })).toContainEqual({ role: 'paste', label: 'Paste' })
  expect(textMenu({ isEditable: false, selectionText: 'a' })).toEqual([{ role: 'copy', label: 'Copy' }])
  expect(textMenu({ isEditable: false, selectionText: '' })).toEqual([])
})
