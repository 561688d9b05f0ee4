import { expect, test } from '../../support/window-fixture'
import { Editor, saveCell } from '../pages/editors'

test("a list is edited by index, added to and deleted from, and shows an app's writes", async ({
  page,
  redis,
}) => {
  await redis.rpush('q', 'x', 'y', 'x', 'x')
  const editor = await Editor.open(page, 'q')
  const list = editor.grid('Elements')
  const elements = () => redis.lrange('q', 0, -1)

  await saveCell(list, '2', 1, 'z')
  await expect.poll(elements).toEqual(['x', 'y', 'z', 'x'])

  await editor.runAction(list.row('3'), 'Delete element')
  await expect(editor.dialog).toContainText('Delete the element at index 3?')
  await editor.answer('Delete')
  await expect.poll(elements).toEqual(['x', 'y', 'z'])

  await editor.button('Add element').click()
  await editor.dialog.getByText('Head').click()
  await editor.answer('Add', { Value: 'first' })
  await expect.poll(elements).toEqual(['first', 'x', 'y', 'z'])

  await redis.rpush('q', 'from an app')
  await expect(list.cell('4', 1)).toHaveText('from an app')
})

test('an edit of a list that has shifted is a conflict, and keeps the typed text', async ({
  page,
  redis,
}) => {
  await redis.rpush('q', 'x', 'y', 'x', 'x')
  const editor = await Editor.open(page, 'q')
  const list = editor.grid('Elements')
  await list.type('2', 1, 'z')
  await redis.lpop('q')
  await expect(editor.summary).toHaveText('3 elements')
  await list.editor.press('Enter')
  await expect(editor.notice).toContainText('Nothing was written')
  await expect(list.editor).toHaveValue('z')
  expect(await redis.lrange('q', 0, -1)).toEqual(['y', 'x', 'x'])
})

test('a long list goes to any index', async ({ page, redis }) => {
  await redis.rpush('q', ...Array.from({ length: 20_000 }, (_, n) => `e${n}`))
  const editor = await Editor.open(page, 'q')
  await editor.input('Go to index').fill('12,345')
  await expect(editor.grid('Elements').selectedRow).toContainText('e12345')
})
