import { once } from 'node:events'
import { readdirSync, statSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { encode } from '@msgpack/msgpack'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { KeyglassProcess } from '../support/keyglass-process'
import { attachWindow, keyglass, temporaryFolder } from './support'

const serveLine = 'serve --memory --port 0 --ui --ui-port 0'
const patiently = { timeout: 30_000 }

describe('guards', () => {
  let serve: KeyglassProcess
  let page: URL
  beforeAll(async () => {
    serve = new KeyglassProcess(serveLine.split(' '))
    page = new URL(await serve.pageUrl())
  })
  afterAll(() => serve.stop())

  const handshake = {
    connection: 'Upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': '13',
    'sec-websocket-key': Buffer.alloc(16).toString('base64'),
  }

  /** Unlike `fetch`, this sends the path and every header as given. */
  async function statusOf(method: string, path: string, headers = {}) {
    const sent = request({ host: page.hostname, port: page.port, method, path, headers, agent: false }).end()
    const [response] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')])
    response.socket.destroy()
    return response.statusCode
  }

  describe.each([
    ['the page', 'GET', '/', {}, 200],
    ['the socket', 'GET', '/host/link', handshake, 101],
    ['an upload', 'POST', '/host/files', {}, 201],
    ['a download', 'GET', '/host/files', {}, 404],
  ])('%s', (_name, method, path, headers, admitted) => {
    const statusWith = (query: string, more = {}) => statusOf(method, path + query, { ...headers, ...more })

    test('is reached with the token, from its own origin or through a forwarded port', async () => {
      expect(await statusWith(page.search, { origin: page.origin })).toBe(admitted)
      expect(await statusWith(page.search, { host: 'localhost:1', origin: 'http://localhost:1' })).toBe(
        admitted,
      )
    })

    test.each(['', '?token=', '?token=wrong'])('is refused with the query "%s"', async (query) => {
      expect(await statusWith(query)).toBe(403)
    })

    test.each([
      { host: 'rebound.example' },
      { host: 'localhost.example' },
      { origin: 'http://elsewhere.example' },
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
    ])('is refused with %o', async (foreign) => {
      expect(await statusWith(page.search, foreign)).toBe(403)
    })
  })

  test('the page comes under a strict content security policy', async () => {
    const policy = (await fetch(page)).headers.get('content-security-policy')
    expect(policy).toMatch(/^default-src 'self';.*frame-ancestors 'none'/)
    expect(policy).not.toMatch(/script-src|unsafe-eval/)
  })

  test.each([
    '/assets/../index.html',
    '/assets/%2e%2e/index.html',
    '/assets/..%2findex.html',
    '/assets/..%2f..%2fmain/cli.js',
    '/assets/%00',
    '//',
    '*',
  ])('%s gives nothing without the token', async (path) => {
    expect([403, 404]).toContain(await statusOf('GET', path))
  })

  test('a range that runs backwards gets the whole file', async () => {
    expect(await statusOf('GET', `/${page.search}`, { range: 'bytes=9-1' })).toBe(200)
  })

  test('malformed messages leave the conversation working', async () => {
    const { call, socket } = await attachWindow(page.href)
    for (const message of [Buffer.from([0xc1]), Buffer.alloc(0), 'text', encode(null), encode({ t: 'q' })]) {
      socket.send(message)
    }
    expect((await call('store.listen', { port: 'x' })).error.code).toBe('invalid')
    expect((await call('store.status', {})).ok).toBe(true)
  })
})

describe('files', () => {
  async function start() {
    const folder = temporaryFolder()
    const serve = keyglass(serveLine, { TMPDIR: folder, TEMP: folder })
    const page = await serve.pageUrl()
    const address = (query) => `${page.replace('/?', '/host/files?')}&${new URLSearchParams(query)}`
    const upload = async (name, body) => (await fetch(address({ name }), { method: 'POST', body })).text()
    return { serve, page, folder, address, upload, staged: () => readdirSync(folder, { recursive: true }) }
  }

  test('a file comes back byte for byte, once, and is then removed', async () => {
    const { address, upload, staged } = await start()
    const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251))
    const file = await upload('dump.rdb', bytes)
    expect(bytes.equals(Buffer.from(await (await fetch(address({ file }))).arrayBuffer()))).toBe(true)
    expect((await fetch(address({ file }))).status).toBe(404)
    await expect.poll(staged, patiently).toEqual([])
  })

  test.each(['../../escaped.rdb', '..', '', 'é'.repeat(130)])(
    'an upload named "%s" stays in a private folder, until Keyglass stops',
    async (name) => {
      const { serve, folder, upload, staged } = await start()
      await upload(name, 'content')
      const [own, file] = staged()
      expect(statSync(join(folder, file)).size).toBe(7)
      if (process.platform !== 'win32') expect(statSync(join(folder, own)).mode & 0o777).toBe(0o700)
      await serve.stop()
      expect(staged()).toEqual([])
    },
  )

  test('uploads are removed when the last page leaves', async () => {
    const { page, upload, staged } = await start()
    const { socket } = await attachWindow(page)
    await upload('dump.rdb', 'content')
    expect(staged()).toHaveLength(2)
    socket.close()
    await expect.poll(staged, patiently).toEqual([])
  })

  test("a page's next file takes the place of its last", async () => {
    const { address, upload, staged } = await start()
    const replaces = await upload('first.rdb', 'content')
    await fetch(address({ name: 'second.rdb', replaces }), { method: 'POST' })
    expect(staged()).toEqual([expect.any(String), expect.stringMatching(/second\.rdb$/)])
  })

  test('an upload that is cut off leaves nothing behind', async () => {
    const { address, staged } = await start()
    const sent = request(address({ name: 'dump.rdb' }), { method: 'POST' }).on('error', () => {})
    sent.write('the first part')
    await expect.poll(staged, patiently).toHaveLength(2)
    sent.destroy()
    await expect.poll(staged, patiently).toEqual([])
  })
})
