import { expect, test } from '../support/window-fixture'
import { KeyTree } from './pages/key-tree'

async function fill(redis, prefix: string, count: number) {
  for (let from = 0; from < count; from += 10_000) {
    const names = Array.from({ length: Math.min(10_000, count - from) }, (_, n) => from + n)
    await redis.mset(names.flatMap((n) => [prefix + String(n).padStart(6, '0'), 1]))
  }
}

test("an app's writes, deletions and expiries show by themselves", async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await expect(page.getByText('No keys in db0')).toBeVisible()
  await redis.mset('user:1', 'a', 'user:2', 'b', 'top', 'c')
  await keys.folder('user').click()
  await keys.expectRows(['user, 2 keys', 'user:1', 'user:2', 'top'])

  await redis.rpush('user:3', 'x')
  await redis.expire('user:3', 7300)
  await expect(keys.key('user:3')).toHaveAccessibleDescription(/^list, \d+ B, expires in 2 h 1 min$/)
  await expect(keys.key('user:3')).toHaveText(/L\s*3\s*2h\s*\d+ B/)

  await redis.del('top')
  await redis.pexpire('user:1', 1)
  await keys.expectRows(['user, 2 keys', 'user:2', 'user:3'])
  await redis.flushall()
  await keys.expectRows([])
})

test('a written row flashes, also when its size stays the same', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.mset('a', 1, 'b', 1)
  await keys.expectRows(['a', 'b'])
  const flashed: string[] = []
  await page.exposeFunction('noteFlash', (name) => flashed.push(name))
  await page.evaluate(() => {
    const { animate } = Element.prototype
    Element.prototype.animate = function (...args) {
      window.noteFlash(this.ariaLabel)
      return animate.apply(this, args)
    }
  })
  await redis.incr('b')
  await expect.poll(() => flashed).toEqual(['b'])
})

test('Partial counts: counts are exact among 200,000 keys, and the last of them can be reached', async ({
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await fill(redis, 'noise:', 200_000)
  await fill(redis, 'rare:', 25)
  await page.reload()
  await expect(keys.count).toHaveText('200,025 keys')
  await keys.expectRows(['noise, 200,000 keys', 'rare, 25 keys'])
  await keys.folder('noise').click()
  await expect(keys.key('noise:000000')).toBeVisible()
  await page.keyboard.press('End')
  await expect(keys.selected).toHaveAccessibleName('rare, 25 keys')
  await expect(keys.key('noise:199999')).toHaveAttribute('aria-posinset', '200000')
})

test('the row under the pointer holds still while keys arrive above it', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await fill(redis, 'm', 500)
  await keys.key('m000000').click()
  await page.keyboard.press('End')
  const row = keys.key('m000490')
  await row.hover()
  const before = await row.boundingBox()
  await fill(redis, 'a', 3000)
  await expect(row).toHaveAttribute('aria-posinset', '3491')
  expect(await row.boundingBox()).toEqual(before)
})

test('while live updates are paused, the tree and the open key wait', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.set('a', 1)
  await keys.open('a')
  const pause = page.getByRole('contentinfo').getByRole('button', { name: /live|pause/i })
  await pause.click()
  await redis.multi().del('a').mset('b', 1, 'c', 1, 'd', 1).exec()
  // The status bar goes on, and so tells when the window has heard of the writes.
  await expect(page.getByRole('contentinfo')).toContainText('3 keys')
  await redis.set('e', 1)
  await expect(page.getByRole('contentinfo')).toContainText('4 keys')
  await keys.expectRows(['a'])
  await expect(keys.button('Rename key')).toBeEnabled()

  await pause.click()
  await keys.expectRows(['b', 'c', 'd', 'e'])
  await expect(page.getByText('This key was deleted')).toBeVisible()
})

test('the keyboard moves, folds, opens and finds by name', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await fill(redis, 'big:', 1000)
  await redis.mset('cart:a:1', 1, 'zebra', 1)
  await keys.expectRows(['big, 1,000 keys', 'cart, 1 key', 'zebra'])
  await keys.filter.press('ArrowDown')
  for (const [key, name] of [
    ['ArrowDown', 'big, 1,000 keys'],
    ['ArrowDown', 'cart, 1 key'],
  ]) {
    await page.keyboard.press(key)
    await expect(keys.selected).toHaveAccessibleName(name)
  }
  await page.keyboard.press('ArrowRight')
  await expect(keys.selected).toHaveAttribute('aria-expanded', 'true')
  await page.keyboard.press('ArrowRight')
  await expect(keys.selected).toHaveAccessibleName('cart:a, 1 key')
  await page.keyboard.press('ArrowLeft')
  await expect(keys.selected).toHaveAccessibleName('cart, 1 key')
  await page.keyboard.press('ArrowLeft')
  await expect(keys.folder('cart:a')).toBeHidden()

  await page.keyboard.press('Home')
  await page.keyboard.press('Enter')
  await expect(keys.key('big:000000')).toBeVisible()
  await page.keyboard.press('z')
  await expect(keys.selected).toHaveAccessibleName('zebra')
  await page.keyboard.press('Enter')
  await expect(keys.header.getByRole('heading')).toHaveText('zebra')
})

test('Search as pattern: text is matched literally unless it is made a pattern', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.mset('row[7]', 1, 'row7', 2)
  await keys.filter.fill('row[7]')
  await keys.expectRows(['row[7]'])
  await keys.button('Match as a glob pattern').click()
  await keys.expectRows(['row7'])
  await keys.button('Match as a glob pattern').click()
  await keys.filter.fill('row*')
  await keys.button('Use as a pattern').click()
  await keys.expectRows(['row7', 'row[7]'])
})

test('a filter unfolds its few matches, counts them live, and leaves the tree as it was', async ({
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await redis.mset('u:red1', 1, 'u:blue', 1)
  await redis.rpush('u:red2', 'a')
  await keys.filter.fill('red')
  await keys.expectRows(['u, 2 keys', 'u:red1', 'u:red2'])
  await keys.choose('Type', 'List')
  await keys.expectRows(['u, 1 key', 'u:red2'])
  await redis.rpush('u:red3', 'a')
  await redis.rpush('u:green', 'a')
  await expect(keys.count).toHaveText('2 matching keys')
  await redis.set('u:red2', 'now a string')
  await keys.expectRows(['u, 1 key', 'u:red3'])

  await keys.filter.fill('nothing')
  await keys.button('Clear filter').click()
  await keys.expectRows(['u, 5 keys'])
  await expect(keys.filter).toHaveValue('')
})

test('each database has its own tree, and an edit touches no other', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.set('k', 'zero')
  await redis.select(5)
  await redis.mset('k', 'five', 'only5', 1)
  await keys.choose('Database', 'db5 2 keys')
  await keys.expectRows(['k', 'only5'])
  await keys.open('k')
  await keys.button('Delete key').click()
  await keys.answer('Delete')
  await keys.expectRows(['only5'])
  await redis.swapdb(0, 5)
  await keys.expectRows(['k'])
  expect(await redis.get('k')).toBe('zero')
})
