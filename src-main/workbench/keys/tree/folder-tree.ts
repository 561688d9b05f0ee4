import { Bytes, DEEPEST_FOLDER, PathSet, type Folder, type KeyAtHand } from '../../../../engine'
import type { TreePlace } from '../../../api/keys'

export const rootFolder: Folder = { path: Bytes.empty, depth: 0 }

/** A row's parent, and its own name without a separator. */
interface Child {
  parent: Folder
  name: Bytes
}

/** Key names split at a separator, as rows are asked about: by their paths. */
export class FolderTree {
  readonly names: PathSet

  /** An empty separator makes no folders. */
  constructor(private readonly separator: Bytes) {
    this.names = new PathSet(separator)
  }

  get keyCount(): number {
    return this.names.size
  }

  /** Whether the key is new. */
  add(key: Bytes): boolean {
    const { size } = this.names
    this.names.add(key)
    return this.names.size > size
  }

  /** Whether the key was there. */
  remove(key: Bytes): boolean {
    return this.names.remove(key)
  }

  /** The fast way to fill an empty tree: stage each key once, then `settle`. */
  stage(key: KeyAtHand): void {
    this.names.stage(key.name)
  }

  *settle(): Generator<void, void, void> {
    yield* this.names.settle()
  }

  /** The paths of the folders that a row is in, from the outermost. */
  foldersAbove(kind: TreePlace['kind'], path: Bytes): Buffer[] {
    return this.partStarts(path)
      .slice(1, kind === 'key' ? undefined : -1)
      .map((start) => path.slice(0, start).view())
  }

  /** Where a row belongs, whether or not it or its parent is there. Undefined for a path that no folder can have. */
  resolve(kind: TreePlace['kind'], path: Bytes): Child | undefined {
    const starts = this.partStarts(path)
    if (kind === 'folder' && (starts.pop() !== path.length || starts.length === 0)) return undefined
    const start = starts.at(-1)!
    return {
      parent: { path: path.slice(0, start), depth: starts.length - 1 },
      name: path.slice(start, path.length - (kind === 'folder' ? this.separator.length : 0)),
    }
  }

  /** How many keys a row stands for, which is none if it has gone. With no folders, any prefix serves as one. */
  keysAt(kind: TreePlace['kind'], path: Bytes): number {
    if (kind === 'key') return Number(this.names.find(path) !== undefined)
    const { parent, name } = this.resolve('key', path)!
    if (name.length > 0 && this.separator.length > 0) return 0
    return this.keyRanks(parent, name).reduce((keys, { from, to }) => keys + to - from, 0)
  }

  /** The ranks of a folder's children of one kind whose names start with `prefix`. `to` is past the last. */
  childRanks(kind: TreePlace['kind'], folder: Folder, prefix = Bytes.empty): { from: number; to: number } {
    return { from: this.names.rank(folder, kind, prefix), to: this.names.rank(folder, kind, prefix, true) }
  }

  /**
   * The paths of all keys or all folders that start with `prefix`, unless that ends inside a separator.
   * The tree must not change meanwhile.
   */
  *pathsUnder(kind: TreePlace['kind'], prefix: Bytes): Generator<Buffer, void, void> {
    const { names } = this
    const { parent, name } = this.resolve('key', prefix)!
    if (kind === 'folder') return yield* this.foldersUnder(parent, name)
    for (const { from, to } of this.keyRanks(parent, name))
      for (let rank = from; rank < to; rank++) yield names.nameOf(names.keyAt(rank)).view()
  }

  private *foldersUnder(parent: Folder, prefix?: Bytes): Generator<Buffer, void, void> {
    const { from, to } = this.childRanks('folder', parent, prefix)
    for (let rank = from; rank < to; rank++) {
      const folder = this.names.folderAt(parent, rank)
      yield folder.path.view()
      yield* this.foldersUnder(folder)
    }
  }

  /** Of the keys below the children that start with `prefix`, and of the keys among those. */
  private keyRanks(parent: Folder, prefix: Bytes): { from: number; to: number }[] {
    const { names } = this
    return [
      { from: names.rankOfKeysBelow(parent, prefix), to: names.rankOfKeysBelow(parent, prefix, true) },
      this.childRanks('key', parent, prefix),
    ]
  }

  /** Where the names of a path's folders start, and then what follows them. */
  private partStarts(path: Bytes): number[] {
    const [bytes, separator] = [path.view(), this.separator.view()]
    const starts = [0]
    while (separator.length > 0 && starts.length <= DEEPEST_FOLDER) {
      const at = bytes.indexOf(separator, starts.at(-1))
      if (at < 0) break
      starts.push(at + separator.length)
    }
    return starts
  }
}
