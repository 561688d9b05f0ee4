import type { Locator, Page } from '@playwright/test'

export class Palette {
  readonly root: Locator
  readonly options: Locator

  constructor(private readonly page: Page) {
    this.root = page.getByRole('dialog', { name: 'Command palette' })
    this.options = this.root.getByRole('option')
  }

  async type(text: string): Promise<void> {
    await this.page.getByRole('button', { name: 'Go to…' }).waitFor()
    await this.page.keyboard.press('ControlOrMeta+k')
    await this.root.getByRole('combobox').fill(text)
  }

  /** Takes the first match. */
  async run(text: string): Promise<void> {
    await this.type(text)
    await this.page.keyboard.press('Enter')
    await this.root.waitFor({ state: 'hidden' })
  }
}
