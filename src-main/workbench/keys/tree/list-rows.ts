import type { Bytes } from '../../../../engine'
import type { TreePlace } from '../../../api/keys'
import { wrapBytes } from '../../wrap-bytes'
import { rootFolder, type FolderTree } from './folder-tree'
import { RankedKeys } from './ranked-keys'
import type { IndexedRow, Rows } from './visible-rows'

/** Type-ahead picks the next row among this many of the names that start so. */
const mostSought = 1000

/** A tree with no folders as a list: by name or, if it is ranked, by its measure. */
export class ListRows implements Rows {
  readonly total: number

  constructor(
    private readonly keys: FolderTree,
    private readonly descending: boolean,
  ) {
    this.total = keys instanceof RankedKeys ? keys.rankedCount : keys.keyCount
  }

  slice(start: number, count: number): IndexedRow[] {
    const { keys, total } = this
    return Array.from({ length: Math.max(0, Math.min(count, total - start)) }, (_, nth) => {
      const rank = this.turn(start + nth)
      const name = keys instanceof RankedKeys ? keys.nameAt(rank) : this.byName(rank)
      const path = new Uint8Array(name.view())
      return { kind: 'key', path, nameStart: 0, level: 1, position: start + nth + 1, siblings: total }
    })
  }

  locate({ kind, path }: TreePlace): { index: number; exact: boolean } | null {
    const index = kind === 'key' ? this.indexOf(wrapBytes(path)) : undefined
    return index === undefined ? null : { index, exact: true }
  }

  seek(prefix: Bytes, from: number): number | null {
    const ranks = this.keys.childRanks('key', rootFolder, prefix)
    const indexes = Array.from({ length: Math.min(mostSought, ranks.to - ranks.from) }, (_, nth) =>
      this.indexOf(this.byName(this.descending ? ranks.to - 1 - nth : ranks.from + nth)),
    )
      .filter((index) => index !== undefined)
      .sort((a, b) => a - b)
    return indexes.find((index) => index >= from) ?? indexes[0] ?? null
  }

  private indexOf(key: Bytes): number | undefined {
    const { keys } = this
    if (keys.keysAt('key', key) === 0) return undefined
    const rank = keys instanceof RankedKeys ? keys.rankOf(key) : keys.names.rank(rootFolder, 'key', key)
    return rank === undefined ? undefined : this.turn(rank)
  }

  private byName(rank: number): Bytes {
    const { names } = this.keys
    return names.nameOf(names.keyAt(rank))
  }

  /** A rank as an index, or an index as a rank. */
  private turn(place: number): number {
    return this.descending ? this.total - 1 - place : place
  }
}
