import { createHash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'

/** Any port will do, so that the page works through a forwarded one. */
const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/

type Admission = { url: URL } | { refusal: string }

/** Decides on every HTTP request and every WebSocket handshake. */
export function admit({ headers, url: target = '' }: IncomingMessage, token: string): Admission {
  // A hostile page can point a name of its own at 127.0.0.1, but that name then shows here.
  if (!loopbackHost.test(headers.host ?? ''))
    return { refusal: 'Keyglass answers only as 127.0.0.1 or localhost.' }

  const origin = `http://${headers.host!}`
  if (headers.origin !== undefined && headers.origin !== origin) {
    return { refusal: 'Keyglass answers only its own page.' }
  }
  if (!target.startsWith('/') || !URL.canParse(origin + target))
    return { refusal: 'The address is malformed.' }

  const url = new URL(origin + target)
  if (!isAsset(url) && !sameSecret(url.searchParams.get('token') ?? '', token)) {
    return { refusal: 'This address lacks the right token. Open the one that Keyglass printed after "UI:".' }
  }
  return { url }
}

/** The page's scripts and styles hold no data, and the browser asks for them without the token. */
function isAsset(url: URL): boolean {
  return url.pathname.startsWith('/assets/') || url.pathname === '/favicon.ico'
}

function sameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(given), digest(expected))
}
