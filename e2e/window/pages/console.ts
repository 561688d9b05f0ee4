import { expect, type Locator, type Page } from '@playwright/test'
import { showPanel } from './layout'

/** The dock's console. */
export class Console {
  readonly input: Locator
  readonly output: Locator
  readonly last: Locator
  readonly prompt: Locator
  readonly hint: Locator
  readonly completions: Locator

  static async open(page: Page): Promise<Console> {
    return new Console(await showPanel(page, 'Console'))
  }

  private constructor(readonly panel: Locator) {
    this.input = panel.getByRole('textbox', { name: 'Command' })
    this.output = panel.getByRole('log', { name: 'Console output' })
    this.last = this.output.getByRole('paragraph').last()
    this.prompt = panel.getByRole('status', { name: 'Prompt' })
    this.hint = panel.getByRole('note')
    this.completions = panel.getByRole('option')
  }

  /** Does not wait for the reply. */
  async send(text: string): Promise<void> {
    await this.input.fill(text)
    await this.input.press('Enter')
  }

  async run(text: string, lastReply: string | RegExp): Promise<void> {
    await this.send(text)
    await expect(this.output).toHaveAttribute('aria-busy', 'false')
    await expect(this.last).toHaveText(lastReply)
  }
}
