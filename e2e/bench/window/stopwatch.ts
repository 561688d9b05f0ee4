import type { Locator, Page } from '@playwright/test'

/** Long enough for what came before to have ended, and about as long as a hand takes to click. */
const PAUSE_MILLISECONDS = 250
const PATIENCE_MILLISECONDS = 120_000

/** An element that matches `selector`, and has `text` in it. */
export interface Sight {
  selector: string
  text?: string
}

/** Has each page note when its last input was made. Times are `Date.now()`, which it shares with this process. */
export async function prepareStopwatch(page: Page): Promise<void> {
  // tsx wraps named functions in a helper of its own, which a page lacks.
  await page.addInitScript('globalThis.__name = (named) => named')
  await page.addInitScript(() => {
    for (const type of ['pointerup', 'pointermove', 'keydown'])
      addEventListener(
        type,
        (event) => (globalThis.inputAt = Date.now() - performance.now() + event.timeStamp),
        true,
      )
  })
}

/** Milliseconds from the click, key or move that `act` makes to the end of the first frame that shows `sight`. */
export async function afterInput(page: Page, sight: Sight, act: () => Promise<unknown>): Promise<number> {
  const shown = await watchFor(page, sight)
  await act()
  const { at, inputAt } = await shown()
  return at - inputAt
}

/** The same, from the moment that an app sends its `write`. */
export async function afterWrite(page: Page, sight: Sight, write: () => Promise<unknown>): Promise<number> {
  const shown = await watchFor(page, sight)
  const sentAt = Date.now()
  await write()
  return (await shown()).at - sentAt
}

/** The same, for a click on what the pointer has come to rest on. */
export async function afterClick(target: Locator, sight: Sight): Promise<number> {
  const page = target.page()
  await target.hover()
  return afterInput(page, sight, () => page.mouse.down().then(() => page.mouse.up()))
}

async function watchFor(page: Page, sight: Sight): Promise<() => Promise<{ at: number; inputAt: number }>> {
  await page.waitForTimeout(PAUSE_MILLISECONDS)
  const watch = await page.evaluateHandle(
    ({ selector, text = '', patience }) => {
      const isShown = () =>
        [...document.querySelectorAll(selector)].some((each) => each.textContent.includes(text))
      if (isShown()) throw new Error(`${selector} shows "${text}" already`)
      const shown = new Promise<{ at: number; inputAt: number }>((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error(`${selector} never showed "${text}"`)), patience)
        const observer = new MutationObserver(() => {
          if (!isShown()) return
          observer.disconnect()
          clearTimeout(timer)
          // A task that a frame's callback posts runs once that frame has been painted.
          requestAnimationFrame(() =>
            setTimeout(() => resolve({ at: Date.now(), inputAt: globalThis.inputAt })),
          )
        })
        observer.observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
          attributes: true,
        })
      })
      return { shown }
    },
    { ...sight, patience: PATIENCE_MILLISECONDS },
  )
  return () => watch.evaluate(({ shown }) => shown).finally(() => watch.dispose())
}
