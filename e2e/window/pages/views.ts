import type { Locator, Page } from '@playwright/test'

/** One of the ways to show a string or a sorted set. */
export function viewTab(page: Page, name: string): Locator {
  return page.getByRole('tablist', { name: 'View', exact: true }).getByRole('tab', { name, exact: true })
}

/** The bitmap's grid. A screen reader sees only the bit under its cursor. */
export function bitGrid(page: Page): { root: Locator; cursor: Locator } {
  const root = page.getByRole('grid', { name: 'Bits', exact: true })
  return { root, cursor: root.getByRole('gridcell') }
}

export async function middleOf(locator: Locator): Promise<[number, number]> {
  const { x, y, width, height } = (await locator.boundingBox())!
  return [x + width / 2, y + height / 2]
}

export async function drag(page: Page, handle: Locator, right: number, down: number): Promise<void> {
  const [x, y] = await middleOf(handle)
  await page.mouse.move(x, y)
  await page.mouse.down()
  await page.mouse.move(x + right, y + down, { steps: 3 })
  await page.mouse.up()
}
