import type { Page } from '@playwright/test'

/** The status bar, and the notices about the store and the link to it. */
export class StoreStatus {
  readonly bar

  constructor(private readonly page: Page) {
    this.bar = page.getByRole('contentinfo', { name: 'Store status' })
  }

  notice(text: string | RegExp) {
    return this.page.getByRole('alert').filter({ hasText: text })
  }

  /** Returns the port that was offered. */
  async takeOfferedPort() {
    const button = this.page.getByRole('button', { name: /^Use port/ })
    const port = Number(/\d+/.exec(await button.innerText())![0])
    await button.click()
    return port
  }
}
