<script setup lang="ts">
import { computed, ref, useTemplateRef, type HTMLAttributes } from 'vue'
import type { TreePlace } from '../../src-main/api/keys'
import { useWorkspace } from '../shell/workspace'
import { formatCountOf, formatDuration, formatSize } from '../ui/format'
import { useReadOnly } from '../ui/read-only'
import WindowedList from '../ui/WindowedList.vue'
import { useKeyActions } from './key-actions'
import { showName } from './key-name'
import { rowId, useKeyTree, type ShownRow } from './key-tree'
import TreeRowCells from './TreeRowCells.vue'

const workspace = useWorkspace()
const tree = useKeyTree()
const actions = useKeyActions()
const readOnly = useReadOnly()
const list = useTemplateRef('list')

const selected = ref<string | null>(null)
const openKeyId = computed(() => workspace.openKey && rowId({ kind: 'key', path: workspace.openKey.key }))

function labelOf(row: ShownRow): string {
  if (row.kind === 'key') return showName(row.path)
  return `${showName(row.path.subarray(0, -1))}, ${formatCountOf(row.keys, 'key')}`
}

function attributesOf(row: ShownRow): HTMLAttributes & { 'aria-description'?: string } {
  const place = {
    role: 'treeitem',
    'aria-label': labelOf(row),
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
  if (index !== null) list.value?.moveTo(index)
  return index !== null
}

function onKeydown(event: KeyboardEvent): void {
  const current = tree.rows.find(selected.value)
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
  else if (event.key === 'Delete' || (event.key === 'Backspace' && event.metaKey)) remove(row)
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
    :rows="tree.rows"
    :row-attributes="attributesOf"
    :label-of="labelOf"
    :search="tree.seek"
    @row-click="activate"
    @activate="activate"
    @keydown.self="onKeydown"
  >
    <template #default="{ row, id }">
      <TreeRowCells :row="row" :is-open-key="id === openKeyId" @delete-folder="remove(row)" />
    </template>
  </WindowedList>
</template>
