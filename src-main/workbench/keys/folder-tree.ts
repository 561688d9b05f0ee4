import { Bytes, NameTree, type NameEntry } from '../../../engine'
import type { TreePlace } from '../../api/keys'

const COLON = 0x3a
/** Below this many folders, the rest of a name is one row, colons and all. */
export const deepestFolder = 32

/** A folder's entry in `folders`, or the root. */
export type Folder = number
export const ROOT: Folder = 0

/** The names of a key's folders, then its own. */
export function splitName(name: Bytes): Bytes[] {
  const parts: Bytes[] = []
  let from = 0
  for (let at = 0; at < name.length && parts.length < deepestFolder; at++) {
    if (name.at(at) !== COLON) continue
    parts.push(name.slice(from, at))
    from = at + 1
  }
  parts.push(name.slice(from))
  return parts
}

export function joinPath(parent: Uint8Array, name: Bytes, kind: TreePlace['kind']): Buffer {
  const path = Buffer.allocUnsafe(parent.length + name.length + Number(kind === 'folder'))
  path.set(parent)
  name.copyTo(path, parent.length)
  if (kind === 'folder') path[path.length - 1] = COLON
  return path
}

/**
 * Key names split on colons. Each folder and each key is kept under its parent's entry, so the children of
 * any folder are one range of ranks. A folder's tally is the number of keys anywhere below it.
 */
export class FolderTree {
  readonly names = { folder: new NameTree(), key: new NameTree() }

  get keyCount(): number {
    return this.names.key.size
  }

  /** Whether the key is new. */
  add(key: Bytes): boolean {
    const { folder: folders, key: keys } = this.names
    const parts = splitName(key)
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
    const parts = splitName(key)
    const name = parts.pop()!
    const path = this.follow(parts)
    if (!path || !keys.remove(path.at(-1) ?? ROOT, name)) return false
    for (let depth = path.length - 1; depth >= 0; depth--) {
      if (folders.addToTally(path[depth]!, -1) === 0) folders.remove(path[depth - 1] ?? ROOT, parts[depth]!)
    }
    return true
  }

  /** Where a row belongs, whether or not it is there. Undefined if its parent is not. */
  resolve(kind: TreePlace['kind'], path: Bytes): { parent: Folder; name: Bytes } | undefined {
    const parts = splitName(path)
    if (kind === 'folder' && parts.pop()!.length > 0) return undefined
    const name = parts.pop()
    const folders = this.follow(parts)
    return name && folders && { parent: folders.at(-1) ?? ROOT, name }
  }

  /** How many keys a row stands for, which is none if it has gone. */
  keysAt(kind: TreePlace['kind'], path: Bytes): number {
    if (kind === 'folder' && path.length === 0) return this.keyCount
    const place = this.resolve(kind, path)
    const entry = place && this.names[kind].find(place.parent, place.name)
    if (entry === undefined) return 0
    return kind === 'key' ? 1 : this.names.folder.tallyOf(entry)
  }

  /** The ranks of a folder's children of one kind. `to` is past the last. */
  childRanks(kind: TreePlace['kind'], folder: Folder): { from: number; to: number } {
    const names = this.names[kind]
    return { from: names.rank(folder, Bytes.empty), to: names.rank(folder + 1, Bytes.empty) }
  }

  /** The paths of all keys or all folders below a folder. The tree must not change meanwhile. */
  *pathsUnder(kind: TreePlace['kind'], path: Bytes): Generator<Buffer> {
    const place = this.resolve('folder', path)
    const folder = path.length === 0 ? ROOT : place && this.names.folder.find(place.parent, place.name)
    if (folder !== undefined) yield* this.walk(kind, folder, path.view())
  }

  private *walk(kind: TreePlace['kind'], folder: Folder, path: Buffer): Generator<Buffer> {
    const { folder: folders, key: keys } = this.names
    const folderRanks = this.childRanks('folder', folder)
    for (let rank = folderRanks.from; rank < folderRanks.to; rank++) {
      const child = folders.at(rank)
      const childPath = joinPath(path, folders.nameOf(child), 'folder')
      if (kind === 'folder') yield childPath
      yield* this.walk(kind, child, childPath)
    }
    if (kind === 'folder') return
    const keyRanks = this.childRanks('key', folder)
    for (let rank = keyRanks.from; rank < keyRanks.to; rank++) {
      yield joinPath(path, keys.nameOf(keys.at(rank)), 'key')
    }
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
