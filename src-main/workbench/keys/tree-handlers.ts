import { Bytes } from '../../../engine'
import type { KeyQuery, TreePlace, treeMethods } from '../../api/keys'
import type { Handlers } from '../handlers'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { Deletion } from './deletion'
import { splitName, type FolderTree } from './folder-tree'
import { KeySelection } from './key-selection'
import { PerWindow } from './per-window'
import { TreeView } from './tree-view'
import { VisibleRows } from './visible-rows'
import { wrapBytes } from './wrap-bytes'

const fewKeys = 100
const mostRowsInRange = 10_000

/** The calls of the key tree. A window's index is built when it first asks, and goes when the window does. */
export function treeHandlers(sources: Sources): Handlers<typeof treeMethods> {
  const views = new PerWindow<TreeView>()
  const deletions = new PerWindow<Deletion>()

  function viewOf({ source, db }: KeyQuery, window: WindowSession): TreeView {
    const view = views.get(window)
    if (view?.database.source === source && view.database.db === db) return view
    views.set(
      window,
      new TreeView(sources.get(source), { source, db }, () => window.emit('tree.changed', null)),
    )
    const created = views.get(window)
    if (!created) throw new Refusal('cancelled', 'The window has closed.')
    return created
  }

  async function treeOf(query: KeyQuery, window: WindowSession): Promise<FolderTree> {
    const index = viewOf(query, window).indexFor(query.filter)
    await index.catchUp()
    return index.tree
  }

  return {
    'tree.rows': ({ range, anchor, ...query }, window) => viewOf(query, window).page(query, range, anchor),

    'tree.reveal': async ({ place, ...query }, window) => {
      const folders = foldersAbove(place)
      const found = new VisibleRows(await treeOf(query, window), [...query.openFolders, ...folders]).locate(
        place,
      )
      return found?.exact ? { folders, index: found.index } : null
    },

    'tree.seek': async ({ prefix, from, ...query }, window) =>
      new VisibleRows(await treeOf(query, window), query.openFolders).seek(wrapBytes(prefix), from),

    'tree.foldersOfFewKeys': async (query, window) => {
      const tree = await treeOf(query, window)
      return tree.keyCount > fewKeys ? [] : [...tree.pathsUnder('folder', Bytes.empty)]
    },

    'tree.placesBetween': async ({ ends, ...query }, window) => {
      const visible = new VisibleRows(await treeOf(query, window), query.openFolders)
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
      const index = viewOf(query, window).indexFor(query.filter)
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

function foldersAbove({ kind, path }: TreePlace): Uint8Array[] {
  const name = wrapBytes(path)
  return splitName(name)
    .slice(0, kind === 'key' ? -1 : -2)
    .map((part) => path.subarray(0, part.end - name.start + 1))
}
