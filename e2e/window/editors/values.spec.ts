import { randomBytes } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import { gunzipSync, gzipSync } from 'node:zlib'
import { expectAccessible } from '../../support/accessibility'
import { expect, test } from '../../support/window-fixture'
import { Editor } from '../pages/editors'
import { ValueEditor } from '../pages/value-editor'

const latin1 = (text: string) => Buffer.from(text, 'latin1')
const png =
  'iVBORw0KGgoAAAANSUhEUgAAABAAAAAQCAIAAACQkWg2AAAAGUlEQVR4nGNkaGhgIAUwkaR6VMOohiGlAQBBvQEg5hFlkQAAAABJRU5ErkJggg=='

test('Numbers rounded: an edit of formatted JSON leaves the rest byte for byte', async ({ page, redis }) => {
  const json = '{"id":9007199254740993,"p":1.10,"n":1,"z":"\\u00e9\\/", "p":[1E2]}'
  await redis.set('j', json)
  const editor = await Editor.open(page, 'j')
  const value = new ValueEditor(page)
  await value.expectReading('JSON')
  await expect(value.text).toContainText('"id": 9007199254740993,')

  await value.retype('"n": 1', '"n": 2x')
  await value.save()
  await expect(editor.notice).toContainText('not valid as JSON at line 4, column 9')
  await page.keyboard.press('Delete')
  await value.save()
  await expect.poll(() => redis.get('j')).toBe(json.replace('"n":1', '"n":2'))

  await page.getByTitle('Fold', { exact: true }).last().click()
  await expect(value.text).not.toContainText('1E2')
  await editor.button('Find in the value').click()
  await expectAccessible(page)
})

test('Types changed by a decoder: MessagePack keeps its types, or is read-only', async ({ page, redis }) => {
  await redis.mset('m', latin1('\x81\xa1n\x07'), 'wide', latin1('\x81\xa1n\xd1\x00\x07'))
  const editor = await Editor.open(page, 'm')
  const value = new ValueEditor(page)
  await value.expectReading('MessagePack')
  await value.retype('7', '8')
  await value.save()
  await expect.poll(() => redis.getBuffer('m')).toEqual(latin1('\x81\xa1n\x08'))

  await editor.show('wide')
  await expect(page.getByRole('note')).toContainText('would change bytes that you did not edit')
  await expect(value.text).not.toBeEditable()
  await value.format.selectOption('JSON')
  await expect(editor.notice).toContainText('This value is not valid JSON.')
  await value.expectReading('MessagePack')
})

test('an unsaved edit comes along to another format, and waits there with its key', async ({
  page,
  redis,
}) => {
  await redis.mset('m', latin1('\x81\xa1n\x07'), 'other', 'x')
  const editor = await Editor.open(page, 'm')
  const value = new ValueEditor(page)
  await value.retype('7', '9')
  await value.format.selectOption('Hex')
  await expect(value.text).toHaveText('81 a1 6e 09')
  await editor.button('Revert').click()
  await expect(value.text).toHaveText('81 a1 6e 07')

  await value.retype('6e', '6d')
  await value.format.selectOption('Detect again')
  await expect(value.text).toContainText('"m": 7')
  await editor.tab('Bitmap').click()
  await editor.tab('Value').click()
  await expect(value.text).toContainText('"m": 7')
  await editor.show('other')
  await expect(value.text).toHaveText('x')
  await editor.show('m')
  await editor.button('Save').click()
  await expect.poll(() => redis.getBuffer('m')).toEqual(latin1('\x81\xa1m\x07'))
})

test("a list's element is edited through its layers, and its dialog asks before it discards", async ({
  page,
  redis,
}) => {
  await redis.rpush('l', gzipSync('{"items":3}').toString('base64'))
  const editor = await Editor.open(page, 'l')
  const value = new ValueEditor(page)
  const row = editor.grid('Elements').row('0')
  await row.hover()
  await editor.runAction(row, 'Open value')
  await value.expectReading('JSON', 'Base64 › gzip')
  await value.retype('3', '4')
  await expectAccessible(page)

  await value.text.press('Escape')
  await expect(editor.dialog).toHaveAccessibleName('Discard your edit?')
  await editor.answer('Cancel')
  await value.save()
  await expect(editor.dialog).toBeHidden()
  expect(gunzipSync(Buffer.from((await redis.lindex('l', 0))!, 'base64')).toString()).toBe('{"items":4}')
})

test('a large value goes to a file, and a file replaces it and shows as an image', async ({
  app,
  page,
  redis,
}, testInfo) => {
  const large = randomBytes(5 << 20)
  await redis.set('blob', large, 'PX', 900_500)
  const expiry = await redis.pexpiretime('blob')
  const editor = await Editor.open(page, 'blob')
  const saved = await app.receiveFile(() => editor.button('Export the value to a file').click(), 'bin')
  await expect.poll(() => readFileSync(saved).equals(large)).toBe(true)

  const picture = testInfo.outputPath('teal.png')
  writeFileSync(picture, png, 'base64')
  await app.chooseFile(picture, () => editor.button('Import the value from a file').click())
  await expect(editor.dialog).toContainText('Its 5,242,880 bytes will be replaced by teal.png (82 B).')
  await editor.answer('Replace')
  await expect(page.getByRole('figure')).toContainText('16 × 16')
  expect((await redis.getBuffer('blob'))!.toString('base64')).toBe(png)
  expect(await redis.pexpiretime('blob')).toBe(expiry)
  await expect(page.getByText('Exported 5 MB')).toBeVisible()
  await expectAccessible(page)
})
