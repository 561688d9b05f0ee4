import { expectAccessible } from '../../support/accessibility'
import { expect, test } from '../../support/window-fixture'
import { Editor } from '../pages/editors'

test('entries show with a time and a column for each field, and are added and deleted', async ({
  page,
  redis,
}) => {
  const id = '1767225600250-0'
  await redis.xadd('log', id, 'item', 'lamp', 'count', '2')
  const editor = await Editor.open(page, 'log')
  const entries = editor.grid('Entries')
  await expect(entries.root.getByRole('columnheader')).toContainText(['ID', 'Time', 'item', 'count'])
  await expect(entries.cell(id, 1)).toHaveText(/^202[56]-\d\d-\d\d \d\d:\d\d:00\.250$/)

  await editor.button('Add entry').click()
  await editor.answer('Add', { 'Value 1': 'desk', 'Value 2': '1' })
  await expect(entries.rows.first()).toContainText('desk')

  await entries.cell(id, 0).dblclick()
  await expect(editor.grid('Fields of the entry').cell('item', 1)).toHaveText('lamp')
  await editor.answer('Close')

  await editor.runAction(entries.row(id), 'Delete entry')
  await editor.answer('Delete')
  await expect
    .poll(async () => (await redis.xrange('log', '-', '+')).map(([, fields]) => fields))
    .toEqual([['item', 'desk', 'count', '1']])
})

test('the viewer follows the tail in either order, until the user looks elsewhere', async ({
  page,
  redis,
}) => {
  let last = 0
  const add = (count: number) =>
    redis.pipeline(Array.from({ length: count }, () => ['xadd', 'log', `${++last}-0`, 'f', 'v'])).exec()
  await add(3000)
  const editor = await Editor.open(page, 'log')
  const entries = editor.grid('Entries')
  await add(1)
  await expect(entries.rows.first()).toContainText('3001-0')

  await entries.root.press('End')
  await expect(entries.selectedRow).toHaveText(/^1-0/)
  await add(500)
  await expect(editor.summary).toContainText('3,501 entries')
  await expect(entries.row('1-0')).toBeVisible()

  await editor.button('ID').click()
  await expect(entries.rows.first()).toHaveText(/^1-0/)
  await editor.button('Follow').click()
  await add(200)
  await expect(entries.row('3701-0')).toBeVisible()
})

test('pending entries are claimed and acknowledged, and looking delivers nothing', async ({
  page,
  redis,
}) => {
  for (let n = 1; n <= 5; n++) await redis.xadd('jobs', `${n}-0`, 'f', 'v')
  await redis.xgroup('CREATE', 'jobs', 'workers', '0')
  await redis.xreadgroup('GROUP', 'workers', 'ann', 'COUNT', 2, 'STREAMS', 'jobs', '>')
  const editor = await Editor.open(page, 'jobs')
  await editor.tab('Groups').click()
  const [groups, pending] = [editor.grid('Groups'), editor.grid('Pending entries')]
  await expect(groups.cell('workers', 2)).toHaveText('3')

  await editor.runAction(pending.row('1-0'), 'Claim')
  await editor.answer('Claim', { 'For consumer': 'bob' })
  await editor.runAction(pending.row('2-0'), 'Acknowledge')
  await editor.answer('Acknowledge')
  await expect
    .poll(() => redis.xpending('jobs', 'workers', '-', '+', 10))
    .toEqual([['1-0', 'bob', expect.any(Number), 1]])

  await redis.xreadgroup('GROUP', 'workers', 'cy', 'COUNT', 1, 'STREAMS', 'jobs', '>')
  await expect(pending.cell('3-0', 1)).toHaveText('cy')
  await expect(groups.cell('workers', 2)).toHaveText('2')

  await editor.tab('Consumers').click()
  const consumers = editor.grid('Consumers')
  await editor.runAction(consumers.row('cy'), 'Delete consumer')
  await expect(editor.dialog).toContainText('Its 1 pending entry will leave the pending list')
  await editor.answer('Delete')
  await expect(consumers.rows).toHaveText([/^ann/, /^bob/])
})

test('a group is added, moved and deleted', async ({ page, redis }) => {
  for (const id of ['1-0', '2-0', '3-0']) await redis.xadd('jobs', id, 'f', 'v')
  const editor = await Editor.open(page, 'jobs')
  await editor.tab('Groups').click()
  await editor.button('Add group').click()
  await editor.choose('All entries')
  await editor.answer('Add', { Name: 'audit' })
  const groups = editor.grid('Groups')
  await expect(groups.cell('audit', 2)).toHaveText('3')

  await editor.runAction(groups.row('audit'), 'Move group')
  await editor.choose('From a time or ID')
  await editor.input('Time or ID').fill('3')
  await expect(editor.preview).toContainText('2 unread entries will be skipped')
  await expectAccessible(page)
  await editor.answer('Move')
  await expect(groups.cell('audit', 2)).toHaveText('1')
  expect(String(await redis.xreadgroup('GROUP', 'audit', 'ann', 'STREAMS', 'jobs', '>'))).toBe('jobs,3-0,f,v')

  await editor.button('Auto-claim').click()
  await editor.answer('Claim', { 'For consumer': 'bob', 'Idle for at least': '0' })
  await expect.poll(() => redis.xpending('jobs', 'audit')).toEqual([1, '3-0', '3-0', [['bob', '1']]])

  await editor.runAction(groups.row('audit'), 'Delete group')
  await editor.answer('Delete')
  await expect(page.getByText('This stream has no groups')).toBeVisible()
  expect(await redis.xinfo('GROUPS', 'jobs')).toEqual([])
})

test('the viewer jumps to a time, and a trim deletes what it counted', async ({ page, redis }) => {
  const idAt = (minute: number) => `${Date.UTC(2026, 0, 1, 0, minute)}-0`
  await redis.pipeline(Array.from({ length: 2000 }, (_, n) => ['xadd', 'log', idAt(n), 'minute', n])).exec()
  const editor = await Editor.open(page, 'log')
  await editor.button('Go to a time or ID').click()
  await editor.answer('Go', { 'Time or ID': '2026-01-01 09:59:30Z' })
  await expect(editor.grid('Entries').selectedRow).toContainText(idAt(600))

  await editor.button('Trim stream').click()
  await editor.input('How many').fill('1,500')
  await expect(editor.preview).toContainText('500 entries will be deleted')
  await editor.choose('From a time or ID')
  await editor.input('Time or ID').fill(idAt(1200))
  await expect(editor.preview).toContainText('1,200 entries will be deleted')
  await expectAccessible(page)
  await editor.answer('Trim')
  await expect.poll(() => redis.xlen('log')).toBe(800)
})
