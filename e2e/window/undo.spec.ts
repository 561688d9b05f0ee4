import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { WireClient } from '../../engine/testing/wire-client'
import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Editor } from './pages/editors'
import { KeyTree } from './pages/key-tree'
import { Shell } from './pages/shell'

test('an edit is undone and redone, not while typing, and only on request over an app’s write', async ({
  page,
  redis,
}) => {
  const [shell, keys] = [new Shell(page), new KeyTree(page)]
  await redis.client('SETNAME', 'billing')
  await redis.hset('user', 'city', 'Lisbon')
  const fields = (await Editor.open(page, 'user')).grid('Fields')
  await expect(keys.button('Undo')).toBeDisabled()
  await fields.type('city', 1, 'Oslo')
  await fields.editor.press('Enter')
  await expect(keys.button('Undo')).toHaveAttribute('title', /^Undo: Edit a value .*\nuser$/)

  await keys.filter.pressSequentially('u')
  await page.keyboard.press('ControlOrMeta+z')
  await expect(keys.filter).toHaveValue('')
  expect(await redis.hget('user', 'city')).toBe('Oslo')

  await keys.button('Undo').click()
  await expect(fields.cell('city', 1)).toHaveText('Lisbon')
  await page.keyboard.press('ControlOrMeta+y')
  await expect(fields.cell('city', 1)).toHaveText('Oslo')

  await redis.hset('user', 'city', 'Rome')
  await shell.press('Undo it')
  await expect(keys.sample('Changed keys')).toHaveText([/user.*HSET by billing/])
  await expectAccessible(page)
  expect(await redis.hget('user', 'city')).toBe('Rome')
  await keys.answer('Undo anyway')
  await expect(fields.cell('city', 1)).toHaveText('Lisbon')
})

test('an action that has no room for its checkpoint asks before it runs', async ({ launch }, testInfo) => {
  const directory = testInfo.outputPath('data')
  const { page, port } = await launch({ directory })
  const [shell, keys, app] = [new Shell(page), new KeyTree(page), await WireClient.connect(port)]
  writeFileSync(join(directory, 'keyglass-checkpoints'), 'in the way')
  await app.call('SET lock 1 EX 600')
  await shell.press('Clock: Real time')
  await page.getByRole('textbox', { name: 'Advance by' }).fill('1h')
  await shell.press('Advance 1 h')
  await expect(page.getByRole('dialog', { name: 'Go on without undo?' })).toContainText(
    'This cannot be undone.',
  )
  expect(await app.call('EXISTS lock')).toBe(1)
  await shell.press('Go on')
  await expect(shell.dialog).toHaveCount(0)
  expect(await app.call('EXISTS lock')).toBe(0)
  await expect(keys.button('Undo')).toBeDisabled()
  app.close()
})
