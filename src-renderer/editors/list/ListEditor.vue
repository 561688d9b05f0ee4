<script setup lang="ts">
import { BetweenHorizontalStart, SearchX } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { computed, nextTick, ref, useTemplateRef } from 'vue'
import { t, tn } from '../../../language'
import type { ListRow } from '../../../src-main/api/editors/collections'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount } from '../../ui/format'
import type { Column } from '../../ui/grid'
import { widthForCount } from '../../ui/grid/grid-columns'
import { useReadOnly } from '../../ui/read-only'
import AddButton from '../shared/AddButton.vue'
import BytesCell from '../shared/BytesCell.vue'
import { editBytes, identityOf, openAction, useEditHint } from '../shared/cells'
import CsvButtons from '../shared/CsvButtons.vue'
import { useEditor, type OpenedValue } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import { describeMatches, useFilteredRows } from '../shared/filtered-rows'
import { deleteRowsAction, describeRest, useCopyAction, wholeText } from '../shared/row-actions'
import SearchInput from '../../ui/SearchInput.vue'
import TrimButton from '../shared/TrimButton.vue'
import { parseWholeNumber } from '../shared/whole-number'
import PopButton from './PopButton.vue'
import TrimListDialog from './TrimListDialog.vue'

const editor = useEditor()
const editHint = useEditHint()
const readOnly = useReadOnly()
const grid = useTemplateRef('grid')
const filter = ref('')

const { rows, last } = useFilteredRows<ListRow>(filter, {
  fetch: (range) => call('list.page', { ...editor.key, range, filter: textToBytes(filter.value) }),
  idOf: (row) => String(row.index),
  versionOf: (row) => identityOf(row.value),
})

const status = computed(() => {
  if (!last.value) return ''
  const all = tn(last.value.length, '{count} element', '{count} elements')
  return filter.value ? describeMatches(last.value, all) : all
})

function valueOf({ index, layout }: ListRow): OpenedValue {
  return {
    title: t('Element {index}', { index: formatCount(index) }),
    place: { kind: 'element', index, layout },
  }
}

const valueColumn: Column<ListRow> = {
  id: 'value',
  title: t('Value'),
  width: 160,
  grow: 1,
  searched: true,
  text: (row) => excerptToText(row.value),
  copy: (row) => wholeText(editor, valueOf(row).place, row.value),
  edit: (row) => editBytes(editor, valueOf(row), row.value),
}
const indexWidth = computed(() => Math.max(88, widthForCount(last.value?.length ?? 0)))
const columns = computed<Column<ListRow>[]>(() => [
  {
    id: 'index',
    title: t('Index'),
    width: indexWidth.value,
    numeric: true,
    muted: true,
    text: (row) => formatCount(row.index),
  },
  valueColumn,
])

const actions = [
  openAction(editor, valueOf),
  useCopyAction(t('Copy value'), valueColumn),
  { label: t('Insert before or after'), icon: BetweenHorizontalStart, run: showInsertForm },
  deleteRowsAction<ListRow>(editor, {
    label: t('Delete element'),
    describe: ([first, ...others]) => ({
      title:
        others.length === 0
          ? t('Delete the element at index {index}?', { index: formatCount(first!.index) })
          : tn(others.length + 1, 'Delete {count} element?', 'Delete {count} elements?'),
      subject: others.length === 0 ? excerptToText(first!.value) : undefined,
      message: describeRest(others.length + 1, last.value!.length),
    }),
    remove: (chosen) => call('list.delete', { ...editor.key, rows: chosen }),
  }),
]

/** A negative index counts from the tail, as in LINDEX. */
async function goTo(index: number | null): Promise<void> {
  if (index === null) return
  filter.value = ''
  // Lets the rows start over without the filter.
  await nextTick()
  await rows.reload()
  if (rows.page) grid.value?.moveTo(index < 0 ? rows.page.total + index : index)
}

async function showingNew(added: Promise<Result<number>>): Promise<Result<number>> {
  const result = await added
  if (result.ok) await goTo(result.value)
  return result
}

function showAddForm(): void {
  const [tail, head] = [t('Tail'), t('Head')]
  editor.showForm({
    title: t('Add element'),
    fields: [
      { label: t('Value'), multiline: true },
      { label: t('Push to'), options: [tail, head] },
    ],
    action: t('Add'),
    submit: (value, end) =>
      showingNew(
        call('list.push', { ...editor.key, end: end === head ? 'head' : 'tail', value: textToBytes(value) }),
      ),
  })
}

function showInsertForm(row: ListRow): void {
  const [after, before] = [t('After'), t('Before')]
  editor.showForm({
    title: t('Insert beside index {index}', { index: formatCount(row.index) }),
    subject: excerptToText(row.value),
    fields: [
      { label: t('Value'), multiline: true },
      { label: t('Position'), options: [after, before] },
    ],
    action: t('Insert'),
    submit(value, position) {
      const side = position === before ? 'before' : 'after'
      return showingNew(call('list.insert', { ...editor.key, row, side, value: textToBytes(value) }))
    },
  })
}
</script>

<template>
  <EditorFrame :status="status" :hint="editHint">
    <template #toolbar>
      <SearchInput v-model="filter" :label="t('Filter elements')" />
      <NInput
        class="index"
        size="small"
        :placeholder="t('Index')"
        :input-props="{ 'aria-label': t('Go to index'), title: t('Go to index') }"
        @update:value="goTo(parseWholeNumber($event))"
      />
      <span class="spacer" />
      <CsvButtons :grid="{ kind: 'elements', filter: textToBytes(filter) }" into="list" />
      <template v-if="!readOnly">
        <TrimButton :label="t('Trim list')" :dialog="TrimListDialog" />
        <PopButton />
      </template>
      <AddButton :label="t('Add element')" @click="showAddForm" />
    </template>
    <DataGrid ref="grid" :label="t('Elements')" :rows="rows" :columns="columns" :actions="actions">
      <template #cell-value="{ row }"><BytesCell :excerpt="row.value" /></template>
      <template #empty>
        <EmptyState v-if="last?.searching" :title="t('Searching…')" />
        <EmptyState v-else :icon="SearchX" :title="t('No element contains this text')" />
      </template>
    </DataGrid>
  </EditorFrame>
</template>

<style scoped>
.index {
  flex: 0 0 68px;
}
</style>
