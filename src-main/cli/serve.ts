import type { Command } from 'commander'
import { runStore } from './run-store'
import { storeCommand, toStoreOptions, type StoreFlags } from './store-flags'

export function serveCommand(): Command {
  return storeCommand('serve')
    .description('run the store without a window')
    .option('--ui', "also serve the window's page on loopback, and print its address")
    .action(({ ui, uiPort, open }: StoreFlags & { ui?: true }, command: Command) => {
      const page = ui || uiPort !== undefined ? { port: uiPort } : null
      if (open && !page)
        throw new Error(
          "--open shows a tab in the window, so it needs --ui. To serve a file's keys, use --load.",
        )
      return runStore(toStoreOptions(command, 'serve'), page)
    })
}
