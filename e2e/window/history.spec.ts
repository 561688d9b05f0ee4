import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { HistoryPanel } from './pages/history'
import { KeyTree } from './pages/key-tree'

test('shows who overwrote a field and why a lock vanished, and restores both', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await expect(page.getByRole('tablist', { name: 'Dock' })).toBeVisible()
  await redis.client('SETNAME', 'billing')
  await redis.hset('user', { name: 'Ada', city: 'Lisbon' })
  await redis.hset('user', 'city', 'Oslo')
  await redis.set('lock', 'worker-7', 'EX', 600)
  await keys.open('lock')
  await redis.pexpire('lock', 1)
  await expect(page.getByText(/Its time to live ran out at/)).toBeVisible()
  await page.getByRole('button', { name: 'Restore without expiry' }).click()
  await expect.poll(() => redis.get('lock')).toBe('worker-7')
  expect(await redis.pttl('lock')).toBe(-1)

  await page.reload()
  const history = await HistoryPanel.open(page)
  await expect(history.changes.rows).toHaveText([
    /lock.*Created · worker-7.*SET.*Keyglass window/,
    /lock.*Expired · worker-7.*expiry.*The store/,
    /lock.*TTL 1 ms.*PEXPIRE.*billing$/,
    /lock.*Created · worker-7 · TTL 10 min.*SET.*billing/,
    /user.*city: Lisbon → Oslo.*HSET.*billing/,
    /user.*Created · \+ name: Ada · 1 more.*HSET.*billing/,
  ])
  await history.filter('Command').fill('hset')
  await expect(history.changes.rows).toHaveCount(2)
  await history.change('Lisbon → Oslo').click()
  await expect(history.before).toHaveText('Lisbon')
  await expect(history.after).toHaveText('Oslo')
  await expect(history.detail).toContainText(/HSET · billing \(127\.0\.0\.1:\d+\)/)
  const headers = history.changes.root.getByRole('columnheader')
  await expect(headers).toHaveText(['Key', 'Change', 'Client'])
  await page.setViewportSize({ width: 1640, height: 860 })
  await expect(headers).toHaveText(['Time', 'Key', 'Change', 'Command', 'Client'])
  await expectAccessible(page)

  await redis.hset('user', { name: 'Grace', city: 'Rome' })
  await history.button('Restore').click()
  await expect(keys.dialog).toContainText('It has changed again since')
  expect(await redis.hget('user', 'city')).toBe('Rome')
  await keys.answer('Restore anyway')
  await expect.poll(() => redis.hgetall('user')).toEqual({ name: 'Grace', city: 'Lisbon' })
})

test('follows the open key, and shows the gap that a pause leaves', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  const history = new HistoryPanel(page)
  await expect(page.getByRole('tablist', { name: 'Dock' })).toBeVisible()
  await redis.mset('a', 'one', 'b', 'two')
  await keys.open('a')
  await keys.button('History of this key').click()
  await expect(history.changes.rows).toHaveText([/Created · one/])
  await keys.open('b')
  await expect(history.changes.rows).toHaveText([/Created · two/])

  await history.button('Pause history').click()
  await expect(history.button('Resume history')).toBeVisible()
  await redis.set('b', 'unseen')
  await expect(history.root).toContainText('Paused: 1 change not recorded')
  await history.button('Resume history').click()
  await expect(history.changes.rows).toHaveText([/1 change not recorded/, /Created · two/])

  await history.button('Clear history').click()
  await keys.answer('Clear')
  await expect(history.root).toContainText('No recorded change to this key')
})
