import type { Bytes } from '../../../../engine'
import type { SelectionMark, TreePlace } from '../../../api/keys'
import { wrapBytes } from '../../wrap-bytes'
import type { FolderTree } from '../tree/folder-tree'

/** The keys that marks in the tree stand for: a key's own mark decides, or else that of its nearest folder. */
export class KeySelection {
  private readonly marked = {
    folder: new Map<string, SelectionMark>(),
    key: new Map<string, SelectionMark>(),
  }
  /** A longer name has no mark, and may be too long for a string. */
  private longest = 0
  /** Longest first. A folder is just a prefix here, so the separator need not be known. */
  private readonly folderLengths: number[]

  constructor(private readonly marks: readonly SelectionMark[]) {
    for (const mark of marks) {
      this.marked[mark.kind].set(wrapBytes(mark.path).toString(), mark)
      this.longest = Math.max(this.longest, mark.path.length)
    }
    const lengths = new Set([...this.marked.folder.keys()].map(({ length }) => length))
    this.folderLengths = [...lengths].sort((a, b) => b - a)
  }

  has(key: Bytes): boolean {
    return this.markFor(key)?.selected ?? false
  }

  countIn(tree: FolderTree): number {
    let count = 0
    for (const { kind, path, selected } of this.marks) {
      const name = wrapBytes(path)
      const inherited = this.markAbove(kind, name)?.selected ?? false
      count += (Number(selected) - Number(inherited)) * tree.keysAt(kind, name)
    }
    return count
  }

  /** Each selected key once, and null for each that is passed over, so that the caller can always pause. */
  *keysIn(tree: FolderTree): Generator<Bytes | null> {
    for (const mark of this.marks.filter(({ selected }) => selected)) {
      const path = wrapBytes(mark.path)
      if (mark.kind === 'key') yield tree.keysAt('key', path) > 0 ? path : null
      else {
        for (const name of tree.pathsUnder('key', path)) {
          const key = wrapBytes(name)
          yield this.markFor(key) === mark ? key : null
        }
      }
    }
  }

  private markFor(key: Bytes): SelectionMark | undefined {
    const own = key.length > this.longest ? undefined : this.marked.key.get(key.toString())
    return own ?? this.markAbove('key', key)
  }

  private markAbove(kind: TreePlace['kind'], path: Bytes): SelectionMark | undefined {
    const longest = kind === 'key' ? path.length : path.length - 1
    for (const length of this.folderLengths) {
      const mark = length <= longest && this.marked.folder.get(path.excerpt(length))
      if (mark) return mark
    }
    return undefined
  }
}
