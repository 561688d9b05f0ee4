import { Redis } from 'ioredis'
import { expectAccessible } from '../support/accessibility'
import { expect, test, type App } from '../support/window-fixture'
import { Editor } from './pages/editors'
import { HistoryPanel } from './pages/history'
import { KeyTree } from './pages/key-tree'
import { showPage } from './pages/layout'
import { Shell } from './pages/shell'

const SESSIONS = Array.from({ length: 10_000 }, (_, index) => `session:${index}`)

const connect = ({ port }: App) =>
  new Redis({ host: '127.0.0.1', port, protocol: 2, connectionName: 'billing' })

async function answers(redis: Redis, command: string, keys: string[]) {
  const replies = await redis.pipeline(keys.map((key) => [command, key])).exec()
  return replies!.map(([, reply]) => reply as number)
}

test('a bug is traced, mended and replayed, and the store outlives a kill', async ({ launch }, testInfo) => {
  test.slow()
  const directory = testInfo.outputPath('data')
  const app = await launch({ directory })
  const { page } = app
  const [shell, keys, redis] = [new Shell(page), new KeyTree(page), connect(app)]
  await expect(shell.firstRun).toBeVisible()
  await redis.pipeline(SESSIONS.map((key, index) => ['set', key, `${index}`, 'EX', `${1800 + index}`])).exec()
  const deadlines = await answers(redis, 'pexpiretime', SESSIONS)
  const history = await HistoryPanel.open(page)

  await test.step('the window shows who overwrote a field, and why a lock vanished', async () => {
    await redis.hset('user', { name: 'Ada', city: 'Lisbon' })
    await redis.hset('user', 'city', 'Oslo')
    await redis.set('lock', 'worker-7', 'PX', 50)
    await expect(history.change('Expired')).toHaveText(/lock.*Expired · worker-7.*The store/)
    await expect(history.change('Created · worker-7')).toHaveText(/SET.*billing/)
    await expect(history.change('Lisbon → Oslo')).toHaveText(/user.*city.*HSET.*billing/)
    await expect(history.change('Lisbon → Oslo').getByText('billing')).toHaveAttribute(
      'title',
      /^billing \(127\.0\.0\.1:\d+\)$/,
    )
  })

  await test.step('it restores the field', async () => {
    await history.change('Lisbon → Oslo').click()
    await history.button('Restore').click()
    await expect.poll(() => redis.hgetall('user')).toEqual({ name: 'Ada', city: 'Lisbon' })
  })

  await test.step('it undoes the deletion of 10,000 keys, with their expiries', async () => {
    await keys.folder('session').click()
    await page.keyboard.press('Delete')
    await expect(keys.dialog).toHaveAccessibleName('Delete 10,000 keys?')
    await expect(keys.dialog).toContainText('You can undo this.')
    await keys.answer('Delete')
    await expect(shell.statusBar).toContainText('Done: Delete 10,000 keys')
    expect(await redis.dbsize()).toBe(1)
    await page.keyboard.press('ControlOrMeta+z')
    await expect(shell.statusBar).toContainText('Undone: Delete 10,000 keys')
    expect(await answers(redis, 'pexpiretime', SESSIONS)).toEqual(deadlines)
    await expectAccessible(page)
  })

  await test.step('it saves a checkpoint, and advances the clock an hour', async () => {
    await showPage(page, 'Checkpoints')
    await shell.press('Save a checkpoint…')
    await page.getByRole('textbox', { name: 'Name', exact: true }).fill('mended')
    await keys.answer('Save')
    await shell.press('Clock: Real time')
    await page.getByRole('textbox', { name: 'Advance by' }).fill('1h')
    await expect(shell.dialog.getByRole('status')).toHaveText(/1,8\d\d keys will expire/)
    await keys.answer('Advance 1 h')
    expect(await answers(redis, 'exists', ['session:1800', 'session:2000'])).toEqual([0, 1])
    await redis.hset('user', 'city', 'Rome')
  })

  await test.step('it returns to the checkpoint', async () => {
    await shell.press('Return to it…')
    await keys.answer('Return to it')
    await showPage(page, 'Keys')
  })

  const expectShown = async ({ page }: App) => {
    await expect(new KeyTree(page).folder('session')).toHaveAccessibleName('session, 10,000 keys')
    await expect(new Shell(page).statusBar).toContainText('10,001 keys')
    await expect((await Editor.open(page, 'user')).grid('Fields').cell('city', 1)).toHaveText('Lisbon')
  }
  if ((await keys.folder('session').getAttribute('aria-expanded')) === 'true')
    await keys.folder('session').click()
  await expectShown(app)
  const left = await answers(redis, 'pttl', SESSIONS)
  redis.disconnect()
  await app.kill()

  await test.step('after a kill and a restart, the store is what the window last showed', async () => {
    const restarted = await launch({ directory })
    await expectShown(restarted)
    const again = connect(restarted)
    expect(await again.hgetall('user')).toEqual({ name: 'Ada', city: 'Lisbon' })
    expect(await again.mget(SESSIONS)).toEqual(SESSIONS.map((_, index) => `${index}`))
    // Each key has the time that it had left, less what the restart took.
    const passed = (await answers(again, 'pttl', SESSIONS)).map((ms, index) => left[index]! - ms)
    expect(passed.filter((ms) => ms < 0 || ms > testInfo.timeout)).toEqual([])
    again.disconnect()
  })
})
