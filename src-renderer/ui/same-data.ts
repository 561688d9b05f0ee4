import { sameBytes } from './bytes'

/** `before` if `now` holds the same, so that nothing which shows it is drawn again. Both are plain data. */
export function unlessChanged<Data>(before: Data | undefined, now: Data): Data {
  return sameData(before, now) ? (before as Data) : now
}

function sameData(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true
  if (a instanceof Uint8Array && b instanceof Uint8Array) return sameBytes(a, b)
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => sameData(item, b[at]))
  if (!isRecord(a) || !isRecord(b)) return false
  const names = Object.keys(a)
  return (
    names.length === Object.keys(b).length && names.every((name) => name in b && sameData(a[name], b[name]))
  )
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype
}
