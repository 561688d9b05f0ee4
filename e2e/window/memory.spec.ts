import { writeFileSync } from 'node:fs'
import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Inspector } from './pages/inspector'
import { showPage } from './pages/layout'

test('the memory is followed from a prefix down to a key, and measured again after a change', async ({
  page,
  redis,
}) => {
  await redis.mset('user:eu:1', 'x'.repeat(300), 'user:us:1', 'a', 'cart:1', 'b')
  await redis.hset('profile', 'bio', 'x'.repeat(70))
  const usage = async (...keys: string[]) =>
    (await Promise.all(keys.map((key) => redis.memory('USAGE', key)))).reduce((a, b) => a + b)

  const memory = await showPage(page, 'Memory')
  const total = memory.getByRole('status', { name: 'Total' })
  const treemap = memory.getByRole('listbox', { name: 'Treemap' })
  const rows = memory.getByRole('grid', { name: 'Memory by prefix' }).getByRole('row')
  await expect(total).toHaveText(`${await usage(...(await redis.keys('*')))} B in 4 keys`)
  await expect(rows.nth(1)).toContainText(`${await usage('user:eu:1', 'user:us:1')} B`)
  await expectAccessible(page)

  await treemap.press('ArrowRight')
  await treemap.press('Enter')
  await expect(rows).toHaveText([/Prefix/, /eu:/, /us:/])
  await treemap.press('Backspace')
  await expect(treemap.getByRole('option', { selected: true })).toHaveAccessibleName(/^user:/)
  await treemap.getByRole('option', { name: /^user:/ }).click()

  await redis.del('user:us:1')
  await expect(memory).toContainText('The store has changed since.')
  await memory.getByRole('button', { name: 'Measure again' }).click()
  await expect(total).toContainText('3 keys')
  await expect(rows).toHaveText([/Prefix/, /eu:/])

  await memory.getByRole('tab', { name: 'Just past a limit' }).click()
  await expect(memory.getByRole('row', { name: /profile/ })).toHaveText(
    /hash-max-listpack-value\s*64 B\s*6 B/,
  )
  await expectAccessible(page)
  await memory.getByRole('tab', { name: 'Largest keys' }).click()
  await memory.getByText('user:eu:1').click()
  await expect(page.getByRole('heading', { name: 'user:eu:1' })).toBeVisible()
})

test('a snapshot is measured across its databases, and its keys show their inside', async ({ launch }) => {
  const path = test.info().outputPath('two.txt')
  writeFileSync(path, 'SET a 1 EX 600\nSELECT 3\nSADD tags 1 70000\n')
  const { page } = await launch({ open: [path] })
  await expect(page.getByRole('region', { name: 'About this snapshot' })).toBeVisible()

  const memory = await showPage(page, 'Memory')
  await expect(memory.getByRole('row', { name: /^1 minute to 1 hour 1 / })).toBeVisible()
  await memory.getByRole('combobox', { name: 'What to measure' }).selectOption('All databases')
  await memory.getByRole('option', { name: /^tags/ }).click()
  const inspector = new Inspector(page)
  await expect(inspector.inside).toContainText('2 integers, 4 B wide')
  await expect(inspector.encoding).toContainText('set-max-intset-entries')
  await expect(inspector.encoding.getByRole('button')).toHaveCount(0)
})
