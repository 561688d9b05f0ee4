import { Bytes } from '../../../engine'
import type { DatabaseRef } from '../../api/common'
import type { KeyQuery, treeMethods } from '../../api/keys'
import type { Handlers } from '../handlers'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { Deletion } from './deletion'
import { findKeys } from './find-keys'
import type { FolderTree } from './folder-tree'
import { KeySelection } from './key-selection'
import { PerWindow } from './per-window'
import { rowsOf, TreeView } from './tree-view'
import { wrapBytes } from './wrap-bytes'

const fewKeys = 100
const mostRowsInRange = 10_000

/** The calls of the key tree. A window's index is built when it first asks, and goes when the window does. */
export function treeHandlers(sources: Sources): Handlers<typeof treeMethods> {
  const views = new PerWindow<TreeView>()
  const deletions = new PerWindow<Deletion>()

  function viewOf({ source, db }: KeyQuery, window: WindowSession): TreeView {
    const view = views.get(window)
    if (view && shows(view, { source, db })) return view
    views.set(
      window,
      new TreeView(sources.get(source), { source, db }, () => window.emit('tree.changed', null)),
    )
    const created = views.get(window)
    if (!created) throw new Refusal('cancelled', 'The window has closed.')
    return created
  }

  async function treeOf(query: KeyQuery, window: WindowSession): Promise<FolderTree> {
    const index = viewOf(query, window).indexFor(query)
    await index.catchUp()
    return index.tree
  }

  return {
    'keys.find': (request, window) => {
      const view = views.get(window)
      const index = view && shows(view, request) ? view.allKeys : undefined
      return findKeys(sources.get(request.source), request, index)
    },

    'tree.rows': (request, window) => viewOf(request, window).page(request),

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
          'A range can be 10,000 rows at most. Select their folder, or filter and select all.',
        )
      return visible
        .slice(first, last - first + 1)
        .filter((row, nth) => row.kind === 'key' || !row.open || first + nth === last)
        .map(({ kind, path }) => ({ kind, path }))
    },

    'tree.countSelected': async ({ selection, ...query }, window) =>
      new KeySelection(selection).countIn(await treeOf(query, window)),

    'tree.planDeletion': async ({ folder, selection, ...query }, window) => {
      const index = viewOf(query, window).indexFor(query)
      const deletion = new Deletion(sources.get(query.source), query)
      deletions.set(window, deletion)
      const selected = selection && new KeySelection(selection)
      return {
        plan: deletion.id,
        keys: await index.readExact((tree) => deletion.plan(tree, folder, selected)),
      }
    },

    'tree.continueDeletion': ({ plan }, window) => {
      const deletion = deletions.get(window)
      if (deletion?.id === plan) return deletion.continue()
      throw new Refusal('cancelled', 'The deletion was interrupted. Start it again to delete what is left.')
    },

    'tree.dropDeletion': ({ plan }, window) => {
      if (deletions.get(window)?.id === plan) deletions.clear(window)
      return null
    },
  }
}

function shows({ database }: TreeView, { source, db }: DatabaseRef): boolean {
  return database.source === source && database.db === db
}
