import { once } from 'node:events'
import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test'
import { electronEnvironment } from '../../src-main/cli/electron'
import { appPage } from '../../src-main/desktop/app-protocol'
import type { StoreOptions } from '../../src-main/workbench/store/store-options'
import { repositoryRoot } from './keyglass-process'

/** The single-instance lock goes by the profile, so a test never meets the user's own Keyglass. */
export const electronArguments = (profile: string) => [repositoryRoot, `--user-data-dir=${profile}`]

/** Keyglass in Electron. `watch` gets the page as early as Electron allows. */
export async function launchElectron(
  profile: string,
  store: StoreOptions,
  { locale = 'en-US', watch = (page: Page): unknown => page } = {},
) {
  const electron = await _electron.launch({
    args: [...electronArguments(profile), `--lang=${locale}`],
    env: electronEnvironment(store) as Record<string, string>,
    locale,
  })
  const exited = once(electron.process(), 'exit')
  const page = await electron.firstWindow()
  watch(page)
  // The window is there before its page is.
  await page.waitForURL(appPage)
  // A test may end with unsaved text, and nobody could answer "Discard?".
  await electron.evaluate(({ dialog }) => void (dialog.showMessageBoxSync = () => 1))
  await lendClipboard(electron, page)
  // On Windows, Playwright's own child is a shell.
  const pid = await electron.evaluate(() => process.pid)
  return {
    electron,
    page,
    async kill() {
      process.kill(pid, 'SIGKILL')
      await exited
    },
    async quit() {
      await electron.close()
      expect(await exited).toEqual([0, null])
    },
  }
}

/** The page is not allowed to read the clipboard, so the tests read it through the main process. */
async function lendClipboard(electron: ElectronApplication, page: Page) {
  await page.exposeFunction('readClipboard', () => electron.evaluate(({ clipboard }) => clipboard.readText()))
  const lend = 'void (navigator.clipboard.readText = () => window.readClipboard())'
  await page.addInitScript(lend)
  await page.evaluate(lend)
}
