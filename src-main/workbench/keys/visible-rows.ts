import type { Bytes, NameEntry } from '../../../engine'
import type { FolderRow, TreePlace, TreePosition } from '../../api/keys'
import { ROOT, type Folder, type FolderTree } from './folder-tree'
import { wrapBytes } from './wrap-bytes'

/** A row as far as the index knows it. */
export type IndexedRow = FolderRow | (TreePosition & { kind: 'key' })

/** The keys as the numbered rows of a window. Good until the index changes. */
export interface Rows {
  readonly total: number
  slice(start: number, count: number): IndexedRow[]
  /** A row's index or, if it has gone (`exact` is false), that of the place where it would be. */
  locate(place: TreePlace): { index: number; exact: boolean } | null
  /** The first row from `from` on, wrapping round, whose name starts with `prefix`. */
  seek(prefix: Bytes, from: number): number | null
}

/** Rows in a row: siblings of one kind, with no open folder among them but perhaps the last. */
interface Run {
  kind: TreePlace['kind']
  parent: Folder
  parentPath: Uint8Array
  level: number
  siblings: number
  /** Ranks in the tree of that kind. `to` is past the last. */
  from: number
  to: number
  /** Of the first row: its index in the list, and its position among its siblings. */
  index: number
  position: number
}

/**
 * The tree as a flat list, given which folders are open. Folders come before keys. Laying it out takes
 * time by the number of open folders, not of rows, and it is good until the tree changes.
 */
export class VisibleRows implements Rows {
  total = 0
  private readonly runs: Run[] = []
  private readonly open = new Set<NameEntry>()
  private readonly openRanksIn = new Map<Folder, number[]>()

  constructor(
    private readonly tree: FolderTree,
    openFolders: readonly Uint8Array[],
  ) {
    const folders = tree.names.folder
    for (const path of openFolders) {
      const place = tree.resolve('folder', wrapBytes(path))
      const entry = place && folders.find(place.parent, place.name)
      if (!place || entry === undefined || this.open.has(entry)) continue
      this.open.add(entry)
      const ranks = this.openRanksIn.get(place.parent) ?? []
      ranks.push(folders.rank(place.parent, place.name))
      this.openRanksIn.set(place.parent, ranks)
    }
    this.layOut(ROOT, new Uint8Array(0), 1)
  }

  slice(start: number, count: number): IndexedRow[] {
    const rows: IndexedRow[] = []
    for (const run of this.runs) {
      const end = Math.min(run.to - run.from, start + count - run.index)
      for (let nth = Math.max(0, start - run.index); nth < end; nth++) rows.push(this.rowOf(run, nth))
    }
    return rows
  }

  locate({ kind, path }: TreePlace): { index: number; exact: boolean } | null {
    const place = this.tree.resolve(kind, wrapBytes(path))
    if (!place) return null
    const names = this.tree.names[kind]
    const rank = names.rank(place.parent, place.name)
    const run = this.runs.findLast(
      (run) => run.kind === kind && run.parent === place.parent && run.from <= rank,
    )
    if (!run) return null
    return { index: run.index + rank - run.from, exact: names.find(place.parent, place.name) !== undefined }
  }

  seek(prefix: Bytes, from: number): number | null {
    for (const run of this.runs) {
      const names = this.tree.names[run.kind]
      const rank = Math.max(names.rank(run.parent, prefix), run.from + Math.max(0, from - run.index))
      if (rank >= run.to) continue
      const name = names.nameOf(names.at(rank))
      if (name.length >= prefix.length && name.slice(0, prefix.length).equals(prefix)) {
        return run.index + rank - run.from
      }
    }
    return from > 0 ? this.seek(prefix, 0) : null
  }

  private layOut(parent: Folder, parentPath: Uint8Array, level: number): void {
    const { tree } = this
    const folders = tree.childRanks('folder', parent)
    const keys = tree.childRanks('key', parent)
    const siblings = folders.to - folders.from + keys.to - keys.from
    let position = 1
    const addRun = (kind: Run['kind'], from: number, to: number): void => {
      if (from === to) return
      this.runs.push({ kind, parent, parentPath, level, siblings, from, to, index: this.total, position })
      this.total += to - from
      position += to - from
    }

    let next = folders.from
    for (const rank of this.openRanksIn.get(parent)?.sort((a, b) => a - b) ?? []) {
      addRun('folder', next, rank + 1)
      next = rank + 1
      const child = tree.names.folder.at(rank)
      this.layOut(child, tree.join(parentPath, tree.names.folder.nameOf(child), 'folder'), level + 1)
    }
    addRun('folder', next, folders.to)
    addRun('key', keys.from, keys.to)
  }

  private rowOf({ kind, parentPath, level, siblings, from, position }: Run, nth: number): IndexedRow {
    const names = this.tree.names[kind]
    const entry = names.at(from + nth)
    const path = this.tree.join(parentPath, names.nameOf(entry), kind)
    const row = { path, nameStart: parentPath.length, level, siblings, position: position + nth }
    if (kind === 'key') return { ...row, kind }
    return { ...row, kind, keys: names.tallyOf(entry), open: this.open.has(entry) }
  }
}
