import { readFile } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { lookup } from 'mrmime'
import { pageHeaders } from '../hosting/page-headers'

export const appScheme = 'app'
export const appPage = `${appScheme}://keyglass/`

/** Answers `app://keyglass/…` from the built page's folder. A `file://` page could carry no CSP header. */
export async function serveAppFile(directory: string, address: string): Promise<Response> {
  try {
    const { host, pathname } = new URL(address)
    const path = join(directory, pathname === '/' ? 'index.html' : decodeURIComponent(pathname))
    if (host !== new URL(appPage).host || !path.startsWith(directory + sep)) {
      return new Response(null, { status: 403 })
    }
    const headers = { ...pageHeaders, 'Content-Type': lookup(path) ?? 'application/octet-stream' }
    return new Response(await readFile(path), { headers })
  } catch {
    return new Response(null, { status: 404 })
  }
}
