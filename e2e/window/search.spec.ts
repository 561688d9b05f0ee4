import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { KeyTree } from './pages/key-tree'
import { showPage } from './pages/layout'
import { Transfer } from './pages/transfer'

test('text is found inside values of every database, and a click opens its key', async ({ page, redis }) => {
  await redis.set('greeting', Buffer.from('to Lisbon\xfe', 'latin1'))
  await redis.select(4)
  await redis.hset('user:1', 'city', 'LISBON')
  const search = await showPage(page, 'Search')
  const summary = search.getByRole('status', { name: 'Search summary' })
  const text = search.getByRole('textbox', { name: 'Text to find' })
  await expect(text).toBeFocused()
  await text.fill('n\\xfe')
  await text.press('Enter')
  await expect(search.getByRole('mark')).toHaveText(['n\\xfe'])

  await text.fill('LISBON')
  await search.getByRole('button', { name: 'Search in:' }).click()
  await page.getByRole('menuitemradio', { name: 'All databases' }).click()
  await expect(search.getByRole('mark')).toHaveText(['Lisbon', 'LISBON'])
  await expect(summary).toHaveText('2 matches · 2 matching keys · 2 keys searched')
  await expectAccessible(page)
  await search.getByRole('button', { name: 'Match case' }).click()
  await expect(search.getByRole('mark')).toHaveText(['LISBON'])

  await search.getByRole('gridcell', { name: 'value of city' }).click()
  await expect(new KeyTree(page).header.getByRole('heading')).toHaveText('user:1')
  await expect(new KeyTree(page).selected).toHaveAccessibleName('user:1')
  await expect(page.getByRole('button', { name: 'Database: db4' })).toBeVisible()
})

test('a snapshot is searched as it was saved, and its menus offer no edit', async ({ app, page, redis }) => {
  const [transfer, keys] = [new Transfer(app), new KeyTree(page)]
  await redis.rpush('queue', 'first', 'the needle')
  await transfer.startExport()
  const file = await transfer.finishExport('Export 1 key')
  await redis.flushall()
  await app.chooseFile(file, () => keys.button('Open a snapshot…').click())
  await expect(page.getByText('Read-only')).toBeVisible()
  await keys.key('queue').click({ button: 'right' })
  await expect(page.getByRole('menuitem')).toHaveText([
    'Copy as commands',
    'Copy as JSON',
    'Copy name',
    'Export…',
  ])
  await page.keyboard.press('Escape')

  const search = await showPage(page, 'Search')
  await search.getByRole('textbox', { name: 'Text to find' }).fill('needle')
  await page.keyboard.press('Enter')
  await expect(search.getByRole('gridcell')).toHaveText(['db0', /queue/, 'index 1', 'the needle'])
})
