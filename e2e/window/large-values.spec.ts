import { expect, test } from '../support/window-fixture'
import { Editor } from './pages/editors'
import { KeyTree } from './pages/key-tree'

const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => prefix + n)

test('the middle of a large set is reached by its thumb, and stays while an app adds', async ({
  page,
  redis,
}) => {
  await redis.sadd('large', numbered('old', 20_000))
  const editor = await Editor.open(page, 'large')
  const grid = editor.grid('Members')
  await grid.grabThumb()
  await grid.moveThumbToMiddle()
  await page.mouse.up()
  await expect.poll(() => grid.firstRowNumber()).toBeGreaterThan(9000)
  const [, members] = await redis.sscan('large', 0, 'COUNT', 30_000)
  const first = await grid.firstRowNumber()
  await expect(grid.rows.nth(5)).toHaveText(members[first + 5])

  await redis.sadd('large', numbered('new', 1000))
  await expect(editor.summary).toHaveText('21,000 members')
  await expect(grid.row(members[first + 5])).toBeInViewport()
})

test('pointing at a string loads its editor before the click', async ({ page, redis }) => {
  await redis.set('greeting', 'hello')
  await Promise.all([page.waitForRequest(/CodeEditor.*\.js/), new KeyTree(page).key('greeting').hover()])
})
