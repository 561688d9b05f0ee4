import type { Locator, Page } from '@playwright/test'

/** Any `DataGrid`, found by its label. */
export class Grid {
  readonly root: Locator
  readonly rows: Locator
  readonly selectedRow: Locator
  readonly editor: Locator
  private readonly track: Locator

  constructor(page: Page, label: string) {
    this.root = page.getByRole('grid', { name: label, exact: true })
    this.rows = this.root
      .getByRole('row')
      .filter({ has: page.getByRole('gridcell'), hasNot: page.getByRole('textbox') })
    this.selectedRow = this.root.getByRole('row', { selected: true })
    this.editor = this.root.getByRole('textbox')
    this.track = page.locator('.windowed-list', { has: this.root }).locator('.scroll-track')
  }

  /** The row that has a cell with exactly this text. */
  row(text: string): Locator {
    return this.rows.filter({ has: this.root.page().getByRole('gridcell', { name: text, exact: true }) })
  }

  cell(rowText: string, column: number): Locator {
    return this.row(rowText).getByRole('gridcell').nth(column)
  }

  /** Of the topmost row that is drawn, from 0. */
  async firstRowNumber(): Promise<number> {
    return Number(await this.root.locator('.list-row').first().getAttribute('aria-rowindex')) - 2
  }

  /** Takes hold of the scroll bar's thumb. The mouse button stays down. */
  async grabThumb(): Promise<void> {
    await this.track.locator('.scroll-thumb').hover()
    await this.root.page().mouse.down()
  }

  async moveThumbToMiddle(): Promise<void> {
    const { x, y, width, height } = (await this.track.boundingBox())!
    await this.root.page().mouse.move(x + width / 2, y + height / 2)
  }

  /** Opens an edit and types into it, without saving. */
  async type(rowText: string, column: number, text: string): Promise<void> {
    await this.cell(rowText, column).dblclick()
    await this.editor.fill(text)
  }
}
