import { writeFileSync } from 'node:fs'
import type { WebSocketRoute } from '@playwright/test'
import { EVERY_RECORD, fileOf } from '../../engine/persistence/testing/files'
import { expectAccessible } from '../support/accessibility'
import { expect, test } from '../support/window-fixture'
import { Console } from './pages/console'
import { KeyTree } from './pages/key-tree'
import { Shell } from './pages/shell'

test('a command is completed and hinted, and is recalled after a reload without its password', async ({
  page,
  redis,
}) => {
  await redis.mset('user:ada lovelace', 1, 'user:alan', 2)
  const { input, completions, hint, last, output } = await Console.open(page)
  await input.pressSequentially('gete')
  await expect(completions).toHaveText([/^GETEX/])
  await input.press('Tab')
  await expect(hint).toHaveText(/^key \[EX seconds\|/)
  await input.pressSequentially('user:a')
  await expect(completions).toHaveText(['user:alan', '"user:ada lovelace"'])
  await expectAccessible(page)
  await input.press('ArrowDown')
  await input.press('Enter')
  await expect(hint).toHaveText(/^\[EX seconds\|/)
  await input.pressSequentially('ex')
  await expect(hint).toHaveText('seconds')
  await input.pressSequentially(' 900\nAUTH default hunter2\n')
  await expect(last).toHaveText('OK')
  expect(await redis.ttl('user:ada lovelace')).toBeGreaterThan(800)
  await expect(output).not.toContainText('hunter2')

  await page.reload()
  await input.press('ArrowUp')
  await expect(input).toHaveValue('AUTH (redacted) (redacted)')
  await input.press('ArrowUp')
  await expect(input).toHaveValue('GETEX "user:ada lovelace" ex 900')
})

test('a pasted script runs at Enter, and not at all with a wrong quote', async ({ page, redis }) => {
  const terminal = await Console.open(page)
  const script = `# set up\r\nSET a 1\r\n\r\nEVAL "\r\n  return redis.call('INCR', 'a')\r\n" 0\r\nSET b "two`
  await expect(terminal.input).toBeFocused()
  await page.keyboard.insertText(script)
  await terminal.input.press('Enter')
  await expect(terminal.panel.getByRole('alert')).toContainText('Line 7: a quote is not closed')
  expect(await redis.dbsize()).toBe(0)
  await terminal.input.pressSequentially('"\n')
  await expect.poll(() => redis.mget('a', 'b')).toEqual(['2', 'two'])
})

test('a blocked command is cancelled with what follows it, and a subscription is left', async ({
  page,
  redis,
}) => {
  const terminal = await Console.open(page)
  await terminal.send('BLPOP q 0\nSET after 1')
  await expect.poll(() => redis.client('LIST')).toMatch(/name=keyglass-console .* flags=b/)
  await terminal.panel.getByRole('button', { name: 'Cancel' }).click()
  await expect(terminal.last).toHaveText('The 1 command after it was not run.')
  await redis.rpush('q', 'job')
  expect([await redis.llen('q'), await redis.exists('after')]).toEqual([1, 0])

  await terminal.run('SUBSCRIBE news', /"subscribe"/)
  await redis.publish('news', '<b>hello</b>')
  await expect(terminal.last).toContainText('3) "<b>hello</b>"')
  await terminal.input.press('Control+c')
  await expect(terminal.prompt).toHaveText('db0>')
  expect(await redis.publish('news', 'again')).toBe(0)
})

test('The same, in the console: a 64-bit number is not rounded', async ({ page, redis }) => {
  await redis.set('c', '9007199254740992')
  await (await Console.open(page)).run('INCR c', '(integer) 9007199254740993')
})

test('Wrong database: FLUSHDB empties the one being browsed, also after a reconnect', async ({
  page,
  redis,
}) => {
  // Electron's link to its window cannot drop. There, only the console's own connection does.
  let socket: WebSocketRoute | undefined
  await page.routeWebSocket(/\/host\/link/, (route) => (socket = route).connectToServer())
  await page.reload()
  const [tree, terminal] = [new KeyTree(page), await Console.open(page)]
  async function flushDb5() {
    await redis.multi().select(5).mset('a', 1, 'b', 2).select(0).exec()
    await terminal.send('FLUSHDB')
    await expect(tree.dialog).toContainText(/Delete 2 keys\?.*db5/)
    await tree.answer('Delete')
    await expect(terminal.last).toHaveText('OK')
    expect((await redis.info('keyspace')).match(/db\d+:keys=\d+/g)).toEqual(['db0:keys=1'])
  }
  await redis.set('kept', 1)
  await tree.choose('Database', /^db5/)
  await expect(terminal.prompt).toHaveText('db5>')
  await flushDb5()

  const [, id] = /id=(\d+) .* name=keyglass-console/.exec(String(await redis.client('LIST')))!
  await (socket ? socket.close() : redis.client('KILL', 'ID', id))
  await expect(terminal.last).toContainText('The connection has closed')
  await expect(new Shell(page).connectionNotice).toBeHidden()
  await flushDb5()

  await terminal.send('SELECT 0\nFLUSHDB')
  await tree.answer('Cancel')
  await tree.expectRows(['kept'])
  await expect(terminal.input).toBeFocused()
})

test('Read-only with holes: a snapshot refuses every kind of write', async ({ launch }) => {
  const path = test.info().outputPath('every.rdb')
  writeFileSync(path, fileOf(EVERY_RECORD))
  const terminal = await Console.open((await launch({ open: [path] })).page)
  await expect(terminal.prompt).toHaveText('every.rdb db0>')
  const writes = [
    'PFADD visitors a',
    'BITOP NOT inverse text',
    'HEXPIRE hash 1 FIELDS 1 a',
    'GETEX text EX 1',
    'XACK stream group 1-1',
    `EVAL "return redis.call('DEL', 'text')" 0`,
    'FLUSHALL',
  ]
  await terminal.run([...writes, 'EXISTS text visitors inverse'].join('\n'), '(integer) 1')
  await expect(terminal.output.getByText('(error) READONLY')).toHaveCount(writes.length)
})
