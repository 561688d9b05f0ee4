import type { Page } from '@playwright/test'

export class Inspector {
  readonly expiry
  readonly countdown
  readonly size
  readonly encoding
  readonly inside

  constructor(private readonly page: Page) {
    this.expiry = page.getByRole('region', { name: 'Expiry' })
    this.countdown = this.expiry.getByRole('timer', { name: 'Time to live' })
    this.size = page.getByRole('region', { name: 'Size' })
    this.encoding = page.getByRole('region', { name: 'Encoding' })
    this.inside = page.getByRole('region', { name: 'Inside' })
  }

  /** Returns the dialog. */
  async lookInside() {
    await this.inside.getByRole('button', { name: 'Look inside' }).click()
    return this.page.getByRole('dialog', { name: /^Inside/ })
  }

  /** Returns the text field. */
  async editExpiry() {
    await this.expiry.getByRole('button', { name: 'Edit time to live' }).click()
    return this.expiry.getByRole('textbox', { name: 'Time to live' })
  }

  async setExpiry(text: string) {
    const field = await this.editExpiry()
    await field.fill(text)
    await field.press('Enter')
  }
}
