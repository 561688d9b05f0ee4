import { readFile, writeFile } from 'node:fs/promises'
import { expect, test } from '../support/window-fixture'
import { Editor } from './pages/editors'

async function fileWith(content: string) {
  const path = test.info().outputPath('scores.csv')
  await writeFile(path, content)
  return path
}

test('the rows that a filter shows are exported, and can replace the hash', async ({ app, redis }) => {
  await redis.hset('user', 'name', 'Ada', 'nickname', '=1+1', 'city', 'Lisbon')
  const editor = await Editor.open(app.page, 'user')
  await editor.input('Filter fields').fill('name')
  await expect(editor.summary).toHaveText('2 of 3 fields')
  const file = await app.receiveFile(() => editor.button('Export fields as CSV').click())
  await expect(app.page.getByText('Exported 2 rows')).toBeVisible()
  expect(await readFile(file, 'utf8')).toBe(
    "\ufefffield,value,expires_at\r\nname,Ada,\r\nnickname,'=1+1,\r\n",
  )

  await app.chooseFile(file, () => editor.button('Import CSV').click())
  await expect(editor.dialog).toContainText('2 fields to import, of which 2 will be overwritten.')
  await editor.dialog.getByText('Replace them').click()
  await editor.answer('Replace 3 fields')
  await expect(editor.summary).toHaveText('2 of 2 fields')
  expect(await redis.hgetall('user')).toEqual({ name: 'Ada', nickname: '=1+1' })
})

test("a spreadsheet's file becomes a sorted set, once its doubtful number is settled", async ({
  app,
  redis,
}) => {
  const editor = new Editor(app.page)
  const choose = async (picker: RegExp, choice: RegExp) => {
    await editor.dialog.getByRole('button', { name: picker }).click()
    await app.page.getByRole('menuitemradio', { name: choice }).click()
  }
  const file = await fileWith(
    'Season 2030;;\r\n;;\r\nPlayer;Team;Score\r\nAda;red;1,250\r\nBo;blue;7\r\nTotal;;8\r\n',
  )
  await app.chooseFile(file, () => editor.button('New key from CSV').click())
  await expect(editor.dialog.getByRole('row').nth(1).getByRole('cell')).toHaveText([
    '4',
    'Ada',
    'red',
    '1,250',
  ])
  await expect(editor.notice).toContainText('Line 4 has the score "1,250"')
  await expect(editor.button('Import')).toBeDisabled()

  await choose(/^Decimal mark/, /^Comma/)
  await choose(/^Member/, /^Team/)
  await expect(editor.dialog.getByRole('checkbox', { name: /^Leave out line 6/ })).toBeChecked()
  await editor.answer('Import', { 'Key name': 'teams' })
  await expect(editor.summary).toHaveText('2 members')
  expect(await redis.zrange('teams', 0, -1, 'WITHSCORES')).toEqual(['red', '1.25', 'blue', '7'])
})
