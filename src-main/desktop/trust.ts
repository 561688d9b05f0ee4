interface Frame {
  url: string
  parent: unknown
}

/** Compares scheme and host: to Node, the `origin` of every app:// address is "null". */
export function isOwnPage(address: string, page: string): boolean {
  if (!URL.canParse(address)) return false
  const [given, own] = [new URL(address), new URL(page)]
  return given.protocol === own.protocol && given.host === own.host
}

/** The frame is null when it has navigated away or gone since it sent the message. */
export function isTrustedSender(frame: Frame | null, page: string): boolean {
  return frame?.parent === null && isOwnPage(frame.url, page)
}

/** The page copies text. It needs nothing else. */
export function isAllowedPermission(permission: string): boolean {
  return permission === 'clipboard-sanitized-write'
}
