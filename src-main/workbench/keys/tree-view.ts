import type { Dispose } from '../../../engine'
import type { DatabaseRef, RowRange } from '../../api/common'
import type { KeyFilter, TreePage, TreePlace, TreeQuery, TreeRow } from '../../api/keys'
import type { Source } from '../../sources/source'
import { Batched } from './batched'
import { typeFrom } from './describe-key'
import { filterId, noFilter } from './key-filter'
import { KeyIndex } from './key-index'
import { ShownKeys } from './shown-keys'
import { VisibleRows, type IndexedRow } from './visible-rows'

/** One window's tree of one database. The index of all keys is kept while a filter is tried. */
export class TreeView {
  private readonly indexes = new Map<string, KeyIndex>()
  private shownFilter = ''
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

  indexFor(filter: KeyFilter): KeyIndex {
    const id = (this.shownFilter = filterId(filter))
    for (const [other, index] of this.indexes) {
      if (other === id || other === filterId(noFilter)) continue
      index.dispose()
      this.indexes.delete(other)
    }
    const index =
      this.indexes.get(id) ??
      new KeyIndex(this.source, this.database.db, filter, () => {
        if (this.shownFilter === id && this.indexes.has(id)) this.report.request()
      })
    this.indexes.set(id, index)
    return index
  }

  /** The page moves by as far as `anchor` has, so that rows coming and going above do not displace it. */
  async page(
    { filter, openFolders }: TreeQuery,
    range: RowRange,
    anchor: (TreePlace & { index: number }) | null,
  ): Promise<TreePage> {
    const index = this.indexFor(filter)
    await index.catchUp()
    const { tree, state } = index
    const visible = new VisibleRows(tree, openFolders)
    const moved = anchor ? (visible.locate(anchor)?.index ?? anchor.index) - anchor.index : 0
    const start = Math.max(0, Math.min(range.start + moved, visible.total - range.count))
    const page = { start, total: visible.total, keys: tree.keyCount, state }
    return { ...page, rows: await this.describe(visible.slice(start, range.count)) }
  }

  dispose(): void {
    for (const index of this.indexes.values()) index.dispose()
    this.indexes.clear()
    this.unsubscribe?.()
    this.report.cancel()
  }

  private async describe(rows: IndexedRow[]): Promise<TreeRow[]> {
    const keys = rows.filter(({ kind }) => kind === 'key').map(({ path }) => path)
    const versions = this.shownKeys.show(keys)
    const commands = keys.flatMap((key) => [
      ['TYPE', key],
      ['PTTL', key],
      ['MEMORY', 'USAGE', key],
    ])
    const answers = await this.source.runAll(this.database.db, commands)
    return rows.map((row) => {
      if (row.kind === 'folder') return row
      const [type, ttl, memory] = answers.splice(0, 3)
      return {
        ...row,
        type: typeFrom(type),
        ttl: Number(ttl) < 0 ? null : Number(ttl),
        memoryBytes: Number(memory),
        version: versions.shift()!,
      }
    })
  }
}
