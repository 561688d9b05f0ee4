import {
  Braces,
  Copy,
  CopyPlus,
  FileOutput,
  FolderInput,
  Pencil,
  Plus,
  SquareTerminal,
  Timer,
  Trash2,
} from '@lucide/vue'
import type { Component } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import type { TreePlace } from '../../src-main/api/keys'
import { useMoving } from '../moving/moving'
import { useWorkspace } from '../shell/workspace'
import type { ScopeName } from '../snapshots/export-scopes'
import { useTransfer } from '../snapshots/transfer'
import { bytesToText } from '../ui/bytes'
import { useReadOnly } from '../ui/read-only'
import { useKeyActions } from './key-actions'
import { useKeyDialogs, type KeySet } from './key-dialogs'
import { everything, useKeySelection } from './key-selection'
import { useKeyTree } from './key-tree'

export interface MenuItem {
  id: string
  label: string
  icon: Component
  danger?: boolean
  /** The only kind that is offered on a read-only source. */
  onlyShows?: boolean
  run: () => unknown
}

/** Groups of items, with a line between them. */
export type Menu = MenuItem[][]

type BulkLabels = Record<'export' | 'expire' | 'move' | 'delete', string>

interface KeyMenus {
  /** What the open key's header has no button for. */
  forOpenKey: (ref: KeyRef) => Menu
  forRow: (row: TreePlace) => Menu
  forSelection: () => Menu
  forMatches: () => Menu
}

/** What can be done to a key, a folder or a selection. Context menus, buttons and the palette all draw on this. */
export function useKeyMenus(): KeyMenus {
  const workspace = useWorkspace()
  const tree = useKeyTree()
  const selection = useKeySelection()
  const dialogs = useKeyDialogs()
  const transfer = useTransfer()
  const moving = useMoving()
  const actions = useKeyActions()
  const readOnly = useReadOnly()

  function offered(menu: Menu): Menu {
    return menu
      .map((items) => items.filter(({ onlyShows }) => onlyShows || !readOnly))
      .filter(({ length }) => length > 0)
  }

  function copies(keyRef: KeyRef): MenuItem[] {
    const duplicate = (): void => dialogs.show({ name: 'duplicate', keyRef })
    const asCommands = (): unknown => actions.copyAs(keyRef, 'commands')
    const asJson = (): unknown => actions.copyAs(keyRef, 'json')
    return [
      { id: 'duplicate', label: t('Duplicate…'), icon: CopyPlus, run: duplicate },
      {
        id: 'commands',
        label: t('Copy as commands'),
        icon: SquareTerminal,
        onlyShows: true,
        run: asCommands,
      },
      { id: 'json', label: t('Copy as JSON'), icon: Braces, onlyShows: true, run: asJson },
    ]
  }

  function bulk(
    keys: KeySet,
    labels: BulkLabels,
    scope: [ScopeName, Uint8Array?],
    remove?: () => unknown,
  ): Menu {
    const startExport = (): void => transfer.startExport(...scope)
    const showing = (name: 'delete' | 'expire' | 'move') => () => dialogs.show({ name, keys })
    return [
      [
        { id: 'expire', label: labels.expire, icon: Timer, run: showing('expire') },
        { id: 'move', label: labels.move, icon: FolderInput, run: showing('move') },
        { id: 'export', label: labels.export, icon: FileOutput, onlyShows: true, run: startExport },
        ...moving.menuItems(...scope),
      ],
      [{ id: 'delete', label: labels.delete, icon: Trash2, danger: true, run: remove ?? showing('delete') }],
    ]
  }

  function forRow({ kind, path }: TreePlace): Menu {
    const labels = { expire: t('Set expiry…'), move: t('Move…'), export: t('Export…'), delete: t('Delete…') }
    const keys = { query: tree.query, selection: [{ kind, path, selected: true }] }
    const copyName = { id: 'name', icon: Copy, onlyShows: true, run: () => actions.copyName(path) }
    if (kind === 'folder') {
      const create = (): void => dialogs.show({ name: 'create', prefix: bytesToText(path) })
      return offered([
        [
          { id: 'create', label: t('New key here…'), icon: Plus, run: create },
          { ...copyName, label: t('Copy prefix') },
        ],
        ...bulk({ ...keys, folder: path }, labels, [kind, path]),
      ])
    }
    const keyRef = { ...workspace.database, key: path }
    return offered([
      [
        { id: 'rename', label: t('Rename…'), icon: Pencil, run: () => actions.rename(keyRef) },
        ...copies(keyRef),
        { ...copyName, label: t('Copy name') },
      ],
      ...bulk(keys, labels, [kind, path], () => actions.remove(keyRef)),
    ])
  }

  function forSelection(): Menu {
    const labels = {
      expire: t('Set expiry of selected keys'),
      move: t('Move selected keys'),
      export: t('Export selected keys'),
      delete: t('Delete selected keys'),
    }
    const keys = { query: tree.query, selection: selection.marks ?? [] }
    return offered(bulk(keys, labels, ['selection']))
  }

  function forMatches(): Menu {
    const labels = {
      expire: t('Set expiry of all matching keys'),
      move: t('Move all matching keys'),
      export: t('Export all matching keys'),
      delete: t('Delete all matching keys'),
    }
    const keys = { query: tree.query, selection: [everything] }
    return offered(bulk(keys, labels, ['filter']))
  }

  return { forOpenKey: (ref) => offered([copies(ref)]), forRow, forSelection, forMatches }
}

export function runItem(menu: Menu, id: string): void {
  menu
    .flat()
    .find((item) => item.id === id)
    ?.run()
}
