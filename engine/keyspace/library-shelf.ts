import type { Bytes } from '../base/bytes'

/** Where a store keeps its function libraries, as snapshots see it. */
export interface LibraryShelf {
  readonly sources: readonly string[]
  /** Takes a library in place of any with its name, or returns why it cannot. */
  adopt(source: Bytes): string | undefined
}

/** For a keyspace with no store around it. */
export const noShelf: LibraryShelf = { sources: [], adopt: () => 'there is no Lua to run it' }
