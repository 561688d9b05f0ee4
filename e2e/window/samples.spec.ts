import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Editor } from './pages/editors'
import { Shell } from './pages/shell'

test('the sample guide opens each key with its line, and is forgotten with the samples', async ({
  page,
  redis,
}) => {
  const shell = new Shell(page)
  const guide = page.getByRole('region', { name: 'Sample guide' })
  const line = page.getByRole('note', { name: 'About this sample' })
  await shell.press('Load sample data')
  await expect(guide).toBeVisible()
  await expect(page.getByText(`Loaded ${await redis.dbsize()} sample keys`)).toBeVisible()
  await expectAccessible(page)

  await guide.getByRole('button', { name: /^Lottery/ }).click()
  await expect(line).toContainText('SPOP draws a winner')
  await expect(new Editor(page).summary).toHaveText(`${await redis.scard('lottery:signed-copy')} members`)
  await shell.press('All samples')
  await guide.getByRole('button', { name: /^Cart/ }).click()
  await expect(line).toContainText('HINCRBY')

  await redis.flushall()
  await expect(shell.statusBar).toContainText('0 keys')
  await redis.hset('cart:1001', 'mine', '1')
  await expect(new Editor(page).summary).toHaveText('1 field')
  await expect(line).toBeHidden()
})
