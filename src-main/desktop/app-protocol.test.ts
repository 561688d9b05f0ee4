import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { appPage, serveAppFile } from './app-protocol'

const root = mkdtempSync(join(tmpdir(), 'keyglass-test-'))
const directory = join(root, 'page')
mkdirSync(join(directory, 'assets'), { recursive: true })
writeFileSync(join(directory, 'index.html'), '<p>page')
writeFileSync(join(directory, 'assets/main script.js'), 'script')
writeFileSync(join(root, 'page-secret'), 'secret')

afterAll(() => rmSync(root, { recursive: true }))

test('the page comes with its content security policy', async () => {
  const response = await serveAppFile(directory, appPage)
  expect(await response.text()).toBe('<p>page')
  expect(response.headers.get('content-type')).toBe('text/html')
  expect(response.headers.get('content-security-policy')).toContain("default-src 'self'")
})

test('a script has the type that a module needs', async () => {
  const response = await serveAppFile(directory, `${appPage}assets/main%20script.js?v=1`)
  expect([await response.text(), response.headers.get('content-type')]).toEqual(['script', 'text/javascript'])
})

test.each([
  [`${appPage}..%2Fpage-secret`, 403],
  [`${appPage}../page-secret`, 404],
  ['app://elsewhere/index.html', 403],
  [`${appPage}assets`, 404],
  [`${appPage}%`, 404],
  [`${appPage}index.html%00`, 404],
])('%s is answered with %i', async (address, status) => {
  expect((await serveAppFile(directory, address)).status).toBe(status)
})
