import { Redis } from 'ioredis'
import { expectAccessible } from '../support/accessibility'
import { KeyglassProcess } from '../support/keyglass-process'
import { killStore, mortalStore } from '../support/mortal-store'
import { expect, test } from '../support/window-fixture'
import { HistoryPanel } from './pages/history'
import { KeyTree } from './pages/key-tree'
import { StoreStatus } from './pages/store-status'
import { ValueEditor } from './pages/value-editor'

test.skip(
  Boolean(process.env.KEYGLASS_TEST_ELECTRON) || process.platform === 'win32',
  'The thread is ended by a signal to the web host.',
)

for (const isKept of [true, false]) {
  const where = isKept ? 'a data folder' : 'data in memory'
  test(`when the store dies with ${where}, the window says so and works again`, async ({ browser }, info) => {
    const keeping = isKept ? ['--dir', info.outputPath('store')] : ['--memory']
    const serve = new KeyglassProcess(['serve', '--port', '0', '--ui-port', '0', ...keeping], mortalStore)
    const redis = new Redis(await serve.storePort(), '127.0.0.1').on('error', () => undefined)
    const page = await browser.newPage()
    const faults: Error[] = []
    page.on('pageerror', (error) => faults.push(error))
    const [status, keys, editor] = [new StoreStatus(page), new KeyTree(page), new ValueEditor(page)]
    const notice = status.notice(isKept ? 'was restarted from its log' : 'its data is gone')
    try {
      await page.goto(await serve.pageUrl())
      const history = await HistoryPanel.open(page)
      await redis.mset('note', 'saved', 'old', 1)
      await expect(history.change('old')).toBeVisible()
      await keys.open('note')
      await editor.text.fill('typed')

      killStore(serve)
      await expect(notice).toBeVisible()
      await expectAccessible(page)
      await expect(history.change('old')).toBeHidden()
      await redis.set('fresh', 1)
      await keys.expectRows(isKept ? ['fresh', 'note', 'old'] : ['fresh'])
      await expect(history.change('fresh')).toBeVisible()
      if (!isKept) return await expect(status.notice('What you typed is kept')).toBeVisible()

      for (let death = 2; death <= 4; death++) {
        await notice.getByRole('button', { name: 'Dismiss' }).click()
        killStore(serve)
      }
      await expect(status.notice('no longer restarted by itself')).toBeVisible()
      await expectAccessible(page)
      await page.getByRole('button', { name: 'Start the store again' }).click()
      await expect(notice).toBeVisible()
      await expect(editor.text).toHaveText('typed')
      await editor.save()
      await expect.poll(() => redis.get('note')).toBe('typed')

      await redis.save()
      await redis.del('old')
      await page.getByRole('button', { name: 'Open a server or a snapshot' }).click()
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), keys.pick('Open a snapshot…')])
      await chooser.setFiles(info.outputPath('store/dump.rdb'))
      await keys.open('old')
      await notice.getByRole('button', { name: 'Dismiss' }).click()
      killStore(serve)
      await expect(notice).toBeVisible()
      await expect(editor.text).toHaveText('1')
      await keys.open('note')
      await expect(editor.text).toHaveText('typed')
      await keys.expectRows(['fresh', 'note', 'old'])
      expect(faults).toEqual([])
    } finally {
      redis.disconnect()
      await page.close()
      await serve.stop()
    }
  })
}

test('a store that has stopped for good offers no undo', async ({ browser }, info) => {
  const flags = ['--port', '0', '--ui-port', '0', '--dir', info.outputPath('store')]
  const serve = new KeyglassProcess(['serve', ...flags], mortalStore)
  const redis = new Redis(await serve.storePort(), '127.0.0.1').on('error', () => undefined)
  const page = await browser.newPage()
  const [status, editor] = [new StoreStatus(page), new ValueEditor(page)]
  const undo = page.getByRole('button', { name: 'Undo', exact: true })
  try {
    await redis.set('note', 'saved')
    await page.goto(await serve.pageUrl())
    await new KeyTree(page).open('note')
    for (let death = 1; death <= 3; death++) {
      killStore(serve)
      await status.notice('was restarted from its log').getByRole('button', { name: 'Dismiss' }).click()
    }
    await editor.text.fill('typed')
    await editor.save()
    await expect(undo).toBeEnabled()
    killStore(serve)
    await expect(status.notice('no longer restarted by itself')).toBeVisible()
    await expect(undo).toBeDisabled()
  } finally {
    redis.disconnect()
    await page.close()
    await serve.stop()
  }
})
