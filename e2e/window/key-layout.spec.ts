import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { KeyTree } from './pages/key-tree'

test('the list is sorted and live, and holds its order under the pointer', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.mset('a:small', 'x', 'b:large', 'x'.repeat(900), 'c:medium', 'x'.repeat(200))
  await redis.expire('c:medium', 500)
  await keys.button('Show as a list').click()
  await keys.expectRows(['a:small', 'b:large', 'c:medium'])
  await keys.choose('Sort', 'Size')
  await keys.expectRows(['b:large', 'c:medium', 'a:small'])
  await expectAccessible(page)

  await keys.key('a:small').click()
  await redis.append('a:small', 'x'.repeat(5000))
  await expect(keys.key('a:small')).toHaveAccessibleDescription(/KB/)
  await keys.expectRows(['b:large', 'c:medium', 'a:small'])
  await keys.filter.hover()
  await keys.expectRows(['a:small', 'b:large', 'c:medium'])

  await keys.key('b:large').click({ modifiers: ['Shift'] })
  await expect(keys.count).toHaveText('2 of 3 keys selected')
  await keys.choose('Sort', 'Time to live')
  await keys.expectRows(['c:medium', 'a:small', 'b:large'])
  await keys.button('Delete selected keys').click()
  await expect(keys.sample('Keys')).toHaveText(['a:small', 'b:large'])
  await expectAccessible(page)
  await keys.answer('Delete')
  expect(await redis.keys('*')).toEqual(['c:medium'])
})

test('a chosen separator makes the folders, is remembered, and is followed by actions', async ({
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await redis.mset('app->a:1', 1, 'app->b', 1, 'app-c', 1)
  await keys.button('Split at “:”').click()
  await page.getByRole('menuitemradio', { name: 'Other…' }).click()
  await keys.dialog.getByRole('textbox', { name: 'Separator' }).fill('->')
  await expectAccessible(page)
  await keys.answer('Save')
  await keys.expectRows(['app, 2 keys', 'app-c'])
  await page.reload()
  await keys.folder('app').click()
  await keys.expectRows(['app, 2 keys', 'app->a:1', 'app->b', 'app-c'])

  await keys.button('New key').click()
  await expect(keys.dialog.getByRole('textbox', { name: 'Name' })).toHaveValue('app->')
  await keys.answer('Cancel')
  await keys.tree.press('Delete')
  await keys.answer('Delete')
  expect(await redis.keys('*')).toEqual(['app-c'])
})
