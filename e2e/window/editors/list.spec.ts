import { expectAccessible } from '../../support/accessibility'
import { expect, test } from '../../support/window-fixture'
import { Editor, saveCell } from '../pages/editors'

test("Editing by value: a list is edited by index, added to and deleted from, and shows an app's writes", async ({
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
  await editor.choose('Head')
  await editor.answer('Add', { Value: 'first' })
  await expect.poll(elements).toEqual(['first', 'x', 'y', 'z'])

  await redis.rpush('q', 'from an app')
  await expect(list.cell('4', 1)).toHaveText('from an app')
})

test('Stale edit: an edit of a list that has shifted is a conflict, and keeps the typed text', async ({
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

test('a long list goes to any index, is filtered, and loses a range longer than the screen', async ({
  page,
  redis,
}) => {
  await redis.rpush('q', ...Array.from({ length: 20_000 }, (_, n) => `e${n}`))
  const editor = await Editor.open(page, 'q')
  await editor.input('Go to index').fill('12,345')
  await expect(editor.grid('Elements').selectedRow).toContainText('e12345')

  const list = editor.grid('Elements')
  await editor.input('Filter elements').fill('e1999')
  await expect(editor.summary).toHaveText('11 of 20,000 elements')
  await editor.input('Go to index').fill('19000')
  await list.row('19,000').click()
  await page.keyboard.press('Shift+End')
  await expect(editor.selectionBar).toContainText('1,000 rows selected')
  await list.row('19,998').click({ modifiers: ['ControlOrMeta'] })
  await page.keyboard.press('Delete')
  await expect(editor.dialog).toContainText('Delete 999 elements?')
  await editor.answer('Delete')
  await expect.poll(() => redis.lrange('q', 18_999, -1)).toEqual(['e18999', 'e19998'])
})

test('a list is inserted into, trimmed and popped dry', async ({ page, redis }) => {
  await redis.rpush('q', 'x', 'y', 'x', 'z')
  const editor = await Editor.open(page, 'q')
  const elements = () => redis.lrange('q', 0, -1)

  await editor.runAction(editor.grid('Elements').row('2'), 'Insert before or after')
  await editor.choose('Before')
  await editor.answer('Insert', { Value: 'new' })
  await expect.poll(elements).toEqual(['x', 'y', 'new', 'x', 'z'])

  await editor.button('Trim list').click()
  await editor.choose('A range')
  await editor.input('From index').fill('2')
  await editor.input('To index').fill('-2')
  await expect(editor.preview).toContainText('3 elements will be deleted')
  await expectAccessible(page)
  await editor.answer('Trim')
  await expect.poll(elements).toEqual(['new', 'x'])

  for (const [end, taken] of Object.entries({ tail: 'x', head: 'new' })) {
    await editor.button('Pop').click()
    await page.getByRole('menuitem', { name: `Pop from the ${end}` }).click()
    await expect(page.getByRole('status', { name: 'Popped element' }).last()).toHaveText(
      `Popped from the ${end}${taken}`,
    )
  }
  expect(await redis.exists('q')).toBe(0)
})

test('a list that has run dry shows who waits on it', { tag: '@local' }, async ({ page, redis }) => {
  await redis.rpush('q', 'x')
  const editor = await Editor.open(page, 'q')
  await redis.lpop('q')
  const worker = redis.duplicate({ connectionName: 'mailer' })
  const job = worker.blpop('q', 0)
  await expect(editor.waiters.getByRole('row').last()).toHaveText(/mailer\s*127\.0\.0\.1:\d+\s*blpop q 0/)
  await expectAccessible(page)
  await editor.button('Close key').click()
  await page
    .getByRole('region', { name: 'Keys that clients wait on' })
    .getByRole('button', { name: 'q' })
    .click()
  await expect(editor.waiters).toBeVisible()
  await redis.rpush('q', 'job')
  await job
  await expect(editor.waiters).toBeHidden()
  worker.disconnect()
})
