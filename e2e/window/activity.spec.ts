import { once } from 'node:events'
import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Grid } from './pages/grid'
import { showPage } from './pages/layout'

test('the Activity page finds a stuck worker, a slow command and a hot key', async ({ page, redis }) => {
  const worker = redis.duplicate({ connectionName: 'mail-worker', retryStrategy: null })
  const popped = worker.blpop('queue:mail', 0)
  const button = (name: string) => page.getByRole('button', { name, exact: true })
  const showView = (name: string) => page.getByRole('tab', { name }).click()
  await showPage(page, 'Activity')

  const client = new Grid(page, 'Clients').row('mail-worker')
  await expect(client).toContainText(/ioredis.*blpop\s*blocked\s*queue:mail\s*for/)
  await expect(page.getByRole('figure', { name: 'Clients' })).toContainText('peak 2')
  await expectAccessible(page)
  await client.hover()
  await client.getByRole('button', { name: 'Unblock' }).click()
  expect(await popped).toBeNull()
  const ended = once(worker, 'end')
  await client.getByRole('button', { name: 'Kill' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Kill' }).click()
  await ended
  await expect(client).toBeHidden()

  await showView('Slow log')
  await button('Change threshold').click()
  await page.getByRole('textbox', { name: 'Milliseconds' }).fill('0')
  await button('Save').click()
  await expect(page.getByText('Every command is logged.')).toBeVisible()
  await redis.auth('default', 'hunter2')
  await expect(new Grid(page, 'Slow log').rows.first()).toContainText('auth (redacted) (redacted)')
  await expectAccessible(page)
  await button('Reset').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Reset' }).click()
  await expect(page.getByText('No slow commands')).toBeVisible()
  expect(await redis.slowlog('LEN')).toBe(0)

  await showView('Hot keys')
  await expect(page.getByText('No key was written')).toBeVisible()
  await redis.multi().incr('visits').incr('visits').incr('visits').set('rare', 1).exec()
  const { rows } = new Grid(page, 'Most written')
  await expect(rows).toHaveText([/visits\s*0\s*3\s*75.0%/, /rare\s*0\s*1\s*25.0%/])
  await expect(page.getByText('4 in all · exact')).toBeVisible()
  await expectAccessible(page)
  await rows.getByText('visits').click()
  await expect(page.getByRole('tab', { name: 'visits' })).toBeVisible()
})
