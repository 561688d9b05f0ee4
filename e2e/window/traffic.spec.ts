import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Grid } from './pages/grid'
import { showPanel } from './pages/layout'

test("the monitor shows an app's commands, counts what a flood pushes out, and catches a rare one", async ({
  page,
  redis,
}) => {
  const flood = (middle: string[]) =>
    redis
      .pipeline(Array.from({ length: 12_001 }, (_, n) => (n === 3000 ? middle : ['get', `key:${n}`])))
      .exec()
  await redis.client('SETNAME', 'shop')
  const panel = await showPanel(page, 'Monitor')
  const [{ rows }, count] = [new Grid(page, 'Commands'), panel.getByRole('status', { name: 'Row count' })]
  await expect(panel).toContainText('Waiting for commands')
  await redis.eval("return redis.call('SET', 'a b', 1)", 0)
  await redis.auth('default', 'hunter2')
  await expect(rows).toHaveText([/shop 127.*eval/, /script\s*SET "a b" 1/, /auth \(redacted\) \(redacted\)/])
  await expectAccessible(page)

  await flood(['del', 'rare'])
  await expect(count).toHaveText('5,000 commands · 7,004 skipped')
  await expect(rows.last()).toContainText('get key:12000')

  await panel.getByRole('textbox', { name: 'Filter' }).fill('RARE')
  await panel.getByRole('button', { name: 'Clear' }).click()
  await expect(count).toHaveText('0 commands')
  await flood(['del', 'rare'])
  await expect(rows).toHaveText([/del rare/])

  await panel.getByRole('button', { name: 'Pause' }).click()
  // A call is answered after those before it, so the store has heard of the pause by then.
  await rows.first().dblclick()
  await expect(page.getByRole('dialog')).toContainText('del rare')
  await expectAccessible(page)
  await redis.del('rare:unheard')
  await page.getByRole('button', { name: 'Close', exact: true }).click()
  await panel.getByRole('button', { name: 'Resume' }).click()
  await panel.getByRole('textbox', { name: 'Filter' }).fill('')
  await expect(async () => {
    await redis.ping()
    await expect(rows.last()).toContainText('ping', { timeout: 500 })
  }).toPass()
  await expect(panel).not.toContainText('unheard')
})

test('pub/sub shows messages without subscribing, watches a chosen channel, and publishes', async ({
  page,
  redis,
}) => {
  const subscriber = redis.duplicate()
  const received: string[] = []
  subscriber.on('message', (_, message) => received.push(message))
  await subscriber.subscribe('news[1]')
  const panel = await showPanel(page, 'Pub/Sub')
  const { rows } = new Grid(page, 'Messages')
  await expect(panel).toContainText('Waiting for messages')
  expect([await redis.publish('news1', 'plain'), await redis.spublish('orders', 'shard')]).toEqual([0, 0])
  await expect(rows).toHaveText([/news1\s*plain/, /orders\s*sharded\s*shard/])
  await expectAccessible(page)

  await panel.getByRole('button', { name: 'news[1], 1 subscriber' }).click()
  await panel.getByRole('textbox', { name: 'Message', exact: true }).fill('from the window')
  await panel.getByRole('button', { name: 'Publish' }).click()
  await expect(rows).toHaveText([/news\[1]\s*from the window\s*1/])
  await expect.poll(() => received).toEqual(['from the window'])
  subscriber.disconnect()
})
