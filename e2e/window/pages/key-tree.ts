import { expect, type Page } from '@playwright/test'

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

/** The pane with the key tree, and the header of the key that it opens. */
export class KeyTree {
  readonly tree
  readonly rows
  readonly selected
  readonly filter
  readonly count
  readonly header
  readonly dialog

  constructor(private readonly page: Page) {
    this.tree = page.getByRole('tree', { name: 'Keys' }).or(page.getByRole('listbox', { name: 'Keys' }))
    this.rows = this.rowsWith({})
    this.selected = this.rowsWith({ selected: true })
    this.filter = page.getByRole('textbox', { name: 'Filter keys' })
    this.count = page.getByRole('status', { name: 'Key count' })
    this.header = page.getByRole('group', { name: 'Open key' })
    this.dialog = page.getByRole('dialog')
  }

  /** By its whole name, as the window spells it. */
  key(name: string) {
    return this.rowsWith({ name, exact: true })
  }

  /** By its path without the last separator. */
  folder(path: string) {
    return this.tree.getByRole('treeitem', { name: new RegExp(`^${escaped(path)}, [\\d,]+ keys?$`) })
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true })
  }

  /** Waits until these are the rows, by their accessible names. */
  async expectRows(names: string[]) {
    await expect.poll(() => this.rows.evaluateAll((rows) => rows.map((row) => row.ariaLabel))).toEqual(names)
  }

  /** Opens the folders above a key, then the key. Each must be on screen by then. */
  async open(name: string) {
    for (const { index } of name.matchAll(/:/g)) {
      const folder = this.folder(name.slice(0, index) || '(empty name)')
      if ((await folder.getAttribute('aria-expanded')) === 'false') await folder.click()
    }
    await this.key(name || '(empty name)').click()
    await expect(this.header.getByRole('heading')).toHaveText(name || '(empty name)')
  }

  async choose(menu: 'Database' | 'Type' | 'Sort', choice: string | RegExp) {
    await this.page.getByRole('button', { name: `${menu}:` }).click()
    await this.page.getByRole('menuitemradio', { name: choice }).click()
    await expect(this.page.getByRole('menu')).toBeHidden()
  }

  /** Chooses from the menu that is open. */
  async pick(item: string) {
    await this.page.getByRole('menuitem', { name: item, exact: true }).click()
  }

  /** The names that the dialog lists under a label. */
  sample(label: string) {
    return this.dialog.getByRole('list', { name: label, exact: true }).getByRole('listitem')
  }

  /** Presses a button of the dialog, and waits for that to close. */
  async answer(button: string) {
    await this.dialog.getByRole('button', { name: button, exact: true }).click()
    await expect(this.dialog).toBeHidden()
  }

  /** Fills in the dialog for a new key, by its labels. */
  async startNewKey(type: string, fields: Record<string, string>) {
    await this.button('New key').click()
    await this.dialog.getByRole('radiogroup').getByText(type, { exact: true }).click()
    for (const [label, text] of Object.entries(fields)) {
      await this.dialog.getByRole('textbox', { name: label }).fill(text)
    }
  }

  private rowsWith(options: { name?: string; exact?: boolean; selected?: boolean }) {
    return this.tree.getByRole('treeitem', options).or(this.tree.getByRole('option', options))
  }
}
