<script setup lang="ts">
import { ref, useTemplateRef } from 'vue'
import type { ListRow } from '../../../src-main/api/editors/collections'
import { call } from '../../api/client'
import { excerptToText, textToBytes } from '../../ui/bytes'
import DataGrid from '../../ui/DataGrid.vue'
import { formatCount, formatCountOf } from '../../ui/format'
import type { Column } from '../../ui/grid'
import AddButton from '../shared/AddButton.vue'
import BytesCell from '../shared/BytesCell.vue'
import {
  deleteAction,
  describeDeletion,
  editBytes,
  identityOf,
  openAction,
  useEditHint,
} from '../shared/cells'
import CsvButtons from '../shared/CsvButtons.vue'
import { useEditor, useEditorRows, type OpenedValue } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import SearchInput from '../shared/SearchInput.vue'

const editor = useEditor()
const editHint = useEditHint()
const grid = useTemplateRef('grid')
const sought = ref('')

const rows = useEditorRows<ListRow>({
  fetch: (range) => call('list.page', { ...editor.key, range }),
  idOf: (row) => String(row.index),
  versionOf: (row) => identityOf(row.value),
})

function valueOf({ index, layout }: ListRow): OpenedValue {
  return { title: `Element ${formatCount(index)}`, place: { kind: 'element', index, layout } }
}

const columns: Column<ListRow>[] = [
  {
    id: 'index',
    title: 'Index',
    width: 88,
    numeric: true,
    muted: true,
    text: (row) => formatCount(row.index),
  },
  {
    id: 'value',
    title: 'Value',
    width: 160,
    grow: 1,
    searched: true,
    text: (row) => excerptToText(row.value),
    edit: (row) => editBytes(editor, valueOf(row), row.value),
  },
]

const actions = [
  openAction(editor, valueOf),
  deleteAction<ListRow>('Delete element', (row) =>
    editor.destroy(
      {
        title: `Delete the element at index ${formatCount(row.index)}?`,
        subject: excerptToText(row.value),
        message: describeDeletion('element', rows.page!.total),
        action: 'Delete',
      },
      () => call('list.delete', { ...editor.key, ...row }),
    ),
  ),
]

/** A negative index counts from the tail, as in LINDEX. */
function goTo(text: string): void {
  const index = parseInt(text.replaceAll(',', ''), 10)
  if (rows.page && !Number.isNaN(index)) grid.value?.moveTo(index < 0 ? rows.page.total + index : index)
}

function showAddForm(): void {
  editor.showForm({
    title: 'Add element',
    fields: [
      { label: 'Value', multiline: true },
      { label: 'Add at', options: ['Tail', 'Head'] },
    ],
    action: 'Add',
    async submit(value, at) {
      const end = at === 'Head' ? 'head' : 'tail'
      const result = await call('list.push', { ...editor.key, end, value: textToBytes(value) })
      await rows.reload()
      if (result.ok) grid.value?.moveTo(result.value)
      return result
    },
  })
}
</script>

<template>
  <EditorFrame :status="rows.page ? formatCountOf(rows.page.total, 'element') : ''" :hint="editHint">
    <template #toolbar>
      <SearchInput v-model="sought" label="Go to index" @update:model-value="goTo" />
      <span class="spacer" />
      <CsvButtons :grid="{ kind: 'elements' }" into="list" />
      <AddButton noun="element" @click="showAddForm" />
    </template>
    <DataGrid ref="grid" label="Elements" :rows="rows" :columns="columns" :actions="actions">
      <template #cell-value="{ row }"><BytesCell :excerpt="row.value" /></template>
    </DataGrid>
  </EditorFrame>
</template>
