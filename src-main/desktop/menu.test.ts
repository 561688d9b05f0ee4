import { expect, test } from 'vitest'
import { applicationMenu, textMenu } from './menu'

const itemsOf = (menus) => menus.flatMap((menu) => [menu, ...(menu.submenu ?? [])])
const rolesOn = (platform) => itemsOf(applicationMenu(platform, () => {})).map((item) => item.role)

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
  for (const item of itemsOf(applicationMenu('linux', (action) => performed.push(action)))) item.click?.()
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

test('a right click offers paste in a field, copy on a selection, and nothing elsewhere', () => {
  expect(textMenu({ isEditable: true, selectionText: '' })).toContainEqual({ role: 'paste', label: 'Paste' })
  expect(textMenu({ isEditable: false, selectionText: 'a' })).toEqual([{ role: 'copy', label: 'Copy' }])
  expect(textMenu({ isEditable: false, selectionText: '' })).toEqual([])
})
