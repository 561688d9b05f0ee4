import { expect, type Page } from '@playwright/test'

/** The way to a server: the "+" menu, the form, and the bar above a server's keys. */
export class Connections {
  readonly form
  readonly banner
  readonly statusBar

  constructor(private readonly page: Page) {
    this.form = page.getByRole('dialog', {
      name: /^(Connect to a server|Edit the connection|Save the connection)$/,
    })
    this.banner = page.getByRole('region', { name: 'About this server' })
    this.statusBar = page.getByRole('contentinfo', { name: 'Server status' })
  }

  tab(name: string) {
    return this.page.getByRole('tablist', { name: 'Sources' }).getByRole('tab', { name })
  }

  field(name: string) {
    return this.form.getByRole('textbox', { name, exact: true })
  }

  press(name: string) {
    return this.form.getByRole('button', { name, exact: true }).click()
  }

  async chooseNewTab(name: string) {
    await this.page.getByRole('button', { name: 'Open a server or a snapshot' }).click()
    await this.page.getByRole('menuitem', { name, exact: true }).click()
    await expect(this.page.getByRole('menu')).toBeHidden()
  }

  async unlock() {
    await this.banner.getByRole('button', { name: 'Unlock…' }).click()
    await this.page.getByRole('dialog').getByRole('button', { name: 'Unlock' }).click()
    await expect(this.banner).toContainText('Unlocked')
  }
}
