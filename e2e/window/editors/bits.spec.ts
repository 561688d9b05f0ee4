import { expectAccessible } from '../../support/accessibility'
import { countReceivedBytes } from '../../support/received-bytes'
import { expect, test } from '../../support/window-fixture'
import { Editor, saveCell } from '../pages/editors'
import { KeyTree } from '../pages/key-tree'
import { bitGrid, middleOf, viewTab } from '../pages/views'

test('bits are flipped in the grid and in the calendar, and the chosen view is remembered', async ({
  page,
  redis,
}) => {
  await redis
    .multi()
    .setbit('flags', 3, 1)
    .setbit('flags', 200, 1)
    .set('signin:2024:ada', Buffer.of(0b1101_1000))
    .exec()
  const editor = await Editor.open(page, 'flags')
  await expect(viewTab(page, 'Bitmap')).toHaveAccessibleDescription('May be a bitmap')
  await viewTab(page, 'Bitmap').click()
  await expect(editor.summary).toHaveText('2 of 208 bits set')
  await expectAccessible(page)

  const { root, cursor } = bitGrid(page)
  const [x, y] = await middleOf(cursor)
  await page.mouse.click(x + 22, y)
  await expect(cursor).toHaveAccessibleName('Offset 1: set')
  await root.press('n')
  await expect(cursor).toHaveAccessibleName('Offset 3: set')
  await root.press('Space')
  await editor.button('Set a bit').click()
  await editor.answer('Set bit', { Offset: '5,000' })
  await expect(cursor).toHaveAccessibleName('Offset 5,000: set')
  await expect(editor.summary).toHaveText('3 of 5,008 bits set')
  expect(await Promise.all([1, 3, 5000].map((offset) => redis.getbit('flags', offset)))).toEqual([1, 0, 1])
  await redis.setbit('flags', 5000, 0)
  await expect(cursor).toHaveAccessibleName('Offset 5,000: clear')

  await editor.show('signin:2024:ada')
  await expect(editor.button('2024-01-02')).toHaveAttribute('aria-pressed', 'true')
  await expectAccessible(page)
  await editor.button('2024-01-03').click()
  await expect(page.getByRole('definition').filter({ hasText: '5 days' })).toBeVisible()
  await page.getByLabel('Offset 0 is').fill('2024-02-27')
  await editor.button('2024-02-29').press('ArrowDown')
  await page.keyboard.press('Space')
  await expect.poll(() => redis.getBuffer('signin:2024:ada')).toEqual(Buffer.of(0b1111_1000, 0b0100_0000))

  await page.reload()
  await editor.show('flags')
  await expect(root).toBeVisible()
})

test('a layout names the numbers of keys like this one, which are edited with each overflow', async ({
  page,
  redis,
}) => {
  await redis.bitfield('unit:1', 'SET', 'u8', 0, 250, 'SET', 'i64', 8, '9007199254740993')
  await redis.bitfield('unit:2', 'SET', 'u8', 144, 7, 'SET', 'i64', 152, -1)
  const editor = await Editor.open(page, 'unit:1')
  await viewTab(page, 'Bitfield').click()
  await editor.button('Name a layout').click()
  await editor.answer('Save', { 'Fields, in order': 'level:u8 id:u64' })
  await expect(editor.notice).toContainText('“u64” is no type')
  await editor.answer('Save', { 'Fields, in order': 'level:u8 id:i64' })

  const fields = editor.grid('Bit fields')
  const overflow = page.getByRole('combobox', { name: 'Overflow' })
  await expect(fields.cell('id', 1)).toHaveText('9,007,199,254,740,993')
  await saveCell(fields, 'level', 1, '300')
  await expect(editor.notice).toContainText('300 does not fit u8, which holds 0 to 255')
  await overflow.selectOption('WRAP')
  await fields.editor.press('Enter')
  await expect.poll(() => redis.bitfield('unit:1', 'GET', 'u8', 0)).toEqual([44])

  await editor.show('unit:2')
  await expect(editor.summary).toContainText('3 records')
  await overflow.selectOption('SAT')
  await editor.runAction(fields.row('7'), 'Increment')
  await expectAccessible(page)
  await editor.answer('Increment', { Amount: '1000' })
  await expect(fields.row('255')).toHaveText(/2\s*255\s*-1/)
  expect(await redis.bitfield('unit:2', 'GET', 'u8', 144)).toEqual([255])
})

test('Huge values open, scroll to their end and give way to another key, and little of them crosses', async ({
  page,
  redis,
}) => {
  await redis.setbit('b', 800_000_000, 1)
  const value = 'v'.repeat(2 << 20)
  for (let n = 0; n < 150; n++) await redis.hset('heavy', `f${n}`, value)
  await redis.sadd('small', 'hello')
  const received = await countReceivedBytes(page)

  const editor = await Editor.open(page, 'b')
  await viewTab(page, 'Bitmap').click()
  await expect(editor.summary).toHaveText('1 of 800,000,008 bits set')
  const { root, cursor } = bitGrid(page)
  await root.hover()
  await page.mouse.wheel(0, 1e9)
  await expect(root.getByText('800,000,000')).toBeInViewport()
  await editor.button('Next set bit').click()
  await expect(cursor).toHaveAccessibleName('Offset 800,000,000: set')
  await root.press('ControlOrMeta+End')
  await root.press('Space')
  await expect.poll(() => redis.getbit('b', 800_000_007)).toBe(1)

  await editor.show('heavy')
  const fields = editor.grid('Fields')
  await fields.root.press('End')
  await expect(fields.selectedRow).toContainText(/f149.*2 MB/)
  await new KeyTree(page).open('small')
  await expect(editor.grid('Members').row('hello')).toBeVisible()
  // Of 400 MB.
  expect(await received()).toBeGreaterThan(0)
  expect(await received()).toBeLessThan(1 << 20)
})
