import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { WireClient } from '../../engine/testing/wire-client'
import { expect, test, type App } from '../support/window-fixture'
import { Shell } from './pages/shell'
import { StoreStatus } from './pages/store-status'

async function send({ port }: App, ...commands: (string | (string | number)[])[]) {
  const client = await WireClient.connect(port)
  const replies = await Promise.all(commands.map((command) => client.call(command)))
  client.close()
  return replies
}

test('a torn tail is cut with a notice, and damage offers a way on', async ({ launch }, testInfo) => {
  const directory = testInfo.outputPath('data')
  const log = join(directory, 'appendonlydir/appendonly.aof.1.incr.aof')
  const first = await launch({ directory })
  await send(first, 'SET a 1', 'SET b 2')
  await first.quit()

  appendFileSync(log, '*3\r\n$3\r\nSE')
  const second = await launch({ directory })
  const notice = new StoreStatus(second.page).notice('Its last 10 bytes were cut off')
  await notice.getByRole('button', { name: 'Dismiss' }).click()
  await expect(notice).toBeHidden()
  await second.quit()

  writeFileSync(log, readFileSync(log).fill('?', 50, 51))
  const third = await launch({ directory })
  const status = new StoreStatus(third.page)
  await expect(status.notice(/1\.incr\.aof is damaged: .*at byte 50/)).toBeVisible()
  await expect(send(third, 'PING')).rejects.toThrow('ECONNREFUSED')
  await new Shell(third.page).press('Go on with what can be read')
  await expect(status.notice('The damaged files are kept in')).toBeVisible()
  await expect(status.bar).toContainText('Saved')
  expect(await send(third, 'KEYS *')).toEqual([['a']])
})

test('Stop returns the store to before the stuck script', async ({ launch }, testInfo) => {
  const app = await launch({
    directory: testInfo.outputPath('data'),
    settings: { 'busy-reply-threshold': '1' },
  })
  const shell = new Shell(app.page)
  const outcome = send(app, 'SET k before', [
    'EVAL',
    "redis.call('MSET', 'k', 1, 'new', 1) while true do end",
    0,
  ])
  await expect(shell.scriptNotice).toContainText('has already written')
  await shell.press('Stop…')
  await expect(shell.dialog).toContainText('What it has written is taken back')
  await shell.press('Stop script')
  expect(await outcome).toEqual(['OK', { error: expect.stringContaining('stopped by user') }])
  expect(await send(app, 'MGET k new')).toEqual([['before', null]])
})
