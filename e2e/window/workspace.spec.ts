import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Grid } from './pages/grid'
import { KeyTree } from './pages/key-tree'
import { Palette } from './pages/palette'

const tabsOf = (page) => page.getByRole('tablist', { name: 'Open keys' }).getByRole('tab')

test('browsing reuses a tab, and a key that is kept stays beside it', async ({ page, redis }) => {
  await redis.mset('a', 1, 'b', 2, 'c', 3)
  await redis.multi().select(5).set('far', 4).exec()
  const [tree, tabs] = [new KeyTree(page), tabsOf(page)]
  await tree.key('a').click()
  await tree.key('b').dblclick()
  await tree.key('c').click()
  await expect(tabs).toHaveText(['b', 'c'])

  await tree.choose('Database', /^db5/)
  await tree.key('far').click()
  await expect(tabs).toHaveText(['db0b', 'db5far'])
  await tabs.first().click()
  await expect(page.getByRole('heading', { name: 'b', exact: true })).toBeVisible()
  await expect(tree.key('c')).toBeVisible()
  await expectAccessible(page)
  await tabs.first().press('Delete')
  await expect(tabs).toHaveText(['db5far'])
})

test('typed text outlasts another key and its own, and is dropped only when the user says so', async ({
  page,
  redis,
}) => {
  await redis.hset('h', 'f', 'old')
  await redis.set('other', 1)
  const [tree, tabs, grid] = [new KeyTree(page), tabsOf(page), new Grid(page, 'Fields')]
  await tree.key('h').click()
  await grid.type('f', 1, 'typed')
  await tree.key('other').click()
  await expect(tabs.first().getByRole('img', { name: 'Unsaved' })).toBeVisible()
  await tabs.first().press('Delete')
  await page
    .getByRole('dialog', { name: 'Discard your edit?' })
    .getByRole('button', { name: 'Cancel' })
    .click()

  await redis.del('h')
  await tabs.first().click()
  await page.getByRole('button', { name: 'Copy my text' }).click()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('typed')
  await redis.hset('h', 'f', 'old')
  await expect(grid.editor).toHaveValue('typed')
  await grid.editor.press('Enter')
  await expect.poll(() => redis.hget('h', 'f')).toBe('typed')
  await expect(page.getByRole('img', { name: 'Unsaved' })).toBeHidden()
})

test('the palette jumps to a key, and runs an action', async ({ page, redis }) => {
  await redis.mset('user:[7]:export', 1, 'user:7', 2, 'export', 3)
  const palette = new Palette(page)
  await palette.type('export')
  await expect(palette.options).toHaveText([/export$/, /user:\[7]:export/, /Export…/])
  await expectAccessible(page)
  await page.keyboard.press('Escape')
  await palette.run('[7]')
  await expect(page.getByRole('heading', { name: 'user:[7]:export' })).toBeVisible()
  await expect(new KeyTree(page).selected).toHaveAccessibleName('user:[7]:export')
  await palette.run('pause live')
  await expect(page.getByRole('button', { name: 'Resume live updates' })).toBeVisible()
})

test('settings and layout are there again after a restart', async ({ launch }, testInfo) => {
  const directory = testInfo.outputPath('data')
  const first = await launch({ directory })
  const edge = (page) => page.getByRole('separator', { name: 'Resize Keys' })
  await edge(first.page).press('ArrowRight')
  await first.page.getByRole('button', { name: 'Show the dock' }).click()
  await first.page.getByRole('button', { name: 'Settings' }).click()
  await expectAccessible(first.page)
  await first.page.getByLabel('Theme').selectOption('Dark')
  await expect.poll(() => readFile(join(directory, 'preferences.json'), 'utf8')).toContain('dark')
  await first.quit()

  const { page } = await launch({ directory })
  await expect(edge(page)).toHaveAttribute('aria-valuenow', '306')
  await expect(page.getByRole('button', { name: 'Hide the dock' })).toBeVisible()
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')
})

test.describe('on a Chinese system', () => {
  test.use({ locale: 'zh-CN' })

  test("the window and the workbench's refusals are in Chinese, until English is chosen", async ({
    page,
    redis,
  }) => {
    await redis.hset('h', 'f', 'old')
    await page.getByRole('tree', { name: '键' }).getByRole('treeitem', { name: 'h', exact: true }).click()
    const grid = new Grid(page, '字段')
    await grid.type('f', 1, 'mine')
    await redis.hset('h', 'f', 'theirs')
    await grid.editor.press('Enter')
    await expect(page.getByRole('alert')).toContainText('未写入任何内容')
    await grid.editor.press('Escape')

    await page.getByRole('button', { name: '设置', exact: true }).click()
    await page.getByLabel('语言').selectOption('English')
    await page.getByRole('button', { name: '完成' }).click()
    await expect(page.getByRole('tab', { name: 'Local store' })).toBeVisible()
  })
})
