import type { Locator, Page } from '@playwright/test'

/** The window around the keys: its bars, notices, dialogs and first-run page. */
export class Shell {
  readonly sourceTab: Locator
  readonly statusBar: Locator
  readonly portNotice: Locator
  readonly connectionNotice: Locator
  readonly scriptNotice: Locator
  readonly firstRun: Locator
  readonly dialog: Locator
  readonly importButton: Locator
  readonly exportButton: Locator

  constructor(private readonly page: Page) {
    this.sourceTab = page.getByRole('tab', { name: 'Local store' })
    this.statusBar = page.getByRole('contentinfo', { name: 'Store status' })
    this.portNotice = page.getByRole('alert').filter({ hasText: 'Apps cannot connect' })
    this.connectionNotice = page.getByRole('alert').filter({ hasText: 'Connection lost' })
    this.scriptNotice = page.getByRole('alert').filter({ hasText: 'holding up the store' })
    this.firstRun = page.getByRole('region', { name: 'Get started' })
    this.dialog = page.getByRole('dialog')
    this.importButton = page.getByRole('button', { name: 'Import…' })
    this.exportButton = page.getByRole('button', { name: 'Export…' })
  }

  press(button: string | RegExp): Promise<void> {
    return this.page.getByRole('button', { name: button, exact: true }).click()
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText())
  }
}
