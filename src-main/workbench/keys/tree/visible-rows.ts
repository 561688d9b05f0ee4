import type { Bytes, Folder } from '../../../../engine'
import type { FolderRow, TreePlace, TreePosition } from '../../../api/keys'
import { wrapBytes } from '../../wrap-bytes'
import { rootFolder, type FolderTree } from './folder-tree'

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
  siblings: number
  /** Ranks of that kind. `to` is past the last. */
  from: number
  to: number
  endsOpen: boolean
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
  /** By the parent's path. */
  private readonly openRanksIn = new Map<string, Set<number>>()

  constructor(
    private readonly tree: FolderTree,
    openFolders: readonly Uint8Array[],
  ) {
    for (const path of openFolders.map(wrapBytes)) {
      const place = tree.resolve('folder', path)
      if (!place || tree.keysAt('folder', path) === 0) continue
      const parent = place.parent.path.toString()
      const ranks = this.openRanksIn.get(parent) ?? new Set()
      this.openRanksIn.set(parent, ranks.add(tree.names.rank(place.parent, 'folder', place.name)))
    }
    this.layOut(rootFolder)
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
    const { tree } = this
    const place = tree.resolve(kind, wrapBytes(path))
    if (!place) return null
    const rank = tree.names.rank(place.parent, kind, place.name)
    const run = this.runs.findLast(
      (run) => run.kind === kind && run.from <= rank && run.parent.path.equals(place.parent.path),
    )
    if (!run) return null
    return { index: run.index + rank - run.from, exact: tree.keysAt(kind, wrapBytes(path)) > 0 }
  }

  seek(prefix: Bytes, from: number): number | null {
    for (const run of this.runs) {
      const matching = this.tree.childRanks(run.kind, run.parent, prefix)
      const rank = Math.max(matching.from, run.from + Math.max(0, from - run.index))
      if (rank < Math.min(run.to, matching.to)) return run.index + rank - run.from
    }
    return from > 0 ? this.seek(prefix, 0) : null
  }

  private layOut(parent: Folder): void {
    const { tree } = this
    const folders = tree.childRanks('folder', parent)
    const keys = tree.childRanks('key', parent)
    const siblings = folders.to - folders.from + keys.to - keys.from
    const open = this.openRanksIn.get(parent.path.toString())
    let position = 1
    const addRun = (kind: Run['kind'], from: number, to: number, endsOpen = false): void => {
      if (from === to) return
      this.runs.push({ kind, parent, siblings, from, to, endsOpen, index: this.total, position })
      this.total += to - from
      position += to - from
    }

    let next = folders.from
    for (const rank of [...(open ?? [])].sort((a, b) => a - b)) {
      addRun('folder', next, rank + 1, true)
      next = rank + 1
      this.layOut(tree.names.folderAt(parent, rank))
    }
    addRun('folder', next, folders.to)
    addRun('key', keys.from, keys.to)
  }

  private rowOf({ kind, parent, siblings, from, to, endsOpen, position }: Run, nth: number): IndexedRow {
    const { names } = this.tree
    const rank = from + nth
    const row = { nameStart: parent.path.length, level: parent.depth + 1, siblings, position: position + nth }
    if (kind === 'key') return { ...row, kind, path: new Uint8Array(names.nameOf(names.keyAt(rank)).view()) }
    const { path, keys } = names.folderAt(parent, rank)
    return { ...row, kind, path: new Uint8Array(path.view()), keys, open: endsOpen && rank === to - 1 }
  }
}
