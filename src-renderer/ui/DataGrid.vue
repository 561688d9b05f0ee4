<script setup lang="ts" generic="Row">
import { TriangleAlert } from '@lucide/vue'
import { NButton, NSpin, useMessage } from 'naive-ui'
import { computed, reactive, ref, useTemplateRef, watch, type HTMLAttributes } from 'vue'
import { t } from '../../language'
import { useCellCopy } from './cell-copy'
import { useCellEdit } from './cell-edit'
import CellEditor from './CellEditor.vue'
import { clamp } from './clamp'
import EmptyState from './EmptyState.vue'
import type { Column, RowAction } from './grid'
import GridHeader from './GridHeader.vue'
import IconButton from './IconButton.vue'
import NoticeBar from './NoticeBar.vue'
import type { PagedRows } from './paged-rows'
import { useReadOnly } from './read-only'
import { useRowPicks } from './row-picks'
import SelectionBar from './SelectionBar.vue'
import WindowedList from './WindowedList.vue'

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
  { empty?(): unknown } & Partial<Record<`cell-${string}`, (props: { row: Row; index: number }) => unknown>>
>()

const readOnly = useReadOnly()
const offered = computed(() => (props.actions ?? []).filter(({ onlyShows }) => onlyShows || !readOnly))
const root = useTemplateRef('root')
const list = useTemplateRef('list')
const editor = useTemplateRef('editor')
const edit = useCellEdit(props.label, () => props.rows)
const { open: openEdit, failure: editFailure, rival } = edit

const message = useMessage()
const copyCell = useCellCopy()
const picks = useRowPicks(() => props.rows, message.warning)
const { picked } = picks
const actionOnMany = computed(() => offered.value.find(({ many }) => many))

const draggedWidths = reactive<Record<string, number | null>>({})
const tracks = computed(() => [
  ...props.columns.map(({ id, width, grow }) => {
    const dragged = draggedWidths[id]
    return dragged ? { width: dragged } : { width, grow }
  }),
  // The last track also leaves room for the scroll bar.
  { width: offered.value.length * 22 + 14 },
])
const template = computed(() =>
  tracks.value.map(({ width, grow }) => (grow ? `minmax(${width}px, ${grow}fr)` : `${width}px`)).join(' '),
)

const chosenColumnId = ref<string>()
const activeColumn = computed(
  () => props.columns.find(({ id }) => id === chosenColumnId.value) ?? primaryColumn.value,
)
const primaryColumn = computed(
  () => props.columns.find((column) => column.primary) ?? props.columns.find((column) => column.edit),
)

function offeredOn(row: Row): RowAction<Row>[] {
  return offered.value.filter((action) => action.when?.(row) ?? true)
}

function labelOf(row: Row, index: number): string {
  return (props.columns.find((column) => column.searched) ?? props.columns[0])?.text(row, index) ?? ''
}

function stepColumn(by: number): void {
  const at = props.columns.findIndex((column) => column === activeColumn.value)
  chosenColumnId.value = props.columns[clamp(at + by, 0, props.columns.length - 1)]?.id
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
  return activate(selected.value, activeColumn.value?.edit ? activeColumn.value : primaryColumn.value)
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
      :min-width="tracks.reduce((sum, { width }) => sum + width, 0)"
      @select="onSelect"
      @activate="editSelected"
      @keydown.f2.self="editSelected"
      @keydown.left.self="stepColumn(-1)"
      @keydown.right.self="stepColumn(1)"
      @keydown.delete.self="deleteSelected"
      @keydown.esc.self="onEscape"
      @keydown.self="onShortcut"
      @mousedown.shift="keepTextUnselected"
    >
      <template #header>
        <GridHeader
          :columns="columns"
          :has-actions="offered.length > 0"
          @resize="(id, width) => (draggedWidths[id] = width)"
        />
      </template>
      <template #default="{ row, index, id, selected: isSelected }">
        <div class="cells" :class="{ selected: isSelected }">
          <div
            v-for="column in columns"
            :key="column.id"
            class="cell data truncate"
            :class="{ number: column.numeric, muted: column.muted, active: column === activeColumn }"
            role="gridcell"
            :aria-readonly="readOnly || !column.edit"
            @click="chosenColumnId = column.id"
            @dblclick="activate(id, column)"
          >
            <slot :name="`cell-${column.id}`" :row="row" :index="index">{{ column.text(row, index) }}</slot>
          </div>
          <div v-if="offered.length > 0" class="actions" role="gridcell">
            <IconButton
              v-for="action in offeredOn(row)"
              :key="action.label"
              small
              :icon="action.icon"
              :label="action.label"
              :danger="action.danger"
              :tabindex="isSelected ? 0 : -1"
              @click="run(action, row, index)"
            />
          </div>
        </div>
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

    <div v-if="!rows.page?.total && !openEdit" class="cover">
      <EmptyState
        v-if="rows.failure"
        problem
        :icon="TriangleAlert"
        :title="t('The rows could not be loaded')"
      >
        {{ rows.failure.message }}
        <template #actions
          ><NButton size="small" @click="rows.reload()">{{ t('Try again') }}</NButton></template
        >
      </EmptyState>
      <NSpin v-else-if="!rows.page" class="loading" size="small" :aria-label="t('Loading')" />
      <slot v-else name="empty"><EmptyState :title="t('Nothing here')" /></slot>
    </div>

    <SelectionBar
      v-if="picked.size > 0 && actionOnMany?.many"
      :count="picked.size"
      :action="actionOnMany.many.label"
      :danger="actionOnMany.danger"
      @run="runOnPicked"
      @clear="picks.clear"
    />
    <NoticeBar v-if="editFailure">
      {{ editFailure.message }}
      <span v-if="openEdit && rival" class="rival truncate">
        {{ t('It is now') }} <span class="data">{{ openEdit.column.text(rival.row, rival.index) }}</span>
      </span>
      <template #actions>
        <NButton v-if="rival" size="small" @click="edit.overwrite">{{ t('Overwrite') }}</NButton>
        <NButton size="small" @click="edit.close">{{
          openEdit ? t('Discard my edit') : t('Dismiss')
        }}</NButton>
      </template>
    </NoticeBar>
    <!-- The shell already says when the store cannot be reached. -->
    <NoticeBar v-else-if="rows.page?.total && rows.failure && rows.failure.code !== 'unavailable'">
      {{ rows.failure.message }}
    </NoticeBar>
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

.cells {
  display: grid;
  flex: 1;
  grid-template-columns: var(--columns);
  height: 100%;
  border-bottom: 1px solid color-mix(in srgb, var(--border) 55%, transparent);
}

.cell {
  padding: 0 10px;
  line-height: calc(var(--row-height) - 1px);
}

.cell[aria-readonly='true'] {
  user-select: text;
}

[role='grid']:focus .selected .active {
  border-radius: 3px;
  box-shadow: inset 0 0 0 1px var(--accent);
}

/* In reach however wide the columns are, so it must hide the cells that it lies over. */
.actions {
  position: sticky;
  right: 0;
  background: linear-gradient(var(--tint) 0 0) var(--surface);
  --tint: var(--hover);
  display: flex;
  align-items: center;
  justify-content: flex-end;
  gap: 2px;
  padding-right: 14px;
  opacity: 0;
}

.selected .actions {
  --tint: var(--accent-soft);
}

.cells:is(:hover, .selected) .actions {
  opacity: 1;
}

.cover {
  position: absolute;
  inset: 28px 0 0;
  display: flex;
  background: var(--surface);
}

/* Most loads end before this would show. */
.loading {
  margin: auto;
  animation: appear 0.2s 0.3s backwards;
}

@keyframes appear {
  from {
    opacity: 0;
  }
}

.rival {
  display: block;
  white-space: nowrap;
}
</style>
