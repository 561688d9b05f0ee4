import type { Locator, Page } from '@playwright/test'

/** Goes to a page of the rail, and returns it. */
export async function showPage(page: Page, name: string): Promise<Locator> {
  await page.getByRole('navigation', { name: 'Pages' }).getByRole('button', { name, exact: true }).click()
  return page.getByRole('region', { name, exact: true })
}

/** Opens a panel of the dock, and returns it. */
export async function showPanel(page: Page, name: string): Promise<Locator> {
  await page.getByRole('tablist', { name: 'Dock' }).getByRole('tab', { name, exact: true }).click()
  return page.getByRole('tabpanel', { name, exact: true })
}
