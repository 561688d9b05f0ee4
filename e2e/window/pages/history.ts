import type { Locator, Page } from '@playwright/test'
import { Grid } from './grid'
import { showPanel } from './layout'

/** The dock's History panel. */
export class HistoryPanel {
  readonly root: Locator
  readonly changes: Grid
  readonly detail: Locator
  readonly before: Locator
  readonly after: Locator

  constructor(page: Page) {
    this.root = page.getByRole('tabpanel', { name: 'History', exact: true })
    this.changes = new Grid(page, 'Changes')
    this.detail = page.getByRole('region', { name: 'Selected change' })
    this.before = this.detail.getByRole('group', { name: 'Before' })
    this.after = this.detail.getByRole('group', { name: 'After' })
  }

  static async open(page: Page): Promise<HistoryPanel> {
    await showPanel(page, 'History')
    return new HistoryPanel(page)
  }

  /** The changes whose rows hold this text, newest first. */
  change(text: string | RegExp): Locator {
    return this.changes.rows.filter({ hasText: text })
  }

  filter(name: 'Key' | 'Command' | 'Client'): Locator {
    return this.root.getByRole('textbox', { name, exact: true })
  }

  button(name: string): Locator {
    return this.root.getByRole('button', { name, exact: true })
  }
}
