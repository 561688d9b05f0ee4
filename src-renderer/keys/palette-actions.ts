import {
  ArrowDownWideNarrow,
  Braces,
  CopyPlus,
  Eraser,
  FolderInput,
  FolderTree,
  List,
  Pencil,
  Split,
  SquareTerminal,
  TextSearch,
  Timer,
  Trash2,
} from '@lucide/vue'
import { t } from '../../language'
import { useAction } from '../shell/actions'
import { useLayout } from '../shell/layout'
import { useWorkspace } from '../shell/workspace'
import { useReadOnly } from '../ui/read-only'
import { useKeyActions } from './key-actions'
import { useKeyDialogs } from './key-dialogs'
import { useKeyLayout } from './key-layout'
import { runItem, useKeyMenus, type Menu } from './key-menus'
import { useKeySelection } from './key-selection'
import { rowId, useKeyTree } from './key-tree'
import { useOpenKey } from './open-key'

const onOpenKey = [
  { id: 'rename', title: t('Rename the open key…'), icon: Pencil },
  { id: 'duplicate', title: t('Duplicate the open key…'), icon: CopyPlus },
  { id: 'commands', title: t('Copy the open key as commands'), icon: SquareTerminal },
  { id: 'json', title: t('Copy the open key as JSON'), icon: Braces },
]

const onSelection = [
  { id: 'expire', title: t('Set the expiry of the selected keys…'), icon: Timer },
  { id: 'move', title: t('Move the selected keys…'), icon: FolderInput },
  { id: 'delete', title: t('Delete the selected keys…'), icon: Trash2 },
]

const orders = [
  { by: 'size', title: t('Sort keys by size') },
  { by: 'ttl', title: t('Sort keys by time to live') },
  { by: 'idle', title: t('Sort keys by idle time') },
] as const

/** Offers what the key pane can do in the command palette. */
export function useKeyPaletteActions(): void {
  const workspace = useWorkspace()
  const pages = useLayout()
  const layout = useKeyLayout()
  const tree = useKeyTree()
  const selection = useKeySelection()
  const open = useOpenKey()
  const dialogs = useKeyDialogs()
  const menus = useKeyMenus()
  const actions = useKeyActions()
  const readOnly = useReadOnly()

  function offer(group: string, items: typeof onOpenKey, menu: () => Menu): void {
    for (const { id, ...look } of items) {
      const when = (): boolean => menu().some((items) => items.some((item) => item.id === id))
      useAction({ id: `${group}.${id}`, ...look, when, run: () => runItem(menu(), id) })
    }
  }

  function showingKeys(change: () => unknown): () => void {
    return () => {
      pages.showPage('keys')
      change()
    }
  }

  offer('key', onOpenKey, () =>
    workspace.openKey && open.description ? menus.forRow({ kind: 'key', path: workspace.openKey.key }) : [],
  )
  offer('selection', onSelection, () => {
    if (pages.page !== 'keys') return []
    if (selection.marks) return selection.count ? menus.forSelection() : []
    return selection.cursor && tree.rows.find(rowId(selection.cursor)) ? menus.forRow(selection.cursor) : []
  })

  for (const { by, title } of orders)
    useAction({
      id: `keys.sort.${by}`,
      title,
      icon: ArrowDownWideNarrow,
      run: showingKeys(() => layout.sortBy(by)),
    })
  useAction({
    id: 'keys.list',
    title: t('Show keys as a list'),
    icon: List,
    when: () => !layout.isList,
    run: showingKeys(() => (layout.isList = true)),
  })
  useAction({
    id: 'keys.tree',
    title: t('Show keys as a tree'),
    icon: FolderTree,
    when: () => layout.isList,
    run: showingKeys(() => (layout.isList = false)),
  })
  useAction({
    id: 'keys.separator',
    title: t('Choose the folder separator…'),
    icon: Split,
    run: showingKeys(() => dialogs.show({ name: 'separator' })),
  })
  useAction({
    id: 'search.values',
    title: t('Search inside values…'),
    icon: TextSearch,
    shortcut: 'Mod+Shift+F',
    run: () => pages.showPage('search'),
  })
  useAction({
    id: 'keys.flush',
    title: t('Flush database…'),
    icon: Eraser,
    when: () => !readOnly,
    run: actions.flush,
  })
}
