import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Grid } from './pages/grid'
import { showPage } from './pages/layout'
import { Shell } from './pages/shell'

test('a checkpoint is saved, compared with now, returned to and deleted', async ({ page, redis }) => {
  const shell = new Shell(page)
  const list = new Grid(page, 'Checkpoints')
  await redis.mset('edited', 'old', 'gone', 1)
  await redis.call('KEYGLASS', 'CHECKPOINT', 'SAVE', 'from the suite')
  await showPage(page, 'Checkpoints')
  await shell.press('Save a checkpoint…')
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill('mine')
  await expectAccessible(page)
  await page.keyboard.press('Enter')
  await expect(list.rows).toHaveText([/^mine/, /^from the suite/])
  await redis.call('KEYGLASS', 'CHECKPOINT', 'DELETE', 'from the suite')
  await expect(list.rows).toHaveText([/^mine/])
  await expectAccessible(page)

  await redis.multi().mset('edited', 'new', 'a', 1, 'b', 1).del('gone').exec()
  await shell.press('Compare with now')
  await expect(new Grid(page, 'Keys that differ').rows).toHaveText([/~edited/, /\+a/, /\+b/, /−gone/])
  await shell.press('Close')

  await shell.press('Return to it…')
  await expect(shell.dialog.getByRole('status')).toHaveText(
    /2 keys will be deleted.*1 key will change back.*1 key will come back/,
  )
  await expectAccessible(page)
  await shell.press('Return to it')
  await expect(shell.dialog).toBeHidden()
  expect(await redis.mget('edited', 'gone', 'a')).toEqual(['old', '1', null])

  await list.root.press('Delete')
  await shell.dialog.getByRole('button', { name: 'Delete' }).click()
  await expect(page.getByRole('heading', { name: 'No checkpoints yet' })).toBeVisible()
  expect(await redis.call('KEYGLASS', 'CHECKPOINT', 'LIST')).toEqual([])
})

test('a jump says what it will expire, moves the countdowns and is undone', async ({ page, redis }) => {
  const shell = new Shell(page)
  const banner = page.getByRole('region', { name: 'The clock is off real time' })
  const countdown = page.getByRole('region', { name: 'Expiry' })
  await redis.call('KEYGLASS', 'CLOCK', 'FREEZE')
  await expect(banner).toContainText('The clock is frozen.')
  await redis
    .multi()
    .set('lock', 1, 'EX', 600)
    .set('session', 1, 'EX', 9000)
    .hset('user', 'a', 1, 'b', 1)
    .exec()
  await redis.call('HEXPIRE', 'user', 60, 'FIELDS', 1, 'a')
  const deadline = await redis.pexpiretime('lock')
  await page.getByRole('treeitem', { name: /^session/ }).click()
  await expect(countdown).toContainText('2 h 30 min')

  await shell.press('Clock: Frozen')
  await page.getByRole('textbox', { name: 'Advance by' }).fill('45m')
  await expect(shell.dialog.getByRole('status')).toHaveText('1 key will expire. 1 hash field will expire.')
  await expectAccessible(page)
  await shell.press('Advance 45 min')
  await expect(countdown).toContainText('1 h 45 min')
  expect([await redis.exists('lock'), await redis.hkeys('user')]).toEqual([0, ['b']])
  await expectAccessible(page)

  await shell.press('Undo jump')
  await expect(countdown).toContainText('2 h 30 min')
  expect([await redis.pexpiretime('lock'), await redis.hlen('user')]).toEqual([deadline, 2])

  await redis.call('KEYGLASS', 'CLOCK', 'ADVANCE', 3_630_000)
  await expect(countdown).toContainText('1 h 29 min')
  await shell.press('Reset to real time')
  await expect(banner).toBeHidden()
  await expect(countdown).toContainText('1 h 29 min')
  expect(Math.floor((await redis.ttl('session')) / 60)).toBe(89)
})
