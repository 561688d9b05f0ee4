<script setup lang="ts">
import { useMessage } from 'naive-ui'
import { computed, ref, useTemplateRef, type HTMLAttributes } from 'vue'
import type { TreePlace } from '../../src-main/api/keys'
import { useWorkspace } from '../shell/workspace'
import { useTransfer } from '../snapshots/transfer'
import { formatCountOf, formatDuration, formatSize } from '../ui/format'
import { useReadOnly } from '../ui/read-only'
import WindowedList from '../ui/WindowedList.vue'
import { useKeyActions } from './key-actions'
import { showName } from './key-name'
import { useKeySelection } from './key-selection'
import { rowId, useKeyTree, type ShownRow } from './key-tree'
import TreeRowCells from './TreeRowCells.vue'

const workspace = useWorkspace()
const tree = useKeyTree()
const selection = useKeySelection()
const transfer = useTransfer()
const message = useMessage()
const actions = useKeyActions()
const readOnly = useReadOnly()
const list = useTemplateRef('list')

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
  if (gesture === 'replace') selection.selectOnly(row)
  else if (gesture === 'toggle') selection.toggle(row)
  else if (gesture === 'pass') selection.passTo(row)
  else {
    const failure = await selection.extendTo(row)
    if (failure) message.warning(failure.message)
  }
}

function onClick(row: ShownRow): void {
  if (gesture === 'replace') activate(row)
}

function labelOf(row: ShownRow): string {
  if (row.kind === 'key') return showName(row.path)
  return `${showName(row.path.subarray(0, -1))}, ${formatCountOf(row.keys, 'key')}`
}

function attributesOf(row: ShownRow): HTMLAttributes & { 'aria-description'?: string } {
  const place = {
    role: 'treeitem',
    'aria-label': labelOf(row),
    ...(selection.marks && { 'aria-selected': selection.has(row) }),
    'aria-level': row.level,
    'aria-posinset': row.position,
    'aria-setsize': row.siblings,
  }
  if (row.kind === 'folder') return { ...place, 'aria-expanded': row.open }
  const expiry =
    row.ttl === null ? '' : row.ttl === 0 ? ', expired' : `, expires in ${formatDuration(row.ttl)}`
  return {
    ...place,
    'aria-description': row.type ? `${row.type}, ${formatSize(row.memoryBytes)}${expiry}` : 'gone',
  }
}

function activate(row: ShownRow): void {
  if (row.kind === 'folder') void tree.toggle(row.path)
  else workspace.showKey(row.path)
}

function remove(row: ShownRow): void {
  if (row.kind === 'key') void actions.remove({ ...workspace.database, key: row.path })
  else tree.dialog = { name: 'delete', query: tree.query, folder: row.path }
}

/** Selects a row, opening folders and scrolling as needed. False if the filter hides it. */
async function goTo(place: TreePlace): Promise<boolean> {
  const index = await tree.reveal(place)
  gesture = 'replace'
  if (index !== null) list.value?.moveTo(index)
  return index !== null
}

/** True if the key was one that acts on the whole selection. */
function handleSelectionKey(event: KeyboardEvent, row: ShownRow | undefined): boolean {
  // A space that type-ahead has taken is part of a name.
  if (event.key === ' ' && row && !event.defaultPrevented) selection.toggle(row)
  else if (event.key.toLowerCase() === 'a' && (event.ctrlKey || event.metaKey)) selection.selectAll()
  else if (event.key === 'Escape' && selection.marks) selection.selectOnly(selection.cursor)
  else if (isDeletion(event) && selection.marks && !readOnly) actions.removeSelected()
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
  } else if (readOnly) return
  else if (isDeletion(event)) remove(row)
  else if (event.key === 'F2' && row.kind === 'key') actions.rename({ ...workspace.database, key: row.path })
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
    role="tree"
    aria-label="Keys"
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
  >
    <template #default="{ row, id }">
      <TreeRowCells
        :row="row"
        :is-open-key="id === openKeyId"
        @export-folder="transfer.startExport('folder', row.path)"
        @delete-folder="remove(row)"
      />
    </template>
  </WindowedList>
</template>
