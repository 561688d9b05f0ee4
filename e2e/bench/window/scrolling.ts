import type { CDPSession, Locator, Page } from '@playwright/test'
import { median } from '../report'

/** A notch of the wheel in each frame: about eight screens a second. */
const PIXELS_PER_FRAME = 120
const FRAMES = 45

export interface Scroll {
  /** Frames a second. */
  rate: number
  busyMilliseconds: number
  lackingPercent: number
}

/** Turns the wheel over a list. */
export async function scroll(list: Locator, renderer: CDPSession): Promise<Scroll> {
  const busySeconds = async () =>
    (await renderer.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')!.value
  await list.locator('.unloaded').first().waitFor({ state: 'detached' })
  await renderer.send('Performance.enable', { timeDomain: 'threadTicks' })
  const before = await busySeconds()
  const frames = await turnWheel(list)
  const busyMilliseconds = (((await busySeconds()) - before) * 1000) / FRAMES
  await renderer.send('Performance.disable')
  return { ...frames, busyMilliseconds }
}

/** The rate at which this browser scrolls a page of plain text. */
export async function plainFrameRate(page: Page, rounds: number): Promise<number> {
  const rows = Array.from({ length: 2000 }, (_, index) => `<div>Row ${index} of a plain page</div>`)
  await page.goto('about:blank')
  await page.setContent(
    `<main style="height: 95vh; overflow: auto; line-height: 26px" onwheel="this.scrollTop += event.deltaY">${rows.join('')}</main>`,
  )
  const rates: number[] = []
  while (rates.length < rounds) rates.push((await turnWheel(page.getByRole('main'))).rate)
  return median(rates)
}

function turnWheel(list: Locator): Promise<Omit<Scroll, 'busyMilliseconds'>> {
  return list.evaluate(
    async (element, [deltaY, frames]) => {
      const nextFrame = () => new Promise<number>(requestAnimationFrame)
      const textBefore = `${element.scrollTop} ${element.textContent}`
      const start = await nextFrame()
      let [end, lacking] = [start, 0]
      for (let frame = 0; frame < frames; frame++) {
        element.dispatchEvent(new WheelEvent('wheel', { deltaY, bubbles: true, cancelable: true }))
        // The rows are drawn in a microtask.
        await Promise.resolve()
        if (element.querySelector('.unloaded')) lacking++
        end = await nextFrame()
      }
      if (`${element.scrollTop} ${element.textContent}` === textBefore) throw new Error('Nothing scrolled')
      return { rate: (frames * 1000) / (end - start), lackingPercent: (100 * lacking) / frames }
    },
    [PIXELS_PER_FRAME, FRAMES],
  )
}
