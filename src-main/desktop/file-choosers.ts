import { basename, dirname, extname, join } from 'node:path'
import { app, dialog, type BrowserWindow, type FileFilter } from 'electron'
import { t } from '../../language'
import type { ChosenFile } from '../api/snapshots'
import type { StoreThread } from '../hosting/store-thread'

const allFiles = (): FileFilter => ({ name: t('All files'), extensions: ['*'] })
const filesOf = (kind: string, extensions: string[]): FileFilter => ({
  name: t('{kind} files', { kind: kind.toUpperCase() }),
  extensions,
})

/** Native dialogs, each opening where the last one ended. */
export class FileChoosers {
  private folder = app.getPath('home')

  constructor(private readonly store: StoreThread) {}

  async toOpen(window: BrowserWindow, isCsv: boolean): Promise<ChosenFile | null> {
    const { filePaths } = await dialog.showOpenDialog(window, {
      defaultPath: this.folder,
      filters: isCsv ? [filesOf('csv', ['csv', 'tsv', 'txt']), allFiles()] : [allFiles()],
      properties: ['openFile'],
    })
    return this.grant(filePaths[0])
  }

  async toOpenFolder(window: BrowserWindow): Promise<ChosenFile | null> {
    const { filePaths } = await dialog.showOpenDialog(window, {
      defaultPath: this.folder,
      properties: ['openDirectory'],
    })
    return this.grant(filePaths[0])
  }

  async toSave(window: BrowserWindow, suggestedName: string): Promise<ChosenFile | null> {
    // The system adds the filter's extension to a name that lacks it.
    const extension = extname(suggestedName).slice(1)
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      defaultPath: join(this.folder, basename(suggestedName)),
      filters: extension ? [filesOf(extension, [extension]), allFiles()] : [allFiles()],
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
