<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t } from '../../../language'
import type { EntryField } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { excerptToText } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import type { Column } from '../../ui/grid'
import ModalDialog from '../../ui/ModalDialog.vue'
import { usePagedRows } from '../../ui/list/paged-rows'
import BytesCell from '../shared/BytesCell.vue'
import { openAction } from '../shared/cells'
import CsvButtons from '../shared/CsvButtons.vue'
import { useEditor } from '../shared/editor'
import { timeOfId } from './entry-id'

const props = defineProps<{ id: string }>()
defineEmits<{ close: [] }>()

const editor = useEditor()

// An entry never changes, so it is not reloaded.
const rows = usePagedRows<EntryField>({
  fetch: (range) => call('stream.fields', { ...editor.key, id: props.id, range }),
  idOf: (row) => String(row.nth),
})
void rows.reset()

const columns: Column<EntryField>[] = [
  { id: 'field', title: t('Field'), width: 100, grow: 1, text: (row) => excerptToText(row.name) },
  { id: 'value', title: t('Value'), width: 160, grow: 3, text: (row) => excerptToText(row.value) },
]

const open = openAction<EntryField>(editor, ({ name, nth }) => ({
  title: t('Value'),
  subject: excerptToText(name),
  place: { kind: 'entryValue', id: props.id, nth },
}))
</script>

<template>
  <ModalDialog :title="t('Entry {id}', { id })" :width="640" @close="$emit('close')">
    <p v-if="timeOfId(id)" class="data muted">{{ timeOfId(id) }}</p>
    <DataGrid
      :label="t('Fields of the entry')"
      :rows="rows"
      :columns="columns"
      :actions="[open]"
      @activate="open.run"
    >
      <template #cell-value="{ row }"><BytesCell :excerpt="row.value" /></template>
    </DataGrid>
    <template #actions
      ><CsvButtons :grid="{ kind: 'entry', id }" /><span class="spacer" /><NButton @click="$emit('close')">{{
        t('Close')
      }}</NButton></template
    >
  </ModalDialog>
</template>

<style scoped>
.data-grid {
  flex: 0 1 264px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}
</style>
