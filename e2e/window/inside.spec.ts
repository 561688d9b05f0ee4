import type { Locator } from '@playwright/test'
import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Inspector } from './pages/inspector'
import { KeyTree } from './pages/key-tree'

const numbers = (count: number) => Array.from({ length: count }, (_, n) => n)
const rowsOf = (dialog: Locator, name: string) => dialog.getByRole('grid', { name }).getByRole('row')

test('a listpack shows its bytes, and becomes a table under a lowered threshold', async ({ page, redis }) => {
  const inspector = new Inspector(page)
  await redis.hset('user', 'name', 'Ada', 'age', 36)
  await new KeyTree(page).open('user')
  await expect(inspector.inside).toContainText('4 entries in 25 B')

  await inspector.encoding.getByRole('button', { name: 'Edit hash-max-listpack-entries' }).click()
  const setting = page.getByRole('dialog', { name: 'hash-max-listpack-entries' })
  await setting.getByRole('textbox').fill('few')
  await page.keyboard.press('Enter')
  await expect(setting.getByRole('alert')).toContainText("couldn't be parsed into an integer")
  await expectAccessible(page)
  await setting.getByRole('textbox').fill('2')
  await page.keyboard.press('Enter')
  await expect(inspector.encoding).toContainText('2 of 2 fields')
  expect(await redis.config('GET', 'hash-max-listpack-entries')).toContain('2')

  const dialog = await inspector.lookInside()
  await rowsOf(dialog, 'Bytes').getByText('41', { exact: true }).click()
  await expect(dialog.getByRole('row', { selected: true })).toHaveText(/12\s*value\s*str6\s*5\s*Ada/)
  await expectAccessible(page)

  await redis.hset('user', 'city', 'Lisbon')
  await expect(dialog).toContainText('3 of 8 slots')
  await expect(rowsOf(dialog, 'Slots').filter({ hasText: /name|age|city/ })).toHaveCount(3)
  await expectAccessible(page)
})

test("a skiplist's picture shows whole names where there is room", async ({ page, redis }) => {
  await redis.config('SET', 'zset-max-listpack-entries', 0)
  await redis.zadd('board', ...numbers(3).flatMap((n) => [n, `player:1000${n}`]))
  await new KeyTree(page).open('board')
  const dialog = await new Inspector(page).lookInside()
  const picture = dialog.getByRole('img', { name: 'The towers along the search' })
  await expect(picture.locator('.sought .name')).toHaveText('player:10001')
})

test("a skiplist shows the search for a member, and a quicklist each node's entries", async ({
  page,
  redis,
}) => {
  const [keys, inspector] = [new KeyTree(page), new Inspector(page)]
  await redis.zadd('board', ...numbers(900).flatMap((n) => [n, `p${n}`]))
  await redis.config('SET', 'list-max-listpack-size', 100)
  await redis.rpush('queue', ...numbers(250).map((n) => `job${n}`))

  await keys.open('board')
  const dialog = await inspector.lookInside()
  await dialog.getByRole('textbox', { name: 'Search for a member' }).fill('p777')
  await expect(dialog.getByRole('status')).toHaveText(/^p777 is found .* = 777\.$/)
  await redis.zrem('board', 'p0')
  await expect(dialog.getByRole('status')).toContainText(`= ${await redis.zrank('board', 'p777')}.`)
  await expectAccessible(page)
  await dialog.getByRole('button', { name: 'Close' }).click()

  await keys.open('queue')
  await inspector.lookInside()
  await rowsOf(dialog, 'Nodes').filter({ hasText: '200' }).click()
  await expect(rowsOf(dialog, 'Entries').nth(3)).toContainText('job200')
  await expectAccessible(page)
})
