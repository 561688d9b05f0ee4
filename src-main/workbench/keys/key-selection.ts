import type { Bytes } from '../../../engine'
import type { SelectionMark, TreePlace } from '../../api/keys'
import { splitName, type FolderTree } from './folder-tree'
import { wrapBytes } from './wrap-bytes'

/** The keys that marks in the tree stand for: a key's own mark decides, or else that of its nearest folder. */
export class KeySelection {
  private readonly marked = { folder: new Map<string, boolean>(), key: new Map<string, boolean>() }
  /** A longer name has no mark, and may be too long for a string. */
  private longest = 0

  constructor(private readonly marks: readonly SelectionMark[]) {
    for (const { kind, path, selected } of marks) {
      this.marked[kind].set(wrapBytes(path).toString(), selected)
      this.longest = Math.max(this.longest, path.length)
    }
  }

  has(key: Bytes): boolean {
    return this.markOn('key', key) ?? this.isSelectedAbove('key', key)
  }

  countIn(tree: FolderTree): number {
    let count = 0
    for (const { kind, path, selected } of this.marks) {
      const name = wrapBytes(path)
      count += (Number(selected) - Number(this.isSelectedAbove(kind, name))) * tree.keysAt(kind, name)
    }
    return count
  }

  private markOn(kind: TreePlace['kind'], path: Bytes): boolean | undefined {
    return path.length > this.longest ? undefined : this.marked[kind].get(path.toString())
  }

  private isSelectedAbove(kind: TreePlace['kind'], path: Bytes): boolean {
    const folders = splitName(path).map(({ start }) => path.slice(0, start - path.start))
    if (kind === 'folder') folders.pop()
    return (
      folders.map((folder) => this.markOn('folder', folder)).findLast((mark) => mark !== undefined) ?? false
    )
  }
}
