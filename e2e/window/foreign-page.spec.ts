import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { expect, test } from '../support/window-fixture'

test.skip(
  Boolean(process.env.KEYGLASS_TEST_ELECTRON),
  'Under Electron there is no other page, and no socket.',
)

test("another site's page reaches neither the port nor the window's socket, even with the token", async ({
  app,
  page,
  redis,
  browser,
}) => {
  const site = createServer((_request, response) => response.setHeader('Content-Type', 'text/html').end())
  await once(site.listen(0, '127.0.0.1'), 'listening')
  const foreign = await browser.newPage()
  const { host, search } = new URL(page.url())
  const connections = async () => Number(/connections_received:(\d+)/.exec(await redis.info('stats'))![1])
  const opensSocket = (url: string) =>
    new Promise((resolve) =>
      Object.assign(new WebSocket(url), { onopen: () => resolve(true), onerror: () => resolve(false) }),
    )
  try {
    await foreign.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/`)
    const port = `127.0.0.1:${app.port}`
    const commands = '\r\nSET planted 1\r\n'
    const attempts = {
      fetch: () =>
        foreign.evaluate(
          ([url, body]) => fetch(url, { method: 'POST', mode: 'no-cors', body }).catch(String),
          [`http://${port}/`, commands],
        ),
      // Any other method than POST is announced by an OPTIONS request first.
      preflight: () =>
        foreign.evaluate((url) => fetch(url, { method: 'SET' }).catch(String), `http://${port}/`),
      socket: () => foreign.evaluate(opensSocket, `ws://${port}/`),
      async form() {
        await foreign.setContent(`<iframe name="sink"></iframe>
          <form method="post" enctype="text/plain" action="http://${port}/" target="sink">
          <textarea name="x">x${commands}</textarea><button>Send</button></form>`)
        await Promise.all([foreign.waitForEvent('requestfailed'), foreign.getByRole('button').click()])
      },
    }
    for (const [name, attempt] of Object.entries(attempts)) {
      const before = await connections()
      await attempt()
      expect(await connections(), `${name} came as far as the port`).toBeGreaterThan(before)
    }

    const link = `ws://${host}/host/link${search}`
    expect(await page.evaluate(opensSocket, link)).toBe(true)
    expect(await foreign.evaluate(opensSocket, link)).toBe(false)
    const [upload] = await Promise.all([
      foreign.waitForEvent('response'),
      foreign.evaluate(
        (url) => fetch(url, { method: 'POST', mode: 'no-cors', body: 'x' }).catch(String),
        `http://${host}/host/files${search}`,
      ),
    ])
    expect(upload.status()).toBe(403)
    const read = (url: string) => fetch(url).then((response) => response.text())
    await expect(foreign.evaluate(read, page.url())).rejects.toThrow('Failed to fetch')
    expect(await redis.dbsize()).toBe(0)
  } finally {
    await foreign.close()
    site.close()
  }
})
