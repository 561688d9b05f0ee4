import { writeFileSync } from 'node:fs'
import { Opcode, RdbType } from '../../engine/persistence/format'
import { EVERY_RECORD, fileOf, int64 } from '../../engine/persistence/testing/files'
import { expect, test } from '../support/window-fixture'
import { Editor } from './pages/editors'
import { Inspector } from './pages/inspector'
import { KeyTree } from './pages/key-tree'
import { Shell } from './pages/shell'

const SAVED_AT = 1_500_000_000_000
const EDITS = /^(Add|New|Create|Delete|Rename|Edit|Save|Increment|Claim|Acknowledge)/
const expiring = (key, time) => [Opcode.expiryMilliseconds, int64(time), RdbType.string, key, 'v']

function fileNamed(name, contents) {
  const path = test.info().outputPath(name)
  writeFileSync(path, contents)
  return path
}

test('a file named at the start shows every type, offers no edit, and outlasts a reload', async ({
  launch,
}) => {
  const { page } = await launch({ open: [fileNamed('every.rdb', fileOf(EVERY_RECORD))] })
  const [shell, tree, editor] = [new Shell(page), new KeyTree(page), new Editor(page)]
  const tab = page.getByRole('tab', { name: 'every.rdb' })
  const expectNoEdit = () =>
    expect(page.getByRole('button', { name: EDITS, includeHidden: true })).toHaveCount(0)
  await expect(page.getByRole('region', { name: 'About this snapshot' })).toContainText('23 keys')
  await expect(page.getByRole('alert')).toContainText("cannot hold modules' own data")

  for (const key of ['text', 'set', 'zset', 'list']) {
    await editor.show(key)
    await expectNoEdit()
  }
  await editor.grid('Elements').cell('a', 1).dblclick()
  await expect(editor.value).toHaveText('a')
  await expect(editor.value).not.toBeEditable()
  await editor.answer('Close')
  await tree.tree.press('Delete')
  await tree.tree.press('F2')
  await expect(shell.dialog).toHaveCount(0)

  await tree.choose('Database', /^db3/)
  await editor.show('json')
  await expect(editor.input('JSON')).toHaveText('{}')
  await tree.open('array')
  await expect(page.getByRole('heading', { name: 'An array, 16 B' })).toBeVisible()
  await editor.show('hash')
  await expectNoEdit()
  await editor.show('stream')
  await editor.tab('Groups').click()
  await expect(editor.grid('Pending entries').rows).toHaveCount(2)
  await expectNoEdit()

  await shell.sourceTab.click()
  await expect(shell.firstRun).toBeVisible()
  await tab.click()
  await expect(tree.header.getByRole('heading')).toHaveText('stream')
  await page.reload()
  await expect(tab).toHaveAttribute('aria-selected', 'true')
  await expect(tree.count).toHaveText('13 keys')
  await page.getByTitle('Close every.rdb').click()
  await expect(shell.firstRun).toBeVisible()
  await expect(tree.button('New key')).toBeVisible()
})

test('times to live stand still at the moment of saving, and expired keys are there', async ({
  app,
  page,
  redis,
}) => {
  const [shell, tree, inspector] = [new Shell(page), new KeyTree(page), new Inspector(page)]
  const records = [
    [Opcode.property, 'ctime', String(SAVED_AT / 1000)],
    expiring('soon', SAVED_AT + 90_000),
    expiring('past', 5),
  ]
  await page.clock.install()
  await app.chooseFile(fileNamed('old.rdb', fileOf(records)), () => shell.press('Open a snapshot…'))
  await tree.open('soon')
  await expect(inspector.countdown).toHaveText('1 min 30 s')
  await page.clock.runFor(5000)
  await expect(inspector.countdown).toHaveText('1 min 30 s')
  await tree.open('past')
  await expect(inspector.countdown).toHaveText('Expired')
  expect(await redis.dbsize()).toBe(0)
})

test('a dropped file that is cut short says where, and what was read can be browsed', async ({ page }) => {
  const [shell, tree] = [new Shell(page), new KeyTree(page)]
  const records = ['whole', 'cut'].map((key) => [RdbType.string, key, 'a long enough value'])
  const data = {
    items: [],
    files: [fileNamed('cut.rdb', fileOf(records).subarray(0, -15))],
    dragOperationsMask: 1,
  }
  await expect(shell.firstRun).toBeVisible()
  const devTools = await page.context().newCDPSession(page)
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data })

  await expect(page.getByRole('alert')).toContainText(/cut\.rdb is truncated: .* in the key "cut"/)
  await shell.press('Browse the 1 key that was read')
  await tree.expectRows(['whole'])
  await expect(page.getByRole('alert')).toContainText('Keys may be missing')
})
