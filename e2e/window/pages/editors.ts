import { expect, type Locator, type Page } from '@playwright/test'
import { Grid } from './grid'
import { KeyTree } from './key-tree'

/** The open key's editor, whatever its type. */
export class Editor {
  readonly summary: Locator
  readonly dialog: Locator
  readonly value: Locator
  readonly notice: Locator
  /** What the topmost dialog says it would do. */
  readonly preview: Locator
  readonly selectionBar: Locator
  readonly waiters: Locator

  constructor(private readonly page: Page) {
    this.summary = page.getByRole('status', { name: 'Summary' })
    this.dialog = page.getByRole('dialog').last()
    this.value = page.getByRole('textbox', { name: 'Value', exact: true })
    this.notice = page.getByRole('alert')
    this.preview = this.dialog.getByRole('status', { name: 'Preview' })
    this.selectionBar = page.getByRole('group', { name: 'Selected rows' })
    this.waiters = page.getByRole('region', { name: 'Waiting clients' })
  }

  static async open(page: Page, key: string): Promise<Editor> {
    const editor = new Editor(page)
    await editor.show(key)
    return editor
  }

  async show(key: string): Promise<void> {
    await new KeyTree(this.page).open(key)
    await expect(this.summary).not.toBeEmpty()
  }

  grid(label: string): Grid {
    return new Grid(this.page, label)
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true })
  }

  input(name: string): Locator {
    return this.page.getByRole('textbox', { name, exact: true })
  }

  tab(name: string): Locator {
    return this.page.getByRole('tab', { name })
  }

  async runAction(row: Locator, action: string): Promise<void> {
    await row.hover()
    await row.getByRole('button', { name: action, exact: true }).click()
  }

  /** Chooses one of the topmost dialog's radio buttons. */
  async choose(choice: string): Promise<void> {
    await this.dialog.getByRole('radiogroup').getByText(choice, { exact: true }).click()
  }

  async pickKey(name: string): Promise<void> {
    await this.dialog.getByRole('combobox').fill(name)
    await this.dialog.getByRole('option', { name, exact: true }).click()
  }

  /** Fills the topmost dialog's inputs by their names, and presses its button. */
  async answer(button: string, inputs: Record<string, string> = {}): Promise<void> {
    for (const [name, text] of Object.entries(inputs)) {
      await this.dialog.getByRole('textbox', { name, exact: true }).fill(text)
    }
    await this.dialog.getByRole('button', { name: button, exact: true }).click()
  }
}

/** Edits a cell and saves it. */
export async function saveCell(grid: Grid, rowText: string, column: number, text: string): Promise<void> {
  await grid.type(rowText, column, text)
  await grid.editor.press('Enter')
}
