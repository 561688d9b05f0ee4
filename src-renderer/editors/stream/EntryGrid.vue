<script setup lang="ts">
import { Inbox, Maximize2 } from '@lucide/vue'
import { computed, onMounted, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t, tn } from '../../../language'
import type { EntryRow } from '../../../src-main/api/editors/stream'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { excerptToText } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import type { Column, RowAction } from '../../ui/grid'
import type { PagedRows } from '../../ui/list/paged-rows'
import { unlessChanged } from '../../ui/same-data'
import { useEditor } from '../shared/editor'
import { deleteRowsAction, wholeText } from '../shared/row-actions'
import { fieldIn, widthFor, withFieldsOf, type FieldColumn } from './entry-columns'
import { timeOfId } from './entry-id'
import EntryDialog from './EntryDialog.vue'

const props = defineProps<{ rows: PagedRows<EntryRow>; newestFirst: boolean }>()
const following = defineModel<boolean>('following', { required: true })
const emit = defineEmits<{ turnAround: [] }>()

const editor = useEditor()
const grid = useTemplateRef('grid')
const fieldColumns = shallowRef<FieldColumn[]>([])
const longestId = ref(0)
const hasTimes = ref(false)
const openedId = ref<string>()

watch(
  () => props.rows.page?.rows ?? [],
  (rows) => {
    fieldColumns.value = unlessChanged(fieldColumns.value, withFieldsOf(fieldColumns.value, rows))
    longestId.value = Math.max(longestId.value, ...rows.map(({ id }) => id.length))
    hasTimes.value ||= rows.some(({ id }) => timeOfId(id))
  },
  { immediate: true },
)

function follow(): void {
  if (following.value) grid.value?.reveal(props.newestFirst ? 0 : (props.rows.page?.total ?? 0) - 1)
}
onMounted(follow)
watch([() => props.rows.page, following], follow, { flush: 'post' })

const columns = computed<Column<EntryRow>[]>(() => [
  {
    id: 'id',
    title: t('ID'),
    width: widthFor(longestId.value),
    sort: { order: props.newestFirst ? 'descending' : 'ascending', toggle: () => emit('turnAround') },
    text: (row) => row.id,
  },
  ...(hasTimes.value
    ? [
        {
          id: 'time',
          title: t('Time'),
          width: widthFor(23),
          muted: true,
          text: (row: EntryRow) => timeOfId(row.id),
        },
      ]
    : []),
  ...fieldColumns.value.map((column, nth) => ({
    id: `field-${nth}`,
    title: column.name,
    width: column.width,
    grow: column.width,
    copy: (row: EntryRow) => copyField(row, column),
    text(row: EntryRow) {
      const value = fieldIn(row, column)?.value
      return value ? excerptToText(value) : ''
    },
  })),
])

const actions: RowAction<EntryRow>[] = [
  { label: t('Open entry'), icon: Maximize2, onlyShows: true, run: ({ id }) => (openedId.value = id) },
  deleteRowsAction(editor, {
    label: t('Delete entry'),
    describe: (chosen) => ({
      title: tn(chosen.length, 'Delete {count} entry?', 'Delete {count} entries?'),
      subject: chosen.length === 1 ? chosen[0]!.id : undefined,
      message: t('Where an entry is pending, its ID stays until it is acknowledged.'),
    }),
    remove: (chosen) => call('stream.delete', { ...editor.key, ids: chosen.map(({ id }) => id) }),
  }),
]

function copyField(row: EntryRow, column: FieldColumn): Promise<Result<string>> | string {
  const field = fieldIn(row, column)
  return field ? wholeText(editor, { kind: 'entryValue', id: row.id, nth: field.nth }, field.value) : ''
}

defineExpose({ moveTo: (index: number) => grid.value?.moveTo(index) })
</script>

<template>
  <DataGrid
    ref="grid"
    :label="t('Entries')"
    :rows="rows"
    :columns="columns"
    :actions="actions"
    @activate="openedId = $event.id"
    @wheel.passive="following &&= Math.abs($event.deltaY) <= Math.abs($event.deltaX)"
    @pointerdown.capture="following = false"
    @select="following = false"
    @keydown.capture="following &&= $event.key === 'Tab' || $event.key === 'Shift'"
  >
    <template #empty>
      <EmptyState :icon="Inbox" :title="t('This stream has no entries')">
        {{ t('Entries will show here as apps add them.') }}
      </EmptyState>
    </template>
  </DataGrid>
  <EntryDialog v-if="openedId" :id="openedId" @close="openedId = undefined" />
</template>
