import { Bytes, type Dispose } from '../../../../engine'
import type { DatabaseRef } from '../../../api/common'
import type { KeyQuery, ServerUpdates, TreePage, TreeQuery, TreeRow, treeMethods } from '../../../api/keys'
import type { ParsedInputOf } from '../../../api/method'
import type { Source } from '../../../sources/source'
import { mirrorOf } from '../../browsing/name-mirror'
import { newsOf } from '../../browsing/news'
import { Paced } from '../../pacing/paced'
import { filterId, noFilter } from '../key-filter'
import type { FolderTree } from './folder-tree'
import type { KeyIndex } from './key-index'
import { ListRows } from './list-rows'
import { expectMeasurable } from './measures'
import { RankedKeys } from './ranked-keys'
import { RowFacts } from './row-facts'
import { layoutId, useIndex, type IndexUse } from './shared-indexes'
import { ShownKeys } from './shown-keys'
import { VisibleRows, type IndexedRow, type Rows } from './visible-rows'

/** One window's tree or list of one database. The index of all keys is kept while a filter is tried. */
export class TreeView {
  /** By filter. All have the same layout. */
  private readonly indexes = new Map<string, IndexUse>()
  private shownFilter = ''
  private shownLayout = ''
  private showsCounting = false
  private readonly shownKeys = new ShownKeys()
  private readonly report: Paced
  private readonly unsubscribe: Dispose | undefined
  private readonly stopNotifications: Dispose | undefined
  private readonly facts: RowFacts

  constructor(
    private readonly source: Source,
    readonly database: DatabaseRef,
    onChange: () => void,
  ) {
    this.report = new Paced(onChange)
    this.facts = new RowFacts(source, database.db)
    const noteWrite = (db: number | null, key: Bytes): void => {
      if ((db ?? database.db) === database.db && this.shownKeys.noteWrite(key)) this.report.request()
    }
    const news = newsOf(source)
    this.stopNotifications = news?.receiveNotifications()
    this.unsubscribe =
      source.changes?.subscribe({ keyChanged: ({ db, key }) => noteWrite(db, key) }) ??
      news?.subscribe({
        keyTouched: ({ db, key }) => noteWrite(db, Bytes.wrap(key)),
        anyTouched: () => this.report.request(),
      })
  }

  /** As far as they have been indexed. */
  get allKeys(): FolderTree | undefined {
    return this.indexes.get(filterId(noFilter))?.index.tree
  }

  indexFor({ filter, layout }: KeyQuery): KeyIndex {
    const id = (this.shownFilter = filterId(filter))
    const isSameLayout = layoutId(layout) === this.shownLayout
    for (const [other, use] of this.indexes) {
      if (isSameLayout && (other === id || other === filterId(noFilter))) continue
      use.dispose()
      this.indexes.delete(other)
    }
    this.shownLayout = layoutId(layout)
    const use =
      this.indexes.get(id) ??
      useIndex(this.source, this.database.db, filter, layout, () => this.noteChange(id))
    this.indexes.set(id, use)
    return use.index
  }

  /** The page moves by as far as `anchor` has, so that rows coming and going above do not displace it. */
  async page(request: ParsedInputOf<(typeof treeMethods)['tree.rows']>): Promise<TreePage> {
    const { range, anchor, layout } = request
    const showsIdle = 'by' in layout && layout.by === 'idle'
    if ('by' in layout && layout.by !== 'name') await expectMeasurable(this.source, layout.by)
    const index = this.indexFor(request)
    if (index.tree instanceof RankedKeys) {
      index.tree.holdsOrder = request.holdsOrder
      if (showsIdle && index.state === 'exact') index.tree.measureAllAgain()
    }
    await index.catchUp()
    const { tree, state } = index
    this.showsCounting = state === 'counting'
    const rows = rowsOf(tree, request)
    const moved = anchor ? (rows.locate(anchor)?.index ?? anchor.index) - anchor.index : 0
    // An anchor that has leapt to another place in the order is not chased.
    const shift = tree instanceof RankedKeys && Math.abs(moved) > range.count ? 0 : moved
    const start = Math.max(0, Math.min(range.start + shift, rows.total - range.count))
    const page = { start, total: rows.total, keys: index.keyCount, state }
    return { ...page, rows: await this.describe(rows.slice(start, range.count), showsIdle) }
  }

  /** Null for a source that needs no polling. */
  async poll(rescan: boolean): Promise<ServerUpdates | null> {
    const { db } = this.database
    const [news, mirror] = [newsOf(this.source), mirrorOf(this.source, db)]
    if (!news || !mirror) return null
    if (rescan) mirror.rescan(true)
    const [changed] = await Promise.all([news.isNotified ? [] : this.facts.findChanged(), mirror.poll()])
    for (const key of changed) news.tell({ db, key: Buffer.from(key), event: null })
    return { by: news.isNotified ? 'notifications' : 'polling', scan: mirror.progress }
  }

  dispose(): void {
    for (const use of this.indexes.values()) use.dispose()
    this.indexes.clear()
    this.unsubscribe?.()
    this.stopNotifications?.()
    this.report.cancel()
  }

  private noteChange(filter: string): void {
    const index = filter === this.shownFilter && this.indexes.get(filter)?.index
    if (!index) return
    // Counting keeps the thread busy, which is no reason to hold back its result.
    if (this.showsCounting && index.state === 'exact') {
      this.showsCounting = false
      this.report.cancel()
    }
    this.report.request()
  }

  private async describe(rows: IndexedRow[], showsIdle: boolean): Promise<TreeRow[]> {
    const keys = rows.filter(({ kind }) => kind === 'key').map(({ path }) => path)
    const versions = this.shownKeys.show(keys)
    const facts = await this.facts.read(keys, showsIdle)
    return rows.map((row) =>
      row.kind === 'folder' ? row : { ...row, ...facts.shift()!, version: versions.shift()! },
    )
  }
}

export function rowsOf(tree: FolderTree, { layout, openFolders }: TreeQuery): Rows {
  return 'by' in layout ? new ListRows(tree, layout.descending) : new VisibleRows(tree, openFolders)
}
