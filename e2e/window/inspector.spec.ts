import { expect, test } from '../support/window-fixture'
import { Inspector } from './pages/inspector'
import { KeyTree } from './pages/key-tree'

test('the time to live is set as a span or a date, and counts down', async ({ page, redis }) => {
  const [keys, inspector] = [new KeyTree(page), new Inspector(page)]
  await redis.set('s', 'a')
  await keys.open('s')
  await expect(inspector.countdown).toHaveText('No expiry')

  await inspector.setExpiry('2100-01-02T03:04:05Z')
  await expect(inspector.countdown).toHaveText(/^\d+ y/)
  expect(await redis.pexpiretime('s')).toBe(Date.parse('2100-01-02T03:04:05Z'))

  await inspector.setExpiry('1h 30m')
  await expect(inspector.countdown).toHaveText(/^1 h (29|30) min$/)
  await expect(keys.key('s')).toContainText('1h')

  await inspector.setExpiry('90s')
  await expect(inspector.countdown).toHaveText(/^1 min/)
  await expect(inspector.countdown).not.toHaveText(await inspector.countdown.innerText())
  expect(await redis.ttl('s')).toBeLessThanOrEqual(90)
})

test('Expiry as deletion: -1, or clearing the time, keeps the key without an expiry', async ({
  page,
  redis,
}) => {
  const inspector = new Inspector(page)
  await redis.set('s', 'a')
  await new KeyTree(page).open('s')
  for (const text of ['-1', '']) {
    await redis.expire('s', 500)
    await expect(inspector.countdown).toHaveText(/^8 min/)
    await inspector.setExpiry(text)
    await expect(inspector.countdown).toHaveText('No expiry')
    expect([await redis.get('s'), await redis.ttl('s')]).toEqual(['a', -1])
  }
})

test('a past, empty or unclear time gets a message, and an untouched one changes nothing', async ({
  page,
  redis,
}) => {
  const inspector = new Inspector(page)
  await redis.set('s', 'a', 'PXAT', 4e12 + 500)
  await new KeyTree(page).open('s')
  await (await inspector.editExpiry()).press('Enter')
  const field = await inspector.editExpiry()
  for (const [text, message] of [
    ['2001-01-01 10:00', 'has passed'],
    ['0', 'would delete'],
    ['03/04/2099', 'more than one way'],
  ]) {
    await field.fill(text)
    await field.press('Enter')
    await expect(inspector.expiry.getByRole('alert')).toContainText(message)
  }
  await field.press('Escape')
  await expect(inspector.countdown).toBeVisible()
  expect(await redis.pexpiretime('s')).toBe(4e12 + 500)
})

test('it shows size and encoding, and follows the key into its next one', async ({ page, redis }) => {
  const inspector = new Inspector(page)
  await redis.hset('user', 'name', 'Ada', 'city', 'Lisbon', 'age', 36, 'role', 'admin')
  await new KeyTree(page).open('user')
  await expect(inspector.size.getByRole('definition')).toHaveText([
    'Hash',
    '4 fields',
    `${await redis.memory('USAGE', 'user')} B`,
  ])
  for (const text of [
    'formerly ziplist',
    '4 of 512 fields',
    'longest 6 of 64 B',
    'hash-max-listpack-value',
  ]) {
    await expect(inspector.encoding).toContainText(text)
  }

  await redis.hset('user', 'bio', 'x'.repeat(65))
  await expect(inspector.encoding).toContainText('hashtable')
  await expect(inspector.encoding).toContainText('longer than 64 B')
})
