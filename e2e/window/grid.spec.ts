import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from '@playwright/test'
import vue from '@vitejs/plugin-vue'
import { build, preview } from 'vite'
import { Grid } from './pages/grid'

const valueColumn = 2
let outDir, server

test.skip(Boolean(process.env.KEYGLASS_TEST_ELECTRON), 'The grid’s own page needs a browser.')

test.beforeAll(async () => {
  outDir = await mkdtemp(join(tmpdir(), 'keyglass-grid-'))
  const root = join(import.meta.dirname, 'grid-page')
  const config = { root, configFile: false, logLevel: 'error', plugins: [vue()], build: { outDir } }
  await build(config)
  server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } })
})

test.afterAll(async () => {
  await server.close()
  await rm(outDir, { recursive: true })
})

async function open(page, rows) {
  await page.goto(`${server.resolvedUrls.local[0]}?rows=${rows}`)
  const otherApp = (action, ...args) =>
    page.evaluate(([action, args]) => window.otherApp[action](...args), [action, args])
  return { grid: new Grid(page, 'Rows'), otherApp }
}

const topOf = async (locator) => (await locator.boundingBox()).y

test('the keyboard reaches the ten millionth row, with one screenful in the page', async ({ page }) => {
  const { grid } = await open(page, 10_000_000)
  await grid.row('row-0').click()
  await page.keyboard.press('End')
  await expect(grid.selectedRow).toContainText('row-9999999')
  await expect(grid.selectedRow).toBeInViewport({ ratio: 1 })
  await page.keyboard.press('ArrowUp')
  await expect(grid.selectedRow).toContainText('row-9999998')
  expect(await grid.rows.count()).toBeLessThan(50)
  await page.keyboard.press('Home')
  await page.keyboard.press('PageDown')
  await page.keyboard.press('PageUp')
  await expect(grid.selectedRow).toContainText('row-0')
})

test('the thumb spans the whole list, while the wheel still moves by the pixel', async ({ page }) => {
  const { grid } = await open(page, 10_000_000)
  await page.locator('.scroll-thumb').hover()
  await page.mouse.down()
  await page.mouse.move(300, page.viewportSize().height - 1)
  await page.mouse.up()
  await expect(grid.row('row-9999999')).toBeVisible()
  const before = await topOf(grid.row('row-9999990'))
  await page.mouse.wheel(0, -40)
  await expect.poll(() => topOf(grid.row('row-9999990'))).toBe(before + 40)
})

test('a scroll draws only the rows that it brings, and buttons only where they show', async ({ page }) => {
  const { grid } = await open(page, 1000)
  const takeDrawn = () => page.evaluate(() => window.takeDrawn())
  await expect(grid.row('row-20')).toBeVisible()
  const shown = await grid.rows.count()
  await takeDrawn()
  await grid.root.dispatchEvent('wheel', { deltaY: 52 })
  await expect(grid.row('row-1')).toBeHidden()
  expect((await takeDrawn()).sort()).toEqual([`row-${shown}`, `row-${shown + 1}`])

  await grid.row('row-5').click()
  await grid.row('row-7').hover()
  await expect(grid.rows.filter({ has: page.getByRole('button') })).toHaveText([/row-5/, /row-7/])
})

test('typing a name selects its row', async ({ page }) => {
  const { grid, otherApp } = await open(page, 100)
  await otherApp('prepend', ['apple', 'plum', 'pear'])
  await grid.root.focus()
  await page.keyboard.type('pe')
  await expect(grid.selectedRow).toContainText('pear')
})

test('the selection and the row under the pointer stay when rows arrive above', async ({ page }) => {
  const { grid, otherApp } = await open(page, 1000)
  await grid.row('row-5').click()
  const before = await topOf(grid.row('row-5'))
  await otherApp('prepend', ['a', 'b', 'c'])
  await expect(grid.selectedRow).toHaveAttribute('aria-rowindex', '10')
  await expect(grid.selectedRow).toContainText('row-5')
  expect(await topOf(grid.row('row-5'))).toBe(before)
})

test('only a changed row flashes', async ({ page }) => {
  const { grid } = await open(page, 10)
  await expect(grid.rows).toHaveCount(10)
  const flashing = await page.evaluate(async () => {
    await window.otherApp.set('row-3', 'new')
    await new Promise(requestAnimationFrame)
    return document
      .getAnimations()
      .flatMap(({ id, effect }) => (id === 'flash' ? effect.target.textContent : []))
  })
  expect(flashing).toEqual([expect.stringContaining('row-3')])
})

test('Enter edits and saves, Escape cancels, and the focus returns to the grid', async ({ page }) => {
  const { grid } = await open(page, 10)
  await grid.row('row-1').click()
  await page.keyboard.press('Enter')
  await expect(grid.editor).toBeFocused()
  await page.keyboard.type('dropped')
  await page.keyboard.press('Escape')
  await expect(grid.root).toBeFocused()
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(grid.editor).toBeFocused()
  await page.keyboard.type('kept')
  await page.keyboard.press('Enter')
  await expect(grid.cell('row-2', valueColumn)).toHaveText('kept')
  await expect(grid.cell('row-1', valueColumn)).toHaveText('old')
  await expect(grid.root).toBeFocused()
})

test('an open edit follows its row, not its row number', async ({ page }) => {
  const { grid, otherApp } = await open(page, 3)
  await grid.type('row-0', valueColumn, 'mine')
  await otherApp('prepend', ['a'])
  await expect(grid.editor).toBeFocused()
  await page.keyboard.press('Enter')
  await expect(grid.cell('row-0', valueColumn)).toHaveText('mine')
  await expect(grid.cell('a', valueColumn)).toHaveText('old')
})

test('a conflict keeps the typed text and writes nothing until the user overwrites', async ({ page }) => {
  const { grid, otherApp } = await open(page, 3)
  await grid.type('row-1', valueColumn, 'mine')
  await otherApp('set', 'row-1', 'theirs')
  await grid.editor.press('Enter')
  await expect(page.getByRole('alert')).toContainText('It is now theirs')
  await expect(grid.editor).toHaveValue('mine')
  await page.getByRole('button', { name: 'Overwrite' }).click()
  await expect(grid.cell('row-1', valueColumn)).toHaveText('mine')
  await expect(grid.editor).toBeHidden()
})

test('typed text outlasts its row, and a double click on another', async ({ page }) => {
  const { grid, otherApp } = await open(page, 3)
  await otherApp('prepend', ['doomed'])
  await grid.type('doomed', valueColumn, 'mine')
  await otherApp('remove', 'doomed')
  await expect(grid.root).toContainText('no longer in view')
  await grid.cell('row-1', valueColumn).dblclick()
  await expect(grid.editor).toHaveValue('mine')
})

test('the Delete key acts on the selected row, and not from inside an edit', async ({ page }) => {
  const { grid, otherApp } = await open(page, 0)
  await otherApp('prepend', ['a', 'b'])
  await grid.type('a', valueColumn, 'text')
  await page.keyboard.press('Backspace')
  await page.keyboard.press('Escape')
  await expect(grid.rows).toHaveCount(2)
  await page.keyboard.press('Delete')
  await expect(grid.row('a')).toBeHidden()
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Delete')
  await expect(page.getByRole('status')).toHaveText('Nothing here')
})

test('a click elsewhere ends an untouched edit, and gets the focus', async ({ page }) => {
  const { grid } = await open(page, 3)
  const elsewhere = page.getByRole('textbox', { name: 'Elsewhere' })
  await grid.cell('row-1', valueColumn).dblclick()
  await expect(grid.editor).toBeFocused()
  await elsewhere.click()
  await expect(grid.editor).toBeHidden()
  await expect(elsewhere).toBeFocused()
})
