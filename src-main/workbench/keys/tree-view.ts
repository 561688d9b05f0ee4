import { Bytes, type Dispose } from '../../../engine'
import type { DatabaseRef } from '../../api/common'
import type { KeyLayout, KeyQuery, TreePage, TreeQuery, TreeRow, treeMethods } from '../../api/keys'
import type { ParsedInputOf } from '../../api/method'
import type { Source } from '../../sources/source'
import { Batched } from './batched'
import { typeFrom } from './describe-key'
import { FolderTree } from './folder-tree'
import { filterId, noFilter } from './key-filter'
import { KeyIndex } from './key-index'
import { ListRows } from './list-rows'
import { expectIdleTimes, measureKeys } from './measures'
import { RankedKeys } from './ranked-keys'
import { ShownKeys } from './shown-keys'
import { VisibleRows, type IndexedRow, type Rows } from './visible-rows'
import { wrapBytes } from './wrap-bytes'

/** One window's tree or list of one database. The index of all keys is kept while a filter is tried. */
export class TreeView {
  /** By filter. All have the same layout. */
  private readonly indexes = new Map<string, KeyIndex>()
  private shownFilter = ''
  private shownLayout = ''
  private readonly shownKeys = new ShownKeys()
  private readonly report: Batched
  private readonly unsubscribe: Dispose | undefined

  constructor(
    private readonly source: Source,
    readonly database: DatabaseRef,
    onChange: () => void,
  ) {
    this.report = new Batched(onChange)
    this.unsubscribe = source.changes?.subscribe({
      keyChanged: ({ db, key }) => {
        if (db === database.db && this.shownKeys.noteWrite(key)) this.report.request()
      },
    })
  }

  /** As far as they have been indexed. */
  get allKeys(): FolderTree | undefined {
    return this.indexes.get(filterId(noFilter))?.tree
  }

  indexFor({ filter, layout }: KeyQuery): KeyIndex {
    const id = (this.shownFilter = filterId(filter))
    const layoutId = 'by' in layout ? layout.by : `/${wrapBytes(layout.separator).toString()}`
    for (const [other, index] of this.indexes) {
      if (layoutId === this.shownLayout && (other === id || other === filterId(noFilter))) continue
      index.dispose()
      this.indexes.delete(other)
    }
    this.shownLayout = layoutId
    const index =
      this.indexes.get(id) ??
      new KeyIndex(
        this.source,
        this.database.db,
        filter,
        () => this.createTree(layout),
        () => {
          if (this.shownFilter === id && this.indexes.has(id)) this.report.request()
        },
      )
    this.indexes.set(id, index)
    return index
  }

  /** The page moves by as far as `anchor` has, so that rows coming and going above do not displace it. */
  async page(request: ParsedInputOf<(typeof treeMethods)['tree.rows']>): Promise<TreePage> {
    const { range, anchor, layout } = request
    const showsIdle = 'by' in layout && layout.by === 'idle'
    if (showsIdle) await expectIdleTimes(this.source)
    const index = this.indexFor(request)
    if (index.tree instanceof RankedKeys) {
      index.tree.holdsOrder = request.holdsOrder
      if (showsIdle && index.state === 'exact') index.tree.measureAllAgain()
    }
    await index.catchUp()
    const { tree, state } = index
    const rows = rowsOf(tree, request)
    const moved = anchor ? (rows.locate(anchor)?.index ?? anchor.index) - anchor.index : 0
    // An anchor that has leapt to another place in the order is not chased.
    const shift = tree instanceof RankedKeys && Math.abs(moved) > range.count ? 0 : moved
    const start = Math.max(0, Math.min(range.start + shift, rows.total - range.count))
    const page = { start, total: rows.total, keys: tree.keyCount, state }
    return { ...page, rows: await this.describe(rows.slice(start, range.count), showsIdle) }
  }

  dispose(): void {
    for (const index of this.indexes.values()) index.dispose()
    this.indexes.clear()
    this.unsubscribe?.()
    this.report.cancel()
  }

  private createTree(layout: KeyLayout): FolderTree {
    if ('separator' in layout) return new FolderTree(wrapBytes(layout.separator))
    const { by } = layout
    if (by === 'name') return new FolderTree(Bytes.empty)
    return new RankedKeys((keys) => measureKeys(this.source, this.database.db, by, keys))
  }

  private async describe(rows: IndexedRow[], showsIdle: boolean): Promise<TreeRow[]> {
    const keys = rows.filter(({ kind }) => kind === 'key').map(({ path }) => path)
    const versions = this.shownKeys.show(keys)
    const commands = keys.flatMap((key) => [
      ['TYPE', key],
      ['PTTL', key],
      ['MEMORY', 'USAGE', key],
      ...(showsIdle ? [['OBJECT', 'IDLETIME', key]] : []),
    ])
    const answers = await this.source.runAll(this.database.db, commands)
    return rows.map((row) => {
      if (row.kind === 'folder') return row
      const [type, ttl, memory, idle] = answers.splice(0, commands.length / keys.length)
      return {
        ...row,
        type: typeFrom(type),
        ttl: Number(ttl) < 0 ? null : Number(ttl),
        memoryBytes: Number(memory),
        idleSeconds: showsIdle ? Number(idle) : null,
        version: versions.shift()!,
      }
    })
  }
}

export function rowsOf(tree: FolderTree, { layout, openFolders }: TreeQuery): Rows {
  return 'by' in layout ? new ListRows(tree, layout.descending) : new VisibleRows(tree, openFolders)
}
