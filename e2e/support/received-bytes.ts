import type { Page } from '@playwright/test'

/** Reloads the window, and counts from then on what the workbench sends it, in either host. */
export async function countReceivedBytes(page: Page): Promise<() => Promise<number>> {
  let overSocket = 0
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => (overSocket += payload.length)),
  )
  await page.reload()
  const overBridge = await page.evaluateHandle(() => {
    const tally = { bytes: 0 }
    window.keyglassHost?.onMessage((message) => (tally.bytes += message.length))
    return tally
  })
  return async () => overSocket + (await overBridge.evaluate(({ bytes }) => bytes))
}
