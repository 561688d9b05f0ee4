import { expectAccessible } from '../../support/accessibility'
import { expect, test } from '../../support/window-fixture'
import { Editor, saveCell } from '../pages/editors'

test("a leaderboard is edited, incremented, added to and deleted from, and shows an app's writes", async ({
  page,
  redis,
}) => {
  await redis.zadd('board', 10, 'ann', 20, 'bob', 30, 'cy')
  const editor = await Editor.open(page, 'board')
  const board = editor.grid('Leaderboard')

  await saveCell(board, 'ann', 2, '1234.5')
  await expect(board.rows.first()).toHaveText(/1\s*ann\s*1,234\.5/)

  await editor.runAction(board.row('bob'), 'Increment score')
  await editor.answer('Increment', { Amount: '-5' })
  await editor.runAction(board.row('cy'), 'Delete member')
  await editor.answer('Delete')
  await editor.button('Add member').click()
  await editor.answer('Add', { Member: 'dee', Score: '7' })
  await expect(board.selectedRow).toContainText('dee')
  expect(await redis.zrange('board', 0, '-1', 'WITHSCORES')).toEqual([
    'dee',
    '7',
    'bob',
    '15',
    'ann',
    '1234.5',
  ])

  await redis.zincrby('board', 5000, 'dee')
  await expect(board.cell('dee', 0)).toHaveText('1')
})

test('a leaderboard finds a member, turns around and narrows to a range of scores', async ({
  page,
  redis,
}) => {
  await redis.zadd('board', ...Array.from({ length: 5000 }, (_, n) => [n, `p${n}`]).flat())
  const editor = await Editor.open(page, 'board')
  const board = editor.grid('Leaderboard')

  await editor.input('Find member').fill('p1234')
  await expect(editor.summary).toContainText('found at rank 3,766')
  await expect(board.selectedRow).toContainText('p1234')

  await editor.button('Score').click()
  await expect(editor.summary).toContainText('found at rank 1,235')
  await expect(board.selectedRow).toContainText('p1234')

  await editor.input('Lowest score').fill('(100')
  await editor.input('Highest score').fill('102')
  await expect(board.rows).toHaveText([/102\s*p101/, /103\s*p102/])
})

test('sorted sets are united with weights and an aggregate', async ({ page, redis }) => {
  await redis.zadd('board', 10, 'ann', 20, 'bob')
  await redis.zadd('bonus', 7, 'ann', 1, 'cy')
  const editor = await Editor.open(page, 'board')
  await editor.button('Combine').click()
  await editor.choose('Unite')
  await editor.pickKey('bonus')
  await editor.input('Weight of bonus').fill('3')
  await editor.choose('Highest')
  await expect(editor.dialog.getByRole('list', { name: 'Result' })).toHaveText('ann21bob20cy3')
  await expectAccessible(page)
  await editor.answer('Store', { 'Store in': 'total' })
  await expect
    .poll(() => redis.zrange('total', 0, '-1', 'WITHSCORES'))
    .toEqual(['cy', '3', 'bob', '20', 'ann', '21'])
})
