import { execFileSync } from 'node:child_process'
import { basename, dirname } from 'node:path'
import { reference, startReference } from '../support/real-server'
import { contentsOf } from '../support/server-contents'
import { expect, test } from '../support/window-fixture'
import { Editor, saveCell } from './pages/editors'
import { KeyTree } from './pages/key-tree'
import { Transfer } from './pages/transfer'

const snapshots = process.env.KEYGLASS_SNAPSHOTS

test.skip(!snapshots || !reference, 'needs KEYGLASS_SNAPSHOTS and KEYGLASS_REFERENCE')
test.use({ store: { load: `${snapshots}/made/shop-redis-8.8.rdb` } })

test('a shop is edited from the window and from redis-cli, and its export is the same in Redis', async ({
  app,
  page,
}) => {
  const cli = (...words: string[]) =>
    execFileSync(reference, ['redis-cli', '-p', String(app.port), ...words])
      .toString()
      .trim()
  const [tree, editor] = [new KeyTree(page), new Editor(page)]
  await expect(tree.count).toHaveText('1,160 keys')

  await editor.show('config:flags')
  const fields = editor.grid('Fields')
  await saveCell(fields, 'flag1', 1, 'from the window')
  await expect.poll(() => cli('HGET', 'config:flags', 'flag1')).toBe('from the window')
  cli('HSET', 'config:flags', 'flag2', 'from redis-cli')
  await expect(fields.cell('flag2', 1)).toHaveText('from redis-cli')

  await editor.show('rank:players')
  await saveCell(editor.grid('Leaderboard'), 'player:4259', 2, '300000.5')
  await expect
    .poll(() => cli('ZRANGE', 'rank:players', '0', '0', 'REV', 'WITHSCORES'))
    .toBe('player:4259\n300000.5')

  await editor.show('stream:orders')
  await editor.tab('Groups').click()
  await editor.runAction(editor.grid('Pending entries').row('1790000009000-0'), 'Claim')
  await editor.answer('Claim', { 'For consumer': 'night-shift' })
  await expect
    .poll(() => cli('XPENDING', 'stream:orders', 'billing', '-', '+', '1'))
    .toMatch(/^1790000009000-0\nnight-shift\n/)

  cli('SET', 'article:new', 'hello')
  await expect(tree.folder('article')).toHaveAccessibleName('article, 2 keys')

  const transfer = new Transfer(app)
  await transfer.startExport()
  const file = await transfer.finishExport('Export 1,162 keys')
  const redis = await startReference('redis-server', ['--dir', dirname(file), '--dbfilename', basename(file)])
  try {
    const [theirs, ours] = [await contentsOf(redis.port), await contentsOf(app.port)]
    expect(Object.keys(theirs)).toHaveLength(1162)
    expect(theirs).toEqual(ours)
  } finally {
    await redis.stop()
  }
})
