import { expect, test } from '../../support/window-fixture'
import { Editor, saveCell } from '../pages/editors'

test("a set is edited, added to and deleted from, and shows an app's writes", async ({ page, redis }) => {
  await redis.sadd('tags', 'red', 'blue')
  const editor = await Editor.open(page, 'tags')
  const set = editor.grid('Members')
  const members = async () => (await redis.smembers('tags')).sort()

  await saveCell(set, 'red', 0, 'pink')
  await expect.poll(members).toEqual(['blue', 'pink'])

  await editor.button('Add member').click()
  await editor.answer('Add', { Member: 'blue' })
  await expect(editor.notice).toHaveText('The set already has this member.')
  await editor.answer('Add', { Member: 'green' })
  await expect(set.selectedRow).toHaveText('green')

  await set.row('blue').click()
  await page.keyboard.press('Delete')
  await editor.answer('Delete')
  await expect.poll(members).toEqual(['green', 'pink'])

  await redis.sadd('tags', 'amber')
  await expect(set.rows).toHaveText(['amber', 'green', 'pink'])
})

test("a large set scrolls to its end, and its filter finds an app's new member", async ({ page, redis }) => {
  for (let from = 0; from < 120_000; from += 20_000) {
    await redis.sadd(
      'big',
      Array.from({ length: 20_000 }, (_, n) => `m${from + n}`),
    )
  }
  const editor = await Editor.open(page, 'big')
  const set = editor.grid('Members')
  await set.root.press('End')
  await expect(set.selectedRow).toHaveAttribute('aria-rowindex', '120001')

  await editor.input('Filter members').fill('m11999')
  await expect(editor.summary).toHaveText('11 of 120,000 members')
  await redis.sadd('big', 'm11999-new')
  await expect(set.row('m11999-new')).toBeVisible()
})

test('sets are combined, and storing asks before it replaces or deletes a key', async ({ page, redis }) => {
  await redis.sadd('tags', 'red', 'blue')
  await redis.sadd(Buffer.from('warm\xfe', 'latin1'), 'red', 'amber')
  await redis.sadd('shapes', 'round')
  await redis.rpush('out', 'a', 'b')
  const editor = await Editor.open(page, 'tags')
  await editor.button('Combine').click()
  await editor.pickKey('warm\\xfe')
  await expect(editor.preview).toContainText('1 member')
  await editor.pickKey('shapes')
  await expect(editor.preview).toContainText('The result is empty')
  await editor.answer('Store', { 'Store in': 'out' })
  await expect(editor.dialog).toContainText('storing it deletes this key. Its 2 elements will be lost.')
  await editor.answer('Cancel')

  await editor.choose('Unite')
  await expect(editor.dialog.getByRole('list', { name: 'Result' })).toHaveText('amberblueredround')
  await editor.answer('Store')
  await expect(editor.dialog).toContainText('Replace this key?')
  expect(await redis.type('out')).toBe('list')
  await editor.answer('Replace')
  await expect(editor.summary).toHaveText('4 members')
  expect(await redis.scard('out')).toBe(4)
})
