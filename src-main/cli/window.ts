import type { Command } from 'commander'
import { packageRoot } from '../hosting/built-files'
import { developmentPage } from '../hosting/launch'
import { comesWithElectron, findElectron, runElectron } from './electron'
import { runStore } from './run-store'
import { storeCommand, toStoreOptions, type StoreFlags } from './store-flags'

export function windowCommand(): Command {
  return storeCommand('window')
    .usage('[options] [file|url...]')
    .description(
      'open the window, with a read-only tab for each snapshot or redis:// server that is named (the default)',
    )
    .option('--web', 'use the browser even where Electron is installed')
    .action(async ({ web, uiPort }: StoreFlags & { web?: true }, command: Command) => {
      const options = toStoreOptions(command, 'window')
      if (!web && comesWithElectron(packageRoot)) {
        const electron = findElectron(packageRoot)
        const outcome = electron ? await runElectron(electron, packageRoot, options) : null
        if (outcome?.started) {
          process.exitCode = outcome.exitCode
          return
        }
        const reason = outcome ? `could not start (${outcome.reason})` : 'is not installed'
        console.log(`Electron ${reason}, so the window opens in your browser.`)
      }
      await runStore(options, { port: uiPort, onReady: (url) => void openBrowser(url) })
    })
}

async function openBrowser(url: string): Promise<void> {
  // In development the host restarts at every change, and the open page finds it again.
  if (process.env.BROWSER === 'none' || developmentPage) return
  const hint = (): void => console.log('No browser could be opened. Open the address above in one.')
  const { default: open } = await import('open')
  await open(url).then((browser) => browser.once('error', hint), hint)
}
