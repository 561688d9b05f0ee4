import { expect, test } from '../support/window-fixture'
import { KeyTree } from './pages/key-tree'

test('a key of any type is created with its first element, then revealed and opened', async ({
  page,
  redis,
}) => {
  test.slow()
  const keys = new KeyTree(page)
  await keys.filter.fill('hides them')
  for (const [type, fields, read, content] of [
    ['String', { Value: 'a\\xfe' }, ['STRLEN'], 2],
    ['Hash', { 'First field': 'f', Value: 'v' }, ['HGETALL'], ['f', 'v']],
    ['List', { 'First element': 'e' }, ['LRANGE', 0, -1], ['e']],
    ['Set', { 'First member': 'm' }, ['SMEMBERS'], ['m']],
    ['Sorted set', { 'First member': 'm', Score: '1.5' }, ['ZSCORE', 'm'], '1.5'],
    ['Stream', { 'First field': 'f', Value: 'v', 'Time to live': '2h' }, ['XLEN'], 1],
  ]) {
    const name = `new:${type}:key`
    await keys.startNewKey(type, { Name: name, ...fields })
    await keys.answer('Create')
    await expect(keys.selected).toHaveAccessibleName(name)
    await expect(keys.header.getByRole('heading')).toHaveText(name)
    expect(await redis.call(read[0], name, ...read.slice(1))).toEqual(content)
  }
  expect(await redis.ttl('new:Set:key')).toBe(-1)
  expect(await redis.ttl('new:Stream:key')).toBeGreaterThan(7000)
})

test('creating a key never overwrites one', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.set('taken', 'old')
  await keys.startNewKey('String', { Name: 'taken', Value: 'new' })
  await keys.button('Create').click()
  await expect(keys.dialog.getByRole('alert')).toContainText('exists already')
  await expect(keys.dialog.getByRole('textbox', { name: 'Value' })).toHaveValue('new')
  expect(await redis.get('taken')).toBe('old')
})

test('Silent overwrite: renaming a key asks before it overwrites, and keeps the expiry', async ({
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await redis.mset('left', 1, 'right', 2)
  await redis.pexpireat('left', 4e12)
  await keys.open('left')
  await page.keyboard.press('F2')
  const name = keys.dialog.getByRole('textbox', { name: 'New name' })
  await name.fill('right')
  await name.press('Enter')
  await expect(keys.dialog.getByRole('alert')).toContainText('exists already')
  await name.press('Enter')
  expect(await redis.mget('left', 'right')).toEqual(['1', '2'])

  await keys.answer('Overwrite')
  await keys.expectRows(['right'])
  await expect(keys.header.getByRole('heading')).toHaveText('right')
  expect([await redis.get('right'), await redis.pexpiretime('right')]).toEqual(['1', 4e12])
  await expect(keys.tree).toBeFocused()
})

test('Names used as patterns: deleting a key or a folder takes no other', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  await redis.mset('job*', 1, 'job1', 2, 'c[1]:x', 1, 'c1:x', 2)
  await keys.open('job*')
  await page.keyboard.press('Delete')
  await keys.answer('Delete')

  await keys.folder('c[1]').hover()
  await keys.button('Delete folder').click()
  await expect(keys.dialog).toHaveAccessibleName('Delete 1 key?')
  await keys.answer('Delete')
  await keys.expectRows(['c1, 1 key', 'job1'])
  expect((await redis.keys('*')).sort()).toEqual(['c1:x', 'job1'])
})

test('Hidden rows included: deleting under a filter counts and takes only what it shows', async ({
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await redis.mset('u:red1', 1, 'u:red2', 1, 'u:blue', 1, 'red', 1)
  await keys.filter.fill('red')
  await keys.expectRows(['u, 2 keys', 'u:red1', 'u:red2', 'red'])
  await keys.button('Delete all matching keys').click()
  await expect(keys.dialog).toHaveAccessibleName('Delete 3 keys?')
  await keys.answer('Cancel')
  expect(await redis.dbsize()).toBe(4)

  await keys.folder('u').click()
  await page.keyboard.press('Delete')
  await expect(keys.dialog).toHaveAccessibleName('Delete 2 keys?')
  await expect(keys.dialog).toContainText('whose names contain “red”')
  await keys.answer('Delete')
  expect((await redis.keys('*')).sort()).toEqual(['red', 'u:blue'])

  await redis.set('u:red1', 1)
  await expect(keys.count).toHaveText('2 matching keys')
  await keys.tree.press('ControlOrMeta+a')
  await page.keyboard.press('Delete')
  await expect(keys.dialog).toHaveAccessibleName('Delete 2 keys?')
  await keys.answer('Delete')
  expect(await redis.keys('*')).toEqual(['u:blue'])
})

test('Binary names: they get a row each, and are deleted alone', async ({ page, redis }) => {
  const keys = new KeyTree(page)
  const [first, second] = ['k\xfe', 'k\xff'].map((name) => Buffer.from(name, 'latin1'))
  await redis.mset(first, 'one', second, 'two')
  await keys.open('k\\xff')
  await keys.open('k\\xfe')
  await keys.button('Delete key').click()
  await keys.answer('Delete')
  await keys.expectRows(['k\\xff'])
  expect(await redis.keysBuffer('*')).toEqual([second])
})

test('Odd names: they get a row each, and are opened and deleted alone', async ({ page, redis }) => {
  test.slow()
  const keys = new KeyTree(page)
  const names = ['a::b', 'a:b', 'a:', ':a', 'a', '']
  await redis.mset(names.flatMap((name) => [name, 1]))
  while (names.length > 0) {
    await keys.open(names.pop())
    await keys.button('Delete key').click()
    await keys.answer('Delete')
    await expect(keys.count).toHaveText(new RegExp(`^${names.length} key`))
    expect((await redis.keys('*')).sort()).toEqual(names.toSorted())
  }
})

test('Key reborn as another type: the open key follows it, and says when it has gone', async ({
  page,
  redis,
}) => {
  const keys = new KeyTree(page)
  await redis.set('r', 1)
  await keys.open('r')
  await expect(keys.header.getByRole('img', { name: 'string' })).toBeVisible()
  await redis.multi().del('r').rpush('r', 'a').exec()
  await expect(keys.header.getByRole('img', { name: 'list' })).toBeVisible()
  await expect(page.getByRole('gridcell', { name: 'a', exact: true })).toBeVisible()

  await redis.pexpire('r', 50)
  await expect(page.getByText('This key has expired')).toBeVisible()
  await expect(keys.button('Delete key')).toBeDisabled()
  await redis.sadd('r', 'a')
  await expect(keys.header.getByRole('img', { name: 'set' })).toBeVisible()
  await redis.flushall()
  await expect(page.getByText('This key no longer exists')).toBeVisible()
})
