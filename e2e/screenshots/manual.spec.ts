import { renameSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import type { Locator, Page } from '@playwright/test'
import { expect, test } from '../support/window-fixture'
import { Grid } from '../window/pages/grid'
import { HistoryPanel } from '../window/pages/history'
import { Inspector } from '../window/pages/inspector'
import { KeyTree } from '../window/pages/key-tree'
import { showPage } from '../window/pages/layout'
import { Shell } from '../window/pages/shell'
import { Transfer } from '../window/pages/transfer'

async function shoot(page: Page, name: string, part?: Locator) {
  await page.mouse.move(0, 0)
  const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url))
  // Or what lies behind a dialog would show at its rounded corners.
  const style = '.n-modal-mask { background: white !important }'
  await (part ?? page).screenshot({ path, style, animations: 'disabled' })
}

test.beforeEach(async ({ page, redis }) => {
  const shell = new Shell(page)
  await shell.press('Load sample data')
  await shell.press('Dismiss the guide')
  await expect(page.getByText(/^Loaded \d+ sample keys/)).toBeHidden()
  await redis.client('SETNAME', 'checkout')
})

test('the window', async ({ page, redis }) => {
  await new KeyTree(page).open('rank:bestsellers')
  const history = await HistoryPanel.open(page)
  await redis.expire('rank:bestsellers', 7 * 86_400)
  await redis.hset('user:1001', 'city', 'Porto')
  await redis.hincrby('cart:1001', 'book:2', 1)
  await redis.incr('stats:page-views')
  await redis.del('lock:restock')
  await redis.zincrby('rank:bestsellers', 25, 'Dracula')
  await expect(history.change('Dracula').first()).toContainText('ZINCRBY')
  await expect(new Inspector(page).countdown).toBeVisible()
  await expect(page.getByRole('row', { name: /Dracula.*163/ })).toHaveCount(2)
  await shoot(page, 'window')
})

test('history', async ({ page, redis }) => {
  await page.setViewportSize({ width: 1640, height: 760 })
  await redis.hincrby('cart:1001', 'book:2', 1)
  await redis.zincrby('rank:bestsellers', 2, 'Frankenstein')
  await redis.hset('user:1001', 'city', 'Porto')
  await redis.del('cart:1001')
  await redis.client('SETNAME', 'mailer')
  await redis.lpop('queue:emails')
  const history = await HistoryPanel.open(page)
  await history.change('Lisbon → Porto').click()
  await expect(history.after).toHaveText('Porto')
  await shoot(page, 'history', history.root)
})

test('inside a skiplist', async ({ page, redis }) => {
  await redis.zadd('players', ...Array.from({ length: 200 }, (_, n) => [25 * n, `p${n}`]).flat())
  await new KeyTree(page).open('players')
  const dialog = await new Inspector(page).lookInside()
  await dialog.getByRole('textbox', { name: 'Search for a member' }).fill('p11')
  await page.setViewportSize({ width: 1040, height: 640 })
  await expect(dialog.getByRole('status')).toContainText('is found')
  await shoot(page, 'inside', dialog)
})

test('memory', async ({ page }) => {
  const memory = await showPage(page, 'Memory')
  await expect(memory.getByRole('option', { name: /^orders/ })).toBeVisible()
  await shoot(page, 'memory', memory)
})

test('comparing', async ({ app, page, redis }) => {
  const shell = new Shell(page)
  const transfer = new Transfer(app)
  const snapshot = test.info().outputPath('monday.rdb')
  await transfer.startExport()
  renameSync(await transfer.finishExport(/^Export/), snapshot)
  await redis.hset('user:1001', { city: 'Porto', phone: '+351 22 000 0000' })
  await redis.hdel('user:1001', 'voucher')
  await redis.zincrby('rank:bestsellers', 2, 'Frankenstein')
  await redis.hset('cart:1007', 'book:4', 1)
  await redis.del('cart:1001', 'lock:restock')

  await page.setViewportSize({ width: 1120, height: 480 })
  await shell.press('Compare…')
  await app.chooseFile(snapshot, () => shell.dialog.getByRole('button', { name: 'Open a snapshot…' }).click())
  await new Grid(page, 'Keys that differ').rows.getByText('user:1001').click()
  await expect(new Grid(page, 'Differences in the key').rows).toHaveCount(3)
  await shoot(page, 'compare', shell.dialog)
})
