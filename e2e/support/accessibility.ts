import AxeBuilder from '@axe-core/playwright'
import { expect, type Page } from '@playwright/test'

/** Scans what the window shows now, in both themes, and fails on a serious or critical violation. */
export async function expectAccessible(page: Page): Promise<void> {
  // A toast would leave on its timer, and be read as it fades. Under the pointer it stays.
  await page.evaluate(tellToasts, 'mouseenter')
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    await page.evaluate(settle, colorScheme)
    // The legacy mode opens no second page, which Electron could not.
    const scan = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] })
    // Only colours differ between the themes.
    if (colorScheme === 'dark') scan.withRules('color-contrast')
    const found = (await scan.analyze()).violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`))
    expect(found, `violations in the ${colorScheme} theme`).toEqual([])
  }
  await page.evaluate(tellToasts, 'mouseleave')
}

function tellToasts(event: string) {
  for (const toast of document.querySelectorAll('.n-message-wrapper'))
    toast.dispatchEvent(new MouseEvent(event))
}

/** A colour halfway through a transition is nobody's to read. */
async function settle(colorScheme: string) {
  const frame = () => new Promise(requestAnimationFrame)
  while (document.documentElement.style.colorScheme !== colorScheme) await frame()
  // On a server, a poll may flash a row in the middle of the scan.
  document.documentElement.style.setProperty('--flash', 'transparent')
  for (;;) {
    await frame()
    const ending = document.getAnimations().filter(({ effect }) => effect.getTiming().iterations < Infinity)
    const running = ending.filter(({ playState }) => playState === 'running')
    if (running.length === 0) return
    for (const animation of running) animation.finish()
  }
}
