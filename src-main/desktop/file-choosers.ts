import { basename, dirname, join } from 'node:path'
import { app, dialog, type BrowserWindow } from 'electron'
import type { ChosenFile } from '../api/snapshots'
import type { StoreThread } from '../hosting/store-thread'

const filters = [
  { name: 'Redis snapshots', extensions: ['rdb', 'gz'] },
  { name: 'All files', extensions: ['*'] },
]
const csvFilters = [{ name: 'CSV files', extensions: ['csv', 'tsv', 'txt'] }, ...filters.slice(-1)]

/** Native dialogs, each opening where the last one ended. */
export class FileChoosers {
  private folder = app.getPath('home')

  constructor(private readonly store: StoreThread) {}

  async toOpen(window: BrowserWindow, isCsv: boolean): Promise<ChosenFile | null> {
    const { filePaths } = await dialog.showOpenDialog(window, {
      defaultPath: this.folder,
      filters: isCsv ? csvFilters : filters,
      properties: ['openFile'],
    })
    return this.grant(filePaths[0])
  }

  async toSave(window: BrowserWindow, suggestedName: string): Promise<ChosenFile | null> {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: join(this.folder, basename(suggestedName)),
      filters: suggestedName.endsWith('.csv') ? csvFilters : filters,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    return canceled ? null : this.grant(filePath)
  }

  async grant(path: string | undefined): Promise<ChosenFile | null> {
    if (!path) return null
    this.folder = dirname(path)
    return { token: await this.store.grantFile(path), name: basename(path) }
  }
}
