import { expect, type Locator, type Page } from '@playwright/test'

/** The editor of one value, as a string's or in a dialog. */
export class ValueEditor {
  readonly text: Locator
  readonly format: Locator
  readonly packing: Locator

  constructor(private readonly page: Page) {
    this.text = page.getByRole('textbox', { name: 'Value', exact: true })
    this.format = page.getByRole('combobox', { name: 'Format' })
    this.packing = page.getByRole('combobox', { name: 'Packing' })
  }

  async expectReading(format: string, packing = 'Not packed'): Promise<void> {
    await expect(this.format.locator('option:checked')).toHaveText(format)
    await expect(this.packing.locator('option:checked')).toHaveText(packing)
  }

  /** Finds `found`, which selects it, and types over it. */
  async retype(found: string, typed: string): Promise<void> {
    await this.text.press('ControlOrMeta+f')
    const search = this.page.getByRole('textbox', { name: 'Find', exact: true })
    await search.pressSequentially(found)
    await search.press('Enter')
    await search.press('Escape')
    await expect(this.text).toBeFocused()
    await this.page.keyboard.insertText(typed)
  }

  save(): Promise<void> {
    return this.text.press('ControlOrMeta+s')
  }
}
