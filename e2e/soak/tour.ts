import type { Page } from '@playwright/test'
import { HistoryPanel } from '../window/pages/history'
import { KeyTree } from '../window/pages/key-tree'
import { showPage } from '../window/pages/layout'
import { WATCHED_KEY } from './workload'

const STAY_MILLISECONDS = 4000

/** Visits each view in turn, and ends where it began. Resolves to whether history has begun to drop changes. */
export async function tour(page: Page): Promise<boolean> {
  const stay = () => page.waitForTimeout(STAY_MILLISECONDS)
  const keys = new KeyTree(page)

  await keys.open('events')
  await keys.folder('session').click()
  await stay()
  await keys.tree.press('Home')
  await keys.folder('session').click()

  const history = await HistoryPanel.open(page)
  await stay()
  const isHistoryFull = await history.root.getByText('older changes were dropped').isVisible()
  await page.getByRole('tablist', { name: 'Dock' }).getByRole('tab', { name: 'Console' }).click()

  await showPage(page, 'Activity')
  for (const name of ['Hot keys', 'Clients']) {
    await page.getByRole('tab', { name }).click()
    await stay()
  }

  await showPage(page, 'Keys')
  await keys.open(WATCHED_KEY)
  await stay()
  return isHistoryFull
}
