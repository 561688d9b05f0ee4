import { writeFileSync } from 'node:fs'
import { RdbType } from '../../engine/persistence/format'
import { fileOf } from '../../engine/persistence/testing/files'
import { expect, test } from '../support/window-fixture'
import { Grid } from './pages/grid'
import { Shell } from './pages/shell'

function snapshotNamed(name: string, records) {
  const path = test.info().outputPath(name)
  writeFileSync(path, fileOf(records))
  return path
}

const string = (key, value) => [RdbType.string, key, value]

test('a snapshot is compared with the live store down to the field, and a key is copied back', async ({
  app,
  redis,
}) => {
  const { page } = app
  const shell = new Shell(page)
  const [keys, details] = [new Grid(page, 'Keys that differ'), new Grid(page, 'Differences in the key')]
  const hash = [RdbType.hash, 'user', 2, 'name', 'Ada', 'city', 'Lisbon']
  const file = snapshotNamed('old.rdb', [...string('same', 'v'), ...string('gone', 'v'), ...hash])
  await redis.mset('same', 'v', 'new', 'v')
  await redis.hset('user', 'name', 'Ada', 'city', 'Porto')

  await shell.press('Compare…')
  await app.chooseFile(file, () => shell.dialog.getByRole('button', { name: 'Open a snapshot…' }).click())
  await expect(keys.rows).toHaveText([/~user.*contents/, /\+new/, /−gone/])
  await keys.rows.getByText('new').click()
  await keys.root.press('Space')
  await expect(keys.root.getByRole('checkbox')).toHaveCount(2)
  await expect(page.getByRole('checkbox', { name: 'Copy new' })).toBeHidden()
  await expect(page.getByRole('button', { name: 'Copy 2 keys to the local store…' })).toBeVisible()
  await keys.rows.first().getByText('user').click()
  await expect(details.rows.getByRole('gridcell')).toHaveText([/field\s*city/, 'Lisbon', 'Porto'])

  await keys.root.press('Space')
  await expect(page.getByRole('checkbox', { name: 'Copy user' })).toBeChecked()
  await shell.press('Copy 1 ticked key to the local store…')
  await expect(page.getByRole('list', { name: 'Keys to be overwritten' })).toHaveText('db0 user')
  expect(await redis.hget('user', 'city')).toBe('Porto')
  await shell.press('Copy and overwrite 1')
  await expect(keys.rows).toHaveText([/\+new/, /−gone/])
  expect([await redis.hget('user', 'city'), await redis.exists('gone')]).toEqual(['Lisbon', 0])
})

test('two snapshots are compared in either direction', async ({ launch }) => {
  const open = [
    snapshotNamed('a.rdb', string('k', 'v')),
    snapshotNamed('b.rdb', [...string('k', 'v'), ...string('more', 'v')]),
  ]
  const { page } = await launch({ open })
  const shell = new Shell(page)
  const keys = new Grid(page, 'Keys that differ')
  await expect(page.getByRole('region', { name: 'About this snapshot' })).toContainText('2 keys')
  await shell.press('Compare…')
  await shell.press('After: Local store')
  await page.getByRole('menuitemradio', { name: 'a.rdb' }).click()
  await expect(keys.rows).toHaveText([/−more/])
  await shell.press('Swap the sides')
  await expect(keys.rows).toHaveText([/\+more/])
  await expect(shell.dialog).toContainText('1 key the same')
})
