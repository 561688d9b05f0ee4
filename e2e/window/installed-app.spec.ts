import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { gzipSync } from 'node:zlib'
import { chromium, expect, test } from '@playwright/test'
import { WireClient } from '../../engine/testing/wire-client'
import { electronEnvironment } from '../../src-main/cli/electron'
import { defaultStoreOptions } from '../../src-main/hosting/launch'
import { freePort } from '../support/keyglass-process'
import { Editor } from './pages/editors'
import { StoreStatus } from './pages/store-status'

const program = process.env.KEYGLASS_TEST_INSTALLED

test.skip(!program, 'KEYGLASS_TEST_INSTALLED must name the program that an installer has put in place.')

test('the installed app starts, shows what a Lua script writes, and shuts down', async () => {
  const [port, pagePort] = [await freePort(), await freePort()]
  // Its fuses keep Playwright out of the main process, but not out of the page.
  const switches = [
    `--user-data-dir=${test.info().outputPath('profile')}`,
    `--remote-debugging-port=${pagePort}`,
  ]
  const env = electronEnvironment({ ...defaultStoreOptions, port, directory: test.info().outputPath('data') })
  const app = spawn(program, switches, { env, stdio: 'inherit' })
  const exited = once(app, 'exit')
  try {
    let browser
    await expect(
      async () => (browser = await chromium.connectOverCDP(`http://127.0.0.1:${pagePort}`)),
    ).toPass({ timeout: 60_000 })
    const [context] = browser.contexts()
    const page = context.pages()[0] ?? (await context.waitForEvent('page'))
    await expect(new StoreStatus(page).bar).toContainText(`:${port}`)

    const client = await WireClient.connect(port)
    const packed = gzipSync('from the archive').toString('latin1')
    expect(await client.call(['EVAL', "return redis.call('SET', 'k', ARGV[1])", 0, packed])).toBe('OK')
    await expect((await Editor.open(page, 'k')).value).toHaveText('from the archive')

    await expect(client.call('SHUTDOWN')).rejects.toThrow('connection closed')
    expect(await exited).toEqual([0, null])
  } finally {
    app.kill('SIGKILL')
  }
})
