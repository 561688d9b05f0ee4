import type { Bytes } from '../base/bytes'

export const LONGEST_LUA_SOURCE = 64 * 2 ** 20

/** Where a store keeps its function libraries, as snapshots see it. */
export interface LibraryShelf {
  /** One byte to a character. */
  readonly sources: readonly string[]
  /** Takes a library in place of any with its name, or returns why it cannot. */
  adopt(source: Bytes): string | undefined
}

/** Keeps libraries as text and runs none of them: for a file that is only read or passed on. */
export class InertShelf implements LibraryShelf {
  readonly sources: string[] = []

  adopt(source: Bytes): string | undefined {
    if (source.length > LONGEST_LUA_SOURCE) return 'it is longer than 64 MB'
    this.sources.push(source.toString())
    return undefined
  }
}
