import { existsSync } from 'node:fs'
import { expect, type Browser, type Page } from '@playwright/test'
import type { StoreOptions } from '../../src-main/workbench/store/store-options'
import { launchElectron } from './electron-app'
import { KeyglassProcess } from './keyglass-process'

/** Keyglass with its window open, in either host. */
export interface HostedWindow {
  page: Page
  /** Answers the file chooser that `trigger` opens. */
  chooseFile(path: string, trigger: () => Promise<unknown>): Promise<void>
  /** Has the file that `trigger` saves end up at `path`. */
  saveFile(path: string, trigger: () => Promise<unknown>): Promise<void>
  /** Quits as a user would, and fails unless Keyglass ends cleanly. */
  quit(): Promise<void>
  kill(): Promise<void>
}

/** Called before the page loads, or as early as the host allows. */
type WatchPage = (page: Page) => void

export async function openInBrowser(
  browser: Browser,
  store: StoreOptions,
  watch: WatchPage,
): Promise<HostedWindow> {
  const keyglass = new KeyglassProcess([
    ...['--web', '--ui-port', '0', '--port', String(store.port)],
    ...(store.directory ? ['--dir', store.directory] : ['--memory']),
    ...(store.load ? ['--load', store.load] : []),
    ...(store.open ?? []),
    ...Object.entries(store.settings).flatMap(([name, value]) => [`--${name}`, value]),
  ])
  const page = await browser.newPage()
  // Playwright starts to intercept file choosers a moment after the first listener, which a click can beat.
  page.on('filechooser', () => undefined)
  watch(page)
  try {
    await page.goto(await keyglass.pageUrl())
  } catch (error) {
    await keyglass.stop()
    throw error
  }
  return {
    page,
    async chooseFile(path, trigger) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), trigger()])
      await chooser.setFiles(path)
    },
    async saveFile(path, trigger) {
      const [download] = await Promise.all([page.waitForEvent('download'), trigger()])
      await download.saveAs(path)
    },
    async kill() {
      // Or the page would complain that it has lost its host.
      page.removeAllListeners('console')
      expect(await keyglass.stop('SIGKILL')).toBeNull()
      await page.close()
    },
    async quit() {
      await page.close()
      expect({ exitCode: await keyglass.stop(), stderr: keyglass.stderr }).toEqual({
        exitCode: 0,
        stderr: '',
      })
    },
  }
}

export async function openInElectron(
  profile: string,
  store: StoreOptions,
  watch: WatchPage,
  locale?: string,
): Promise<HostedWindow> {
  const { electron, page, kill, quit } = await launchElectron(profile, store, { locale, watch })
  // Playwright cannot reach a native dialog, so each is given its answer beforehand.
  return {
    page,
    async chooseFile(path, trigger) {
      await electron.evaluate(({ dialog }, chosen) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] })
      }, path)
      await trigger()
    },
    async saveFile(path, trigger) {
      await electron.evaluate(({ dialog }, chosen) => {
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen })
      }, path)
      await trigger()
      // A snapshot gets its name only once it is complete.
      await expect.poll(() => existsSync(path)).toBe(true)
    },
    kill,
    quit,
  }
}
