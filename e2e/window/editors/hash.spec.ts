import { expectAccessible } from '../../support/accessibility'
import { expect, test } from '../../support/window-fixture'
import { Editor, saveCell } from '../pages/editors'
import { Shell } from '../pages/shell'

test(
  'Edit follows the row number: an edit stays with its field while an app adds another, and keeps its expiry',
  { tag: '@newest' },
  async ({ page, redis }) => {
    await redis.hset('h', 'm', '1')
    await redis.call('HEXPIRE', 'h', 600, 'FIELDS', 1, 'm')
    const expiry = () => redis.call('HPEXPIRETIME', 'h', 'FIELDS', 1, 'm')
    const before = await expiry()
    const hash = (await Editor.open(page, 'h')).grid('Fields')

    await hash.type('m', 1, '2')
    await redis.hset('h', 'a', 'from an app')
    await expect(hash.cell('a', 1)).toHaveText('from an app')
    await hash.editor.press('Enter')
    await expect.poll(() => redis.hgetall('h')).toEqual({ m: '2', a: 'from an app' })
    expect(await expiry()).toEqual(before)
  },
)

test('fields are added, filtered by plain text and deleted', async ({ page, redis }) => {
  await redis.hset('h', 'row7', '1')
  const editor = await Editor.open(page, 'h')
  const hash = editor.grid('Fields')

  await editor.button('Add field').click()
  await editor.answer('Add', { Field: 'row[7]', Value: 'two\nlines\\xfe' })
  await expect(hash.selectedRow).toContainText('row[7]')
  expect((await redis.hgetBuffer('h', 'row[7]'))!.toString('latin1')).toBe('two\nlines\xfe')

  await editor.input('Filter fields').fill('row[7]')
  await expect(editor.summary).toHaveText('1 of 2 fields')
  await editor.runAction(hash.row('row[7]'), 'Delete field')
  await editor.answer('Delete')
  await expect(page.getByText('No field contains this text')).toBeVisible()
  expect(await redis.hkeys('h')).toEqual(['row7'])

  await editor.input('Filter fields').clear()
  await editor.runAction(hash.row('row7'), 'Delete field')
  await expect(editor.dialog).toContainText('the key will be deleted too')
})

test('Silent overwrite: renaming a field onto another asks first', async ({ page, redis }) => {
  await redis.hset('h', 'left', '1', 'right', '2')
  const editor = await Editor.open(page, 'h')
  const hash = editor.grid('Fields')

  await saveCell(hash, 'left', 0, 'right')
  await editor.answer('Cancel')
  await expect(hash.editor).toHaveValue('right')
  expect(await redis.hgetall('h')).toEqual({ left: '1', right: '2' })

  await hash.editor.press('Enter')
  await editor.answer('Replace')
  await expect.poll(() => redis.hgetall('h')).toEqual({ right: '1' })
})

test(
  "a field's expiry is set and counts down, and -1 removes it but not the field",
  { tag: '@newest' },
  async ({ page, redis }) => {
    await redis.hset('h', 'f', '1')
    const hash = (await Editor.open(page, 'h')).grid('Fields')

    await saveCell(hash, 'f', 2, '2h')
    await expect(hash.cell('f', 2)).toHaveText(/^1 h 5\d min$/)
    await saveCell(hash, 'f', 2, '-1')
    await expect.poll(() => redis.call('HTTL', 'h', 'FIELDS', 1, 'f')).toEqual([-1])
  },
)

test('a value that is cut in its cell is copied and edited whole', async ({ page, redis }) => {
  const value = `${'long '.repeat(400)}end`
  await redis.hset('h', 'f', value)
  const hash = (await Editor.open(page, 'h')).grid('Fields')
  await hash.cell('f', 1).click()
  await page.keyboard.press('ControlOrMeta+c')
  await expect.poll(() => new Shell(page).clipboard()).toBe(value)
  await hash.cell('f', 1).dblclick()
  await hash.editor.press(process.platform === 'darwin' ? 'Meta+ArrowDown' : 'Control+End')
  await hash.editor.press('!')
  await hash.editor.press('Enter')
  await expect.poll(() => redis.hget('h', 'f')).toBe(`${value}!`)
})

test('selecting all deletes only the fields that a filter on values shows', async ({ page, redis }) => {
  await redis.hset('h', 'a', 'dark red', 'b', 'blue', 'c', 'Red', 'red', 'green')
  const editor = await Editor.open(page, 'h')
  await editor.input('Filter fields').fill('red')
  await editor.button('Where the filter looks').click()
  await page.getByRole('menuitemradio', { name: 'In values' }).click()
  await expect(editor.summary).toHaveText('2 of 4 fields')

  await editor.grid('Fields').root.press('ControlOrMeta+a')
  await expect(editor.selectionBar).toContainText('2 rows selected')
  await expectAccessible(page)
  await editor.button('Delete selected').click()
  await expect(editor.dialog).toContainText('Delete 2 fields?')
  await editor.answer('Delete')
  await expect(editor.selectionBar).toBeHidden()
  expect(await redis.hkeys('h')).toEqual(['b', 'red'])
})
