<script setup lang="ts">
import { useMessage } from 'naive-ui'
import { computed, ref, shallowRef, useTemplateRef, watchEffect, type HTMLAttributes } from 'vue'
import { t } from '../../language'
import type { TreePlace } from '../../src-main/api/keys'
import { useWorkspace } from '../shell/workspace'
import WindowedList from '../ui/list/WindowedList.vue'
import { warmUpValues } from '../values/warm-up'
import ActionMenu from './ActionMenu.vue'
import { useKeyLayout } from './key-layout'
import { runItem, useKeyMenus, type Menu } from './key-menus'
import { useKeySelection } from './key-selection'
import { rowId, useKeyTree, type ShownRow } from './key-tree'
import { descriptionOf, labelOf } from './row-description'
import TreeRowCells from './TreeRowCells.vue'

const workspace = useWorkspace()
const layout = useKeyLayout()
const tree = useKeyTree()
const selection = useKeySelection()
const menus = useKeyMenus()
const message = useMessage()
const list = useTemplateRef('list')

const contextMenu = shallowRef<{ menu: Menu; x: number; y: number }>()
const isPointedAt = ref(false)
watchEffect(() => (tree.holdsOrder = isPointedAt.value || contextMenu.value !== undefined))

const selected = ref<string | null>(null)
const openKeyId = computed(() => workspace.openKey && rowId({ kind: 'key', path: workspace.openKey.key }))

/** What the click or key press that is moving the cursor does to the selection. */
let gesture: 'replace' | 'extend' | 'toggle' | 'pass' = 'replace'

function noteGesture(event: MouseEvent | KeyboardEvent): void {
  const isTyping = event instanceof KeyboardEvent && event.key.length === 1
  if (event.shiftKey && !isTyping) gesture = 'extend'
  else if (event.ctrlKey || event.metaKey) gesture = event instanceof MouseEvent ? 'toggle' : 'pass'
  else gesture = 'replace'
}

async function onSelect(row: ShownRow): Promise<void> {
  expectOpening(row)
  if (gesture === 'replace') selection.selectOnly(row)
  else if (gesture === 'toggle') selection.toggle(row)
  else if (gesture === 'pass') selection.passTo(row)
  else {
    const failure = await selection.extendTo(row)
    if (failure) message.warning(failure.message)
  }
}

function expectOpening(row: ShownRow): void {
  if (row.kind === 'key' && row.type === 'string') warmUpValues()
}

function onClick(row: ShownRow): void {
  if (gesture === 'replace') activate(row)
}

function attributesOf(row: ShownRow): HTMLAttributes & { 'aria-description'?: string } {
  return {
    ...(layout.isList ? { role: 'option' } : { role: 'treeitem', 'aria-level': row.level }),
    'aria-label': labelOf(row),
    'aria-description': descriptionOf(row),
    ...(selection.marks && { 'aria-selected': selection.has(row) }),
    ...(row.kind === 'folder' && { 'aria-expanded': row.open }),
    'aria-posinset': row.position,
    'aria-setsize': row.siblings,
    onPointerenter: () => expectOpening(row),
    onContextmenu: ({ clientX, clientY }) => showMenu(row, clientX, clientY),
  }
}

/** For the whole selection if the row is a part of it, and otherwise for that row alone. */
function showMenu(row: ShownRow, x: number, y: number): void {
  const isAmongSelected = selection.marks !== null && selection.has(row)
  if (isAmongSelected) selection.passTo(row)
  else selection.selectOnly(row)
  selected.value = rowId(row)
  list.value?.focus()
  contextMenu.value = { menu: isAmongSelected ? menus.forSelection() : menus.forRow(row), x, y }
}

function showMenuAtCursor(row: ShownRow, listElement: HTMLElement): void {
  const { left, bottom } = (listElement.querySelector('.current') ?? listElement).getBoundingClientRect()
  showMenu(row, left + 48, bottom - 6)
}

function activate(row: ShownRow): void {
  if (row.kind === 'folder') void tree.toggle(row.path)
  else workspace.showKey(row.path)
}

/** Selects a row, opening folders and scrolling as needed. False if the filter hides it. */
async function goTo(place: TreePlace): Promise<boolean> {
  const index = await tree.reveal(place)
  gesture = 'replace'
  if (index === null) return false
  // With a few neighbours, so that it can be seen where it is.
  for (const shown of [index + 3, index - 3]) list.value?.reveal(shown)
  list.value?.moveTo(index)
  return true
}

/** True if the key was one that acts on the whole selection. */
function handleSelectionKey(event: KeyboardEvent, row: ShownRow | undefined): boolean {
  // A space that type-ahead has taken is part of a name.
  if (event.key === ' ' && row && !event.defaultPrevented) selection.toggle(row)
  else if (event.key.toLowerCase() === 'a' && (event.ctrlKey || event.metaKey)) selection.selectAll()
  else if (event.key === 'Escape' && selection.marks) selection.selectOnly(selection.cursor)
  else if (isDeletion(event) && selection.marks) runItem(menus.forSelection(), 'delete')
  else return false
  return true
}

function isDeletion({ key, metaKey }: KeyboardEvent): boolean {
  return key === 'Delete' || (key === 'Backspace' && metaKey)
}

function onKeydown(event: KeyboardEvent): void {
  const current = tree.rows.find(selected.value)
  if (handleSelectionKey(event, current?.row)) return event.preventDefault()
  if (!current) return
  const { row, index } = current
  const isOpenFolder = row.kind === 'folder' && row.open
  if (event.key === 'ArrowRight' && row.kind === 'folder') {
    if (isOpenFolder) list.value?.moveTo(index + 1)
    else activate(row)
  } else if (event.key === 'ArrowLeft') {
    if (isOpenFolder) activate(row)
    else if (row.level > 1) void goTo({ kind: 'folder', path: row.path.subarray(0, row.nameStart) })
  } else if (isDeletion(event)) runItem(menus.forRow(row), 'delete')
  else if (event.key === 'F2') runItem(menus.forRow(row), 'rename')
  else if (event.key === 'ContextMenu' || (event.key === 'F10' && event.shiftKey))
    showMenuAtCursor(row, event.target as HTMLElement)
  else return
  event.preventDefault()
}

defineExpose({
  goTo,
  focus: () => list.value?.focus(),
  /** The path of the selected folder, or of the one that the selected key is in. */
  selectedFolder(): Uint8Array | undefined {
    const row = tree.rows.find(selected.value)?.row
    return row?.kind === 'key' ? row.path.subarray(0, row.nameStart) : row?.path
  },
})
</script>

<template>
  <WindowedList
    ref="list"
    v-model:selected="selected"
    :role="layout.isList ? 'listbox' : 'tree'"
    :aria-label="t('Keys')"
    aria-multiselectable="true"
    :rows="tree.rows"
    :row-attributes="attributesOf"
    :label-of="labelOf"
    :search="tree.seek"
    @click.capture="noteGesture"
    @keydown.capture="noteGesture"
    @select="onSelect"
    @row-click="onClick"
    @activate="activate"
    @keydown.self="onKeydown"
    @contextmenu.prevent
    @pointerenter="isPointedAt = true"
    @pointerleave="isPointedAt = false"
  >
    <template #default="{ row, id, pointed }">
      <TreeRowCells
        :row="row"
        :is-pointed-at="pointed"
        :is-open-key="id === openKeyId"
        @export-folder="runItem(menus.forRow(row), 'export')"
        @delete-folder="runItem(menus.forRow(row), 'delete')"
      />
    </template>
  </WindowedList>
  <ActionMenu
    v-if="contextMenu"
    :key="`${contextMenu.x},${contextMenu.y}`"
    v-bind="contextMenu"
    :label="t('Key actions')"
    @close="contextMenu = undefined"
  />
</template>
