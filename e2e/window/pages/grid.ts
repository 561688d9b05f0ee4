import type { Locator, Page } from '@playwright/test'

/** Any `DataGrid`, found by its label. */
export class Grid {
  readonly root: Locator
  readonly rows: Locator
  readonly selectedRow: Locator
  readonly editor: Locator

  constructor(page: Page, label: string) {
    this.root = page.getByRole('grid', { name: label, exact: true })
    this.rows = this.root
      .getByRole('row')
      .filter({ has: page.getByRole('gridcell'), hasNot: page.getByRole('textbox') })
    this.selectedRow = this.root.getByRole('row', { selected: true })
    this.editor = this.root.getByRole('textbox')
  }

  /** The row that has a cell with exactly this text. */
  row(text: string): Locator {
    return this.rows.filter({ has: this.root.page().getByRole('gridcell', { name: text, exact: true }) })
  }

  cell(rowText: string, column: number): Locator {
    return this.row(rowText).getByRole('gridcell').nth(column)
  }

  /** Opens an edit and types into it, without saving. */
  async type(rowText: string, column: number, text: string): Promise<void> {
    await this.cell(rowText, column).dblclick()
    await this.editor.fill(text)
  }
}
