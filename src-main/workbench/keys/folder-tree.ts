import { Bytes, NameTree, type NameEntry } from '../../../engine'
import type { TreePlace } from '../../api/keys'

/** Below this many folders, the rest of a name is one row, separators and all. */
export const deepestFolder = 32

/** A folder's entry in `folders`, or the root. */
export type Folder = number
export const ROOT: Folder = 0

/**
 * Key names split at a separator. Each folder and each key is kept under its parent's entry, so the children of
 * any folder are one range of ranks. A folder's tally is the number of keys anywhere below it.
 */
export class FolderTree {
  readonly names = { folder: new NameTree(), key: new NameTree() }

  /** An empty separator makes no folders. */
  constructor(private readonly separator: Bytes) {}

  get keyCount(): number {
    return this.names.key.size
  }

  /** Whether the key is new. */
  add(key: Bytes): boolean {
    const { folder: folders, key: keys } = this.names
    const parts = this.split(key)
    const name = parts.pop()!
    const path: NameEntry[] = []
    let parent = ROOT
    for (const part of parts) path.push((parent = folders.add(parent, part)))
    const { size } = keys
    keys.add(parent, name)
    if (keys.size === size) return false
    for (const folder of path) folders.addToTally(folder, 1)
    return true
  }

  /** Whether the key was there. */
  remove(key: Bytes): boolean {
    const { folder: folders, key: keys } = this.names
    const parts = this.split(key)
    const name = parts.pop()!
    const path = this.follow(parts)
    if (!path || !keys.remove(path.at(-1) ?? ROOT, name)) return false
    for (let depth = path.length - 1; depth >= 0; depth--) {
      if (folders.addToTally(path[depth]!, -1) === 0) folders.remove(path[depth - 1] ?? ROOT, parts[depth]!)
    }
    return true
  }

  join(parent: Uint8Array, name: Bytes, kind: TreePlace['kind']): Buffer {
    const ending = kind === 'folder' ? this.separator : Bytes.empty
    const path = Buffer.allocUnsafe(parent.length + name.length + ending.length)
    path.set(parent)
    name.copyTo(path, parent.length)
    ending.copyTo(path, parent.length + name.length)
    return path
  }

  /** The paths of the folders that a row is in, from the outermost. */
  foldersAbove(kind: TreePlace['kind'], path: Bytes): Buffer[] {
    return this.split(path)
      .slice(1, kind === 'key' ? undefined : -1)
      .map(({ start }) => path.slice(0, start - path.start).view())
  }

  /** Where a row belongs, whether or not it is there. Undefined if its parent is not. */
  resolve(kind: TreePlace['kind'], path: Bytes): { parent: Folder; name: Bytes } | undefined {
    const parts = this.split(path)
    if (kind === 'folder' && parts.pop()!.length > 0) return undefined
    const name = parts.pop()
    const folders = this.follow(parts)
    return name && folders && { parent: folders.at(-1) ?? ROOT, name }
  }

  /** How many keys a row stands for, which is none if it has gone. With no folders, any prefix serves as one. */
  keysAt(kind: TreePlace['kind'], path: Bytes): number {
    if (kind === 'folder' && path.length === 0) return this.keyCount
    if (kind === 'folder' && this.separator.length === 0) {
      const { from, to } = this.childRanks('key', ROOT, path)
      return to - from
    }
    const place = this.resolve(kind, path)
    const entry = place && this.names[kind].find(place.parent, place.name)
    if (entry === undefined) return 0
    return kind === 'key' ? 1 : this.names.folder.tallyOf(entry)
  }

  /** The ranks of a folder's children of one kind whose names start with `prefix`. `to` is past the last. */
  childRanks(kind: TreePlace['kind'], folder: Folder, prefix = Bytes.empty): { from: number; to: number } {
    const names = this.names[kind]
    const next = firstNameAfter(prefix)
    return {
      from: names.rank(folder, prefix),
      to: next ? names.rank(folder, next) : names.rank(folder + 1, Bytes.empty),
    }
  }

  /**
   * The paths of all keys or all folders that start with `prefix`, unless that ends inside a separator.
   * The tree must not change meanwhile.
   */
  *pathsUnder(kind: TreePlace['kind'], prefix: Bytes): Generator<Buffer> {
    const place = this.resolve('key', prefix)
    if (!place) return
    const parentPath = prefix.slice(0, prefix.length - place.name.length).view()
    yield* this.walk(kind, place.parent, parentPath, place.name)
  }

  private *walk(kind: TreePlace['kind'], folder: Folder, path: Buffer, prefix?: Bytes): Generator<Buffer> {
    const { folder: folders, key: keys } = this.names
    const folderRanks = this.childRanks('folder', folder, prefix)
    for (let rank = folderRanks.from; rank < folderRanks.to; rank++) {
      const child = folders.at(rank)
      const childPath = this.join(path, folders.nameOf(child), 'folder')
      if (kind === 'folder') yield childPath
      yield* this.walk(kind, child, childPath)
    }
    if (kind === 'folder') return
    const keyRanks = this.childRanks('key', folder, prefix)
    for (let rank = keyRanks.from; rank < keyRanks.to; rank++) {
      yield this.join(path, keys.nameOf(keys.at(rank)), 'key')
    }
  }

  /** The names of a key's folders, then its own. */
  private split(name: Bytes): Bytes[] {
    const { separator } = this
    if (separator.length === 0) return [name]
    const first = separator.at(0)
    const parts: Bytes[] = []
    let from = 0
    for (let at = 0; at + separator.length <= name.length && parts.length < deepestFolder; at++) {
      if (name.at(at) !== first || !separator.occursAt(name.buffer, name.start + at)) continue
      parts.push(name.slice(from, at))
      from = at + separator.length
      at = from - 1
    }
    parts.push(name.slice(from))
    return parts
  }

  private follow(parts: Bytes[]): NameEntry[] | undefined {
    const path: NameEntry[] = []
    for (const part of parts) {
      const folder = this.names.folder.find(path.at(-1) ?? ROOT, part)
      if (folder === undefined) return undefined
      path.push(folder)
    }
    return path
  }
}

/** The least name that comes after all that start with `prefix`, if there is one. */
function firstNameAfter(prefix: Bytes): Bytes | undefined {
  let { length } = prefix
  while (length > 0 && prefix.at(length - 1) === 0xff) length--
  if (length === 0) return undefined
  const next = prefix.slice(0, length).copy()
  next.buffer[next.end - 1]!++
  return next
}
