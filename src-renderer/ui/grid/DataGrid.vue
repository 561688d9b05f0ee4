<script setup lang="ts" generic="Row">
import { useMessage } from 'naive-ui'
import { computed, useTemplateRef, watch, type HTMLAttributes } from 'vue'
import { t } from '../../../language'
import { useCellCopy } from './cell-copy'
import { useCellEdit } from './cell-edit'
import CellEditor from './CellEditor.vue'
import EmptyState from '../EmptyState.vue'
import type { Column, RowAction } from '.'
import { useGridColumns } from './grid-columns'
import GridCover from './GridCover.vue'
import GridHeader from './GridHeader.vue'
import GridNotice from './GridNotice.vue'
import GridRow from './GridRow.vue'
import type { PagedRows } from '../list/paged-rows'
import { useReadOnly } from '../read-only'
import { useRowPicks } from './row-picks'
import SelectionBar from './SelectionBar.vue'
import WindowedList from '../list/WindowedList.vue'

const props = defineProps<{
  /** The grid's name, for a screen reader. */
  label: string
  rows: PagedRows<Row>
  columns: Column<Row>[]
  actions?: RowAction<Row>[]
  /** Type-ahead over the whole list; see `WindowedList`. */
  search?: (prefix: string, from: number) => Promise<number | null>
}>()
const selected = defineModel<string | null>('selected', { default: null })
const emit = defineEmits<{
  select: [row: Row, index: number]
  /** Enter or a double click where nothing can be edited. */
  activate: [row: Row, index: number]
}>()
defineSlots<
  {
    empty?(): unknown
    /** Any cell that has no slot of its own. */
    cell?(props: { row: Row; column: Column<Row> }): unknown
  } & Partial<Record<`cell-${string}`, (props: { row: Row; index: number }) => unknown>>
>()

const readOnly = useReadOnly()
const offered = computed(() => (props.actions ?? []).filter(({ onlyShows }) => onlyShows || !readOnly))
const root = useTemplateRef('root')
const list = useTemplateRef('list')
const editor = useTemplateRef('editor')
const edit = useCellEdit(props.label, () => props.rows)
const { open: openEdit, failure: editFailure } = edit

const message = useMessage()
const copyCell = useCellCopy()
const picks = useRowPicks(() => props.rows, message.warning)
const { picked } = picks
const actionOnMany = computed(() => offered.value.find(({ many }) => many))

const layout = useGridColumns(
  () => props.columns,
  () => offered.value.length,
)
const { template, minWidth, active: activeColumn } = layout

function offeredOn(row: Row): RowAction<Row>[] {
  return offered.value.filter((action) => action.when?.(row) ?? true)
}

function labelOf(row: Row, index: number): string {
  return (props.columns.find((column) => column.searched) ?? props.columns[0])?.text(row, index) ?? ''
}

async function activate(rowId: string | null, column: Column<Row> | undefined): Promise<void> {
  const placed = props.rows.find(rowId)
  if (rowId === null || !placed) return
  if (!column?.edit) return emit('activate', placed.row, placed.index)
  if (readOnly) return void offered.value[0]?.run(placed.row, placed.index)
  list.value?.reveal(placed.index)
  await edit.begin(rowId, column)
  editor.value?.focus()
}

function editSelected(): Promise<void> {
  return activate(selected.value, layout.edited.value)
}

function run(action: RowAction<Row>, row: Row, index: number): void {
  // The button may go with its row, and would take the focus along.
  list.value?.focus()
  action.run(row, index)
}

function onSelect(row: Row, index: number): void {
  const { page } = props.rows
  if (actionOnMany.value) picks.onSelect(page!.ids[index - page!.start]!, { row, index })
  emit('select', row, index)
}

function rowAttributes(_: Row, index: number): HTMLAttributes {
  const attributes = { role: 'row', 'aria-rowindex': index + 2 }
  if (picked.value.size === 0) return attributes
  const { page } = props.rows
  return { ...attributes, 'aria-selected': picked.value.has(page!.ids[index - page!.start]!) }
}

async function runOnPicked(): Promise<void> {
  list.value?.focus()
  if (await actionOnMany.value?.many?.run([...picked.value.values()])) picks.clear()
}

function onShortcut(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey) return
  const placed = props.rows.find(selected.value)
  if (event.key === 'a' && actionOnMany.value) void picks.pickAll()
  else if (event.key === 'c' && placed && !getSelection()?.toString())
    void copyCell(activeColumn.value ?? props.columns[0]!, placed.row, placed.index)
  else return
  event.preventDefault()
}

/** Shift with a click selects rows. */
function keepTextUnselected(event: MouseEvent): void {
  if (!actionOnMany.value || openEdit.value) return
  event.preventDefault()
  list.value?.focus()
}

function onEscape(): void {
  edit.close()
  picks.clear()
}

function moveTo(index: number): void {
  picks.noteGesture()
  list.value?.moveTo(index)
}

function deleteSelected(): void {
  if (picked.value.size > 0 && actionOnMany.value?.onDeleteKey) return void runOnPicked()
  const placed = props.rows.find(selected.value)
  const action = placed && offeredOn(placed.row).find(({ onDeleteKey }) => onDeleteKey)
  if (placed && action) run(action, placed.row, placed.index)
}

/** Not when the whole window loses the focus: the user may have gone to copy something. */
function leaveEdit(): void {
  if (document.hasFocus()) edit.leave()
}

// The focus goes back to the grid, unless the user has put it somewhere else.
watch(
  openEdit,
  (open) => {
    if (!open && root.value?.contains(document.activeElement)) list.value?.focus()
  },
  { flush: 'sync' },
)

defineExpose({
  focus: () => list.value?.focus(),
  moveTo,
  reveal: (index: number) => list.value?.reveal(index),
  isAtEnd: () => list.value?.isAtEnd() ?? true,
})
</script>

<template>
  <div
    ref="root"
    class="data-grid"
    :style="{ '--columns': template }"
    @click.capture="picks.noteGesture"
    @keydown.capture="picks.noteGesture"
  >
    <WindowedList
      ref="list"
      v-model:selected="selected"
      role="grid"
      :aria-label="label"
      :aria-rowcount="(rows.page?.total ?? 0) + 1"
      :aria-multiselectable="actionOnMany !== undefined"
      :rows="rows"
      :row-attributes="rowAttributes"
      :label-of="labelOf"
      :search="search"
      :pinned="openEdit?.rowId"
      :min-width="minWidth"
      @select="onSelect"
      @activate="editSelected"
      @keydown.f2.self="editSelected"
      @keydown.left.self="layout.step(-1)"
      @keydown.right.self="layout.step(1)"
      @keydown.delete.self="deleteSelected"
      @keydown.esc.self="onEscape"
      @keydown.self="onShortcut"
      @mousedown.shift="keepTextUnselected"
    >
      <template #header>
        <GridHeader :columns="columns" :has-actions="offered.length > 0" @resize="layout.resize" />
      </template>
      <template #default="{ row, index, id, selected: isSelected, pointed }">
        <GridRow
          v-slot="{ column }"
          :columns="columns"
          :active-column="activeColumn"
          :actions="offered.length === 0 ? null : isSelected || pointed ? offeredOn(row) : []"
          :selected="isSelected"
          :read-only="readOnly"
          @choose="layout.choose($event.id)"
          @activate="activate(id, $event)"
          @run="run($event, row, index)"
        >
          <slot :name="`cell-${column.id}`" :row="row" :index="index">
            <slot name="cell" :row="row" :column="column">{{ column.text(row, index) }}</slot>
          </slot>
        </GridRow>
      </template>
      <template #overlay="{ topOf, height }">
        <CellEditor
          v-if="openEdit"
          ref="editor"
          :key="`${openEdit.column.id}/${openEdit.rowId}`"
          v-model="openEdit.text"
          :label="t('Edit {column}', { column: openEdit.column.title })"
          :placeholder="openEdit.column.placeholder"
          :column-index="columns.findIndex(({ id }) => id === openEdit?.column.id)"
          :top="topOf(openEdit.rowId)"
          :viewport-height="height"
          :saving="openEdit.saving"
          :invalid="editFailure?.code === 'invalid'"
          @save="edit.save"
          @cancel="edit.close"
          @leave="leaveEdit"
        />
      </template>
    </WindowedList>

    <GridCover v-if="!rows.page?.total && !openEdit" :rows="rows">
      <slot name="empty"><EmptyState :title="t('Nothing here')" /></slot>
    </GridCover>
    <SelectionBar
      v-if="picked.size > 0 && actionOnMany?.many"
      :count="picked.size"
      :action="actionOnMany.many.label"
      :danger="actionOnMany.danger"
      @run="runOnPicked"
      @clear="picks.clear"
    />
    <GridNotice :rows="rows" :edit="edit" />
  </div>
</template>

<style scoped>
.data-grid {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}
</style>
