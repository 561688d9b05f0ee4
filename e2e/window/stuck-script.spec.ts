import { WireClient } from '../../engine/testing/wire-client'
import { expect, test } from '../support/window-fixture'
import { Shell } from './pages/shell'

test.use({ store: { settings: { 'busy-reply-threshold': '1' } } })

/** Lua cannot yield inside a comparison, so the store's thread hears nothing more. */
const DEAF_LOOP =
  'table.sort({1, 2}, function() while true do pcall(function() while true do end end) end end)'

const outcomeOf = (reply: Promise<unknown>) => reply.catch((error) => error.message)

test('Stop says that the writes stay, and ends a script that SCRIPT KILL cannot', async ({ page, redis }) => {
  const shell = new Shell(page)
  await expect(shell.firstRun).toBeVisible()
  const outcome = outcomeOf(redis.eval("redis.call('SET', 'half', 'done') while true do end", 0))
  await expect(shell.scriptNotice).toContainText('has already written')
  await expect(shell.statusBar).toContainText('0 keys')

  await shell.press('Stop…')
  await expect(shell.dialog).toContainText('What it has written so far stays in the store')
  await shell.press('Cancel')
  await expect(shell.dialog).toBeHidden()
  await shell.press('Stop…')
  await shell.press('Stop script')
  expect(await outcome).toMatch(/^ERR Script stopped by user in Keyglass/)
  await expect(shell.scriptNotice).toBeHidden()
  await expect(shell.statusBar).toContainText('1 key')
  expect(await redis.get('half')).toBe('done')
})

test('a window opened later can stop a script that never yields', async ({ page, redis }) => {
  const shell = new Shell(page)
  const outcome = outcomeOf(redis.eval(DEAF_LOOP, 0))
  await expect(shell.scriptNotice).toBeVisible()
  await page.reload()

  await shell.press('Stop…')
  await expect(shell.dialog).toContainText('It has written nothing')
  await shell.press('Stop script')
  expect(await outcome).toMatch(/^ERR Script stopped/)
  await expect(shell.firstRun).toBeVisible()
  expect(await redis.eval('return 1', 0)).toBe(1)
})

test('the question goes away when the script ends by other means', async ({ page, redis }) => {
  const shell = new Shell(page)
  const other = redis.duplicate()
  await other.ping()
  const outcome = outcomeOf(redis.eval('while true do end', 0))
  await shell.press('Stop…')
  await expect(shell.dialog).toBeVisible()
  await other.script('KILL')
  other.disconnect()
  expect(await outcome).toMatch(/^ERR Script killed/)
  await expect(shell.dialog).toBeHidden()
})

test('quitting ends a script that never yields, and saves the store', async ({ launch }, testInfo) => {
  const options = { directory: testInfo.outputPath('data'), settings: { 'busy-reply-threshold': '1' } }
  const app = await launch(options)
  const client = await WireClient.connect(app.port)
  await client.call('SET kept 1')
  const outcome = outcomeOf(client.call(['EVAL', DEAF_LOOP, 0]))
  await expect(new Shell(app.page).scriptNotice).toBeVisible()
  await app.quit()
  await outcome
  await expect(new Shell((await launch(options)).page).statusBar).toContainText('1 key')
})
