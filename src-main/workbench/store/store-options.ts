/** How a host wants the store started. Paths are absolute. */
export interface StoreOptions {
  bind: string
  /** 0 takes any free port. */
  port: number
  /** Whether to give up when the port or the data cannot be had, rather than leave it to the window to offer a way on. */
  portRequired: boolean
  /** Where the data is kept; null keeps it nowhere. */
  directory: string | null
  /** Whether to go on from what can be read of a damaged log. */
  recover?: boolean
  /** A snapshot to import before listening. */
  load: string | null
  /** Snapshots' paths and servers' URLs, to open in tabs. A URL may hold a password. */
  open?: string[]
  /** Redis settings by name, such as `maxmemory`. */
  settings: Record<string, string>
}

/** Tells a server from a path, among what is to be opened. */
export function isUrl(target: string): boolean {
  return /^[a-z][\w+.-]+:\/\//i.test(target)
}
