import { Bytes } from '../../../../engine'
import { t } from '../../../../language'
import type { bulkMethods } from '../../../api/bulk'
import type { KeyQuery, treeMethods } from '../../../api/keys'
import type { Handlers } from '../../handlers'
import type { Jobs } from '../../jobs'
import { Refusal } from '../../refusal'
import type { Sources } from '../../sources'
import type { WindowSession } from '../../window-session'
import { wrapBytes } from '../../wrap-bytes'
import { bulkHandlers } from '../bulk/bulk-handlers'
import { KeySelection } from '../bulk/key-selection'
import { findKeys } from './find-keys'
import type { FolderTree } from './folder-tree'
import { rowsOf } from './tree-view'
import { TreeViews } from './tree-views'

const fewKeys = 100
const mostRowsInRange = 10_000

/** The calls of the key tree, and of the work on keys that are selected in it. */
export function treeHandlers(
  sources: Sources,
  jobs: Jobs,
): Handlers<typeof treeMethods & typeof bulkMethods> {
  const views = new TreeViews(sources)

  async function treeOf(query: KeyQuery, window: WindowSession): Promise<FolderTree> {
    const index = views.of(query, window).indexFor(query)
    await index.catchUp()
    return index.tree
  }

  return {
    ...bulkHandlers(sources, views, jobs),

    'keys.find': (request, window) =>
      findKeys(sources.get(request.source), request, views.existing(request, window)?.allKeys),

    'tree.rows': (request, window) => views.of(request, window).page(request),

    'tree.poll': ({ rescan, ...database }, window) => views.existing(database, window)?.poll(rescan) ?? null,

    'tree.reveal': async ({ place, ...query }, window) => {
      const tree = await treeOf(query, window)
      const folders = tree.foldersAbove(place.kind, wrapBytes(place.path))
      const found = rowsOf(tree, { ...query, openFolders: [...query.openFolders, ...folders] }).locate(place)
      return found?.exact ? { folders, index: found.index } : null
    },

    'tree.seek': async ({ prefix, from, ...query }, window) =>
      rowsOf(await treeOf(query, window), query).seek(wrapBytes(prefix), from),

    'tree.foldersOfFewKeys': async (query, window) => {
      const tree = await treeOf(query, window)
      return tree.keyCount > fewKeys ? [] : [...tree.pathsUnder('folder', Bytes.empty)]
    },

    'tree.placesBetween': async ({ ends, ...query }, window) => {
      const visible = rowsOf(await treeOf(query, window), query)
      // An end that has gone, or is inside a folder that was closed since, leaves only the other.
      const indexes = ends
        .map((end) => visible.locate(end))
        .flatMap((found) => (found?.exact ? found.index : []))
      const [first, last] = [Math.min(...indexes), Math.max(...indexes)]
      if (last - first >= mostRowsInRange)
        throw new Refusal(
          'invalid',
          t('A range can be 10,000 rows at most. Select their folder, or filter and select all.'),
        )
      return visible
        .slice(first, last - first + 1)
        .filter((row, nth) => row.kind === 'key' || !row.open || first + nth === last)
        .map(({ kind, path }) => ({ kind, path }))
    },

    'tree.countSelected': async ({ selection, ...query }, window) =>
      new KeySelection(selection).countIn(await treeOf(query, window)),
  }
}
