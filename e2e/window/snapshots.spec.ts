import { readFile, writeFile } from 'node:fs/promises'
import { expect, test } from '../support/window-fixture'
import { Shell } from './pages/shell'

/** Exports a store that holds `shared` and `filed`, then empties it. */
async function exportTwoKeys(app, redis) {
  const shell = new Shell(app.page)
  await redis.mset('shared', 'from the file', 'filed', '1')
  const file = await app.receiveFile(() => shell.exportButton.click())
  await expect(shell.dialog).toHaveAccessibleName('Exported 2 keys')
  await shell.press('Done')
  await redis.flushall()
  return { shell, file }
}

test('an exported file is imported into an empty store without a question', async ({ app, redis }) => {
  const { shell, file } = await exportTwoKeys(app, redis)
  await app.chooseFile(file, () => shell.importButton.click())
  await expect(shell.dialog).toHaveAccessibleName('Imported 2 keys')
  expect(await redis.mget('shared', 'filed')).toEqual(['from the file', '1'])
})

test('merging keeps the other keys and counts those it overwrote', async ({ app, redis }) => {
  const { shell, file } = await exportTwoKeys(app, redis)
  await redis.mset('shared', 'mine', 'own', '1')
  await app.chooseFile(file, () => shell.importButton.click())
  await shell.press('Merge')
  await expect(shell.dialog).toContainText('1 key of the same name')
  expect(await redis.mget('shared', 'filed', 'own')).toEqual(['from the file', '1', '1'])
})

test('replacing counts the keys of every database, and drops them only when confirmed', async ({
  app,
  redis,
}) => {
  const { shell, file } = await exportTwoKeys(app, redis)
  await redis.mset('a', '1', 'b', '2', 'c', '3')
  await redis.move('c', 5)
  const chooseReplace = async () => {
    await app.chooseFile(file, () => shell.importButton.click())
    await shell.dialog.getByRole('radio', { name: /^Replace/ }).check()
  }
  await chooseReplace()
  await shell.press('Cancel')
  expect((await redis.keys('*')).sort()).toEqual(['a', 'b'])

  await chooseReplace()
  await shell.press('Replace 3 keys')
  await expect(shell.dialog).toHaveAccessibleName('Imported 2 keys')
  expect((await redis.keys('*')).sort()).toEqual(['filed', 'shared'])
  await redis.select(5)
  expect(await redis.dbsize()).toBe(0)
})

test('a truncated file is refused with its cause, and replaces nothing', async ({ app, redis }) => {
  const { shell, file } = await exportTwoKeys(app, redis)
  await writeFile(file, (await readFile(file)).subarray(0, -12))
  await redis.set('own', '1')
  await app.chooseFile(file, () => shell.importButton.click())
  await shell.dialog.getByRole('radio', { name: /^Replace/ }).check()
  await shell.press('Replace 1 key')
  await expect(shell.dialog).toHaveAccessibleName('The import failed')
  await expect(shell.dialog).toContainText(/truncated|cut short|ends/)
  expect(await redis.keys('*')).toEqual(['own'])
})
