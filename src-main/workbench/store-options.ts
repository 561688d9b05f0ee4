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
  /** Snapshots to open in tabs. */
  open?: string[]
  /** Redis settings by name, such as `maxmemory`. */
  settings: Record<string, string>
}
