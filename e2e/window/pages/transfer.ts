import { expect } from '@playwright/test'
import type { App } from '../../support/window-fixture'
import { Shell } from './shell'

/** The dialogs for importing and exporting. */
export class Transfer {
  readonly dialog
  readonly preview
  readonly warnings
  private readonly shell

  constructor(private readonly app: App) {
    this.shell = new Shell(app.page)
    this.dialog = this.shell.dialog
    this.preview = this.dialog.getByRole('region', { name: 'What will happen' })
    this.warnings = this.dialog.getByRole('alert')
  }

  button(name: string | RegExp) {
    return this.dialog.getByRole('button', { name, exact: true })
  }

  choose(list: string, label: string) {
    return this.dialog.getByRole('combobox', { name: list }).selectOption({ label })
  }

  startImport(file: string) {
    return this.app.chooseFile(file, () => this.shell.importButton.click())
  }

  startExport() {
    return this.shell.exportButton.click()
  }

  /** Presses the open export dialog's button and closes it. Returns the file's path. */
  async finishExport(button: string, extension?: string) {
    const file = await this.app.receiveFile(() => this.button(button).click(), extension)
    await this.close()
    return file
  }

  async finishImport(button: string) {
    await this.button(button).click()
    await expect(this.dialog).toHaveAccessibleName(/^Imported/)
    await this.close()
  }

  private async close() {
    await this.button('Done').click()
    await expect(this.dialog).toBeHidden()
  }
}
