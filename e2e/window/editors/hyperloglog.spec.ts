import { expectAccessible } from '../../support/accessibility'
import { expect, test } from '../../support/window-fixture'
import { Editor } from '../pages/editors'
import { viewTab } from '../pages/views'

test('a HyperLogLog is counted without a write, added to and merged as previewed', async ({
  page,
  redis,
}) => {
  await redis.pfadd('monday', 'ann', 'bob')
  await redis.pfadd('sunday', ...Array.from({ length: 5000 }, (_, n) => `u${n}`))
  await redis.set('note', 'hello')
  const untouched = await redis.getBuffer('monday')
  const editor = await Editor.open(page, 'monday')
  const preview = page.getByRole('status', { name: 'Preview' })
  await expect(editor.summary).toHaveText('About 2 distinct')
  await expect(page.getByRole('definition').filter({ hasText: 'Sparse' })).toBeVisible()

  await editor.button('Add elements').click()
  await editor.input('Elements').fill('bob\ncy\n')
  await expect(preview).toContainText(/2\s*3\s*1 register rises/)
  expect(await redis.getBuffer('monday')).toEqual(untouched)
  await editor.answer('Add 2 elements')
  await expect(editor.summary).toHaveText('About 3 distinct')
  const union = (await redis.pfcount('monday', 'sunday')).toLocaleString('en-US')

  await editor.button('Merge keys').click()
  await page.getByRole('option', { name: 'note' }).click()
  await expect(editor.notice).toContainText('"note" is not a HyperLogLog')
  await page.getByRole('option', { name: 'note' }).click()
  await page.getByRole('option', { name: 'sunday' }).click()
  await expect(preview).toContainText(union)
  await expectAccessible(page)
  await editor.answer('Merge 1 key')
  await expect(page.getByRole('definition').filter({ hasText: 'Dense' })).toBeVisible()
  expect((await redis.pfcount('monday')).toLocaleString('en-US')).toBe(union)

  await editor.show('note')
  await viewTab(page, 'HyperLogLog').click()
  await expect(page.getByRole('heading', { name: 'This is not a HyperLogLog' })).toBeVisible()
})
