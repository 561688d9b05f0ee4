import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { ChosenFile } from '../../src-main/api/snapshots'
import { host } from '../api/client'
import type { ScopeName } from './export-scopes'

type TransferDialog =
  | { name: 'import'; file: ChosenFile }
  | { name: 'no-file'; message: string }
  | { name: 'export'; scope?: ScopeName; path?: Uint8Array }

/** The dialog for importing or exporting that is open, one at a time. */
export const useTransfer = defineStore('transfer', () => {
  const dialog = shallowRef<TransferDialog | null>(null)

  async function importFrom(choose: () => Promise<ChosenFile | null>): Promise<void> {
    if (dialog.value) return
    try {
      const file = await choose()
      if (file) dialog.value ??= { name: 'import', file }
    } catch (error) {
      dialog.value ??= { name: 'no-file', message: (error as Error).message }
    }
  }

  function startImport(): Promise<void> {
    return importFrom(() => host().chooseFileToOpen())
  }

  function startFolderImport(): Promise<void> {
    return importFrom(async () => (await host().chooseFolderToOpen?.()) ?? null)
  }

  function startExport(scope?: ScopeName, path?: Uint8Array): void {
    dialog.value ??= { name: 'export', scope, path }
  }

  return { dialog, startImport, startFolderImport, startExport }
})
