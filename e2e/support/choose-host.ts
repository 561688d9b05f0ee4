import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from '@playwright/test'
import { findElectron } from '../../src-main/cli/electron'
import { repositoryRoot } from './keyglass-process'

const browserNames = [
  // Chromium without its own interface, which is most of what a new page costs.
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
  'chrome.exe',
]

/**
 * Finds what shows the window for the specs, and tells the workers through KEYGLASS_TEST_ELECTRON=1 or
 * KEYGLASS_TEST_BROWSER=<path>. Setting either beforehand makes the choice.
 */
export default async function chooseHost() {
  if (process.env.KEYGLASS_TEST_ELECTRON || process.env.KEYGLASS_TEST_BROWSER) return
  if (electronRuns()) {
    process.env.KEYGLASS_TEST_ELECTRON = '1'
    return
  }
  process.env.KEYGLASS_TEST_BROWSER = await findBrowser()
}

export async function findBrowser() {
  const browser =
    process.env.KEYGLASS_TEST_BROWSER ??
    (await browserOnPath()) ??
    (await downloadedBrowser()) ??
    (await packagedBrowser())
  if (!browser) {
    throw new Error(
      "The window's tests need Electron, Chrome or Chromium, and none could be had. Put Chrome or Chromium " +
        'on PATH (Debian: sudo apt-get install chromium), or run: npx playwright install --with-deps chromium',
    )
  }
  return browser
}

function electronRuns() {
  const binary = findElectron(repositoryRoot)
  if (!binary || process.platform !== 'linux') return binary !== null
  const hasDisplay = process.env.DISPLAY || process.env.WAYLAND_DISPLAY
  return hasDisplay && spawnSync(binary, ['--no-sandbox', '--version']).status === 0
}

function browserOnPath() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  return firstThatLaunches(browserNames.flatMap((name) => folders.map((folder) => join(folder, name))))
}

function downloadedBrowser() {
  if (!existsSync(chromium.executablePath())) run('npx playwright install --no-shell chromium')
  return firstThatLaunches([chromium.executablePath()])
}

function packagedBrowser() {
  if (process.getuid?.() !== 0) return undefined
  run('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium')
  return browserOnPath()
}

/** A file of the right name may still lack its libraries, or be Ubuntu's stand-in for a snap. */
async function firstThatLaunches(paths: string[]) {
  for (const executablePath of paths.filter((path) => existsSync(path))) {
    const browser = await chromium.launch({ executablePath }).catch(() => undefined)
    await browser?.close()
    if (browser) return executablePath
  }
  return undefined
}

function run(command: string) {
  spawnSync(command, { shell: true, stdio: 'inherit' })
}
