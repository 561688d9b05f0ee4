import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { KeyTree } from './pages/key-tree'
import { Transfer } from './pages/transfer'

test('a folder is moved to another prefix, and overwrites only when asked', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.mset('old:1', 'a', 'old:2', 'b', 'new:2', 'kept')
  await keys.folder('old').click({ button: 'right' })
  await keys.pick('Move…')
  await expect(keys.sample('Keys')).toHaveText(['old:1', 'old:2'])
  await redis.set('old:late', 'c')
  await keys.dialog.getByRole('textbox', { name: 'New prefix' }).fill('new:')
  await expect(keys.sample('Names that are taken')).toHaveText(['new:2'])
  await expect(keys.dialog).toHaveAccessibleName('Move 1 of 2 keys?')
  await expectAccessible(page)
  await keys.answer('Move')
  expect(await redis.mget('new:1', 'new:2', 'old:2', 'old:late')).toEqual(['a', 'kept', 'b', 'c'])

  await keys.folder('old').click({ button: 'right' })
  await keys.pick('Move…')
  await expect(keys.sample('Keys')).toHaveText(['old:2', 'old:late'])
  await keys.dialog.getByRole('textbox', { name: 'New prefix' }).fill('new:')
  await keys.dialog.getByRole('checkbox', { name: 'Overwrite 1 key' }).click()
  await keys.answer('Move and overwrite')
  expect(await redis.mget('new:2', 'new:late', 'old:2')).toEqual(['b', 'c', null])
})

test('selected keys get an expiry from the keyboard, and go to another database', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.mset('a', 1, 'b', 1, 'c', 1)
  await keys.key('a').click()
  await page.keyboard.press('Shift+ArrowDown')
  await expect(keys.count).toHaveText('2 of 3 keys selected')
  await page.keyboard.press('Shift+F10')
  await expect(page.getByRole('menuitem', { name: 'Set expiry of selected keys' })).toBeFocused()
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(keys.dialog).toHaveAccessibleName('Set the expiry of 2 keys?')
  await keys.dialog.getByRole('textbox', { name: 'Time to live' }).fill('2h')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(keys.dialog).toBeHidden()
  await expect(keys.tree).toBeFocused()

  await keys.button('Move selected keys').click()
  await keys.dialog.getByText('To another database').click()
  await keys.dialog.getByRole('combobox', { name: 'Database' }).selectOption('db3')
  await keys.answer('Move')
  expect([await redis.keys('*'), await redis.ttl('c')]).toEqual([['c'], -1])
  await redis.select(3)
  expect(Math.min(await redis.ttl('a'), await redis.ttl('b'))).toBeGreaterThan(7000)

  await keys.button('Database actions').click()
  await keys.pick('Flush database…')
  await expect(keys.dialog).toContainText('Its 1 key will be deleted')
  await keys.answer('Flush')
  await keys.expectRows([])
  expect(await redis.dbsize()).toBe(2)
})

test('a key is duplicated, copied as text, or exported if it is too large for that', async ({
  app,
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void (window.copied = text)
  })
  const copied = () => page.evaluate(() => window.copied)
  await redis.set('note', 'say "hi"', 'PXAT', 4e12)
  await redis.setbit('wide', 80_000_000, 1)
  await keys.open('note')
  await keys.button('More actions').click()
  await keys.pick('Duplicate…')
  await keys.dialog.getByRole('textbox', { name: 'Name' }).fill('wide')
  await page.keyboard.press('Enter')
  await expect(keys.dialog.getByRole('alert')).toContainText('exists already')
  await expectAccessible(page)
  await keys.dialog.getByRole('textbox', { name: 'Name' }).fill('twin')
  await keys.answer('Duplicate')
  await expect(keys.header.getByRole('heading')).toHaveText('twin')
  expect([await redis.get('twin'), await redis.pexpiretime('twin')]).toEqual(['say "hi"', 4e12])

  await keys.button('More actions').click()
  await keys.pick('Copy as commands')
  await expect.poll(copied).toBe('SET twin "say \\"hi\\""\nPEXPIREAT twin 4000000000000\n')

  await keys.key('wide').click({ button: 'right' })
  await keys.pick('Copy as JSON')
  await expect(keys.dialog).toContainText('over the limit of 1 MB')
  await expectAccessible(page)
  await keys.dialog.getByRole('button', { name: 'Export…' }).click()
  await expect(keys.sample('Names')).toHaveText(['wide'])
  await new Transfer(app).finishExport('Export 1 key')
})
