import { expect, test } from '../../support/window-fixture'
import { Editor } from '../pages/editors'

test('Line ends changed: mixed line ends, other bytes and the expiry outlast an edit', async ({
  page,
  redis,
}) => {
  await redis.set('t', 'first')
  const editor = await Editor.open(page, 't')
  await redis.set('t', Buffer.from('a\r\nb\n\xfe', 'latin1'), 'PX', 900_500)
  const expiry = await redis.pexpiretime('t')
  await expect(editor.value).toHaveText('a\\x0d\nb\n\\xfe', { useInnerText: true })

  await editor.value.press('ControlOrMeta+Home')
  await editor.value.press('Delete')
  await editor.value.press('c')
  await editor.button('Save').click()
  await expect.poll(async () => (await redis.getBuffer('t'))!.toString('latin1')).toBe('c\r\nb\n\xfe')
  expect(await redis.pexpiretime('t')).toBe(expiry)
  await expect(editor.button('Save')).toBeDisabled()
})

test('typed text outlasts a write by an app, and replaces it only when told to', async ({ page, redis }) => {
  await redis.set('s', 'old')
  const editor = await Editor.open(page, 's')
  await editor.value.fill('mine')
  await redis.set('s', 'theirs')
  await expect(editor.notice).toContainText('It is now theirs')
  await editor.value.press('ControlOrMeta+Enter')
  await expect(editor.notice).toContainText('Nothing was written')
  await expect(editor.value).toHaveText('mine')
  expect(await redis.get('s')).toBe('theirs')

  await editor.button('Overwrite').click()
  await expect.poll(() => redis.get('s')).toBe('mine')
  await expect(editor.notice).toBeHidden()
})

test('typed text waits with its own key while another is open', async ({ page, redis }) => {
  await redis.mset('one', '1', 'two', '2')
  const editor = await Editor.open(page, 'one')
  await editor.value.fill('mine')
  await editor.show('two')
  await expect(editor.value).toHaveText('2')
  await editor.show('one')
  await expect(editor.value).toHaveText('mine')
  await editor.button('Save').click()
  await expect.poll(() => redis.mget('one', 'two')).toEqual(['mine', '2'])
})

test('Preview saved over the whole: saving what is shown of a 20 MB string keeps the rest', async ({
  page,
  redis,
}) => {
  const value = '123456789\n'.repeat(2 << 20)
  await redis.set('big', value)
  const editor = await Editor.open(page, 'big')
  await expect(page.getByText('Bytes 0 to 65,535')).toBeVisible()
  await editor.value.press('ControlOrMeta+a')
  await page.keyboard.insertText('new start')
  await editor.button('Save').click()
  await expect.poll(() => redis.strlen('big')).toBe(value.length - 65_536 + 9)
  expect((await redis.get('big')) === `new start${value.slice(65_536)}`).toBe(true)
})

test('a key reborn as another type gets the editor of that type', async ({ page, redis }) => {
  await redis.set('r', '1')
  const editor = await Editor.open(page, 'r')
  await redis.multi().del('r').rpush('r', 'a').exec()
  await expect(editor.grid('Elements').row('a')).toBeVisible()
})

test('huge values open, scroll and give way to another key', async ({ page, redis }) => {
  await redis.setrange('bits', 100_000_000, '\x80')
  const value = 'v'.repeat(2 << 20)
  for (let n = 0; n < 150; n++) await redis.hset('heavy', `f${n}`, value)
  await redis.set('small', 'hello')

  const editor = await Editor.open(page, 'bits')
  await expect(editor.summary).toContainText('100,000,002 bytes')
  await editor.show('heavy')
  const fields = editor.grid('Fields')
  await fields.root.press('End')
  await fields.cell('f149', 1).dblclick()
  await editor.value.press('!')
  await editor.answer('Save')
  await expect.poll(async () => (await redis.hget('heavy', 'f149')) === `!${value}`).toBe(true)
  await editor.show('small')
  await expect(editor.value).toHaveText('hello')
})
