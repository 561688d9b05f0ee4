<script setup lang="ts">
import { NCheckbox, NRadioButton, NRadioGroup } from 'naive-ui'
import { ref, watch } from 'vue'
import { t } from '../../language'
import type { Change, DifferingKeyRow } from '../../src-main/api/compare'
import { call } from '../api/client'
import CsvExportButton from '../csv/CsvExportButton.vue'
import { excerptToText } from '../ui/bytes'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount } from '../ui/format'
import type { Column } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import ChangeMark from './ChangeMark.vue'
import { partWords } from './words'

const props = defineProps<{ counts: Record<Change, number>; onlyLocal: Change | null }>()
const shown = defineModel<Change | null>('shown', { required: true })
const ticked = defineModel<Set<number>>('ticked', { required: true })
const emit = defineEmits<{ select: [row: DifferingKeyRow] }>()

const titles: Record<Change, string> = { changed: t('Changed'), added: t('Added'), removed: t('Removed') }
const noneTitles: Record<Change, string> = {
  changed: t('No key was changed'),
  added: t('No key was added'),
  removed: t('No key was removed'),
}
const selected = ref<string | null>(null)
let selectedRow: DifferingKeyRow | undefined

const rows = usePagedRows<DifferingKeyRow>({
  fetch: (range) => call('compare.keys', { shown: shown.value, range }),
  idOf: (row) => String(row.index),
})
watch(
  shown,
  () => {
    selected.value = null
    void rows.reset()
  },
  { immediate: true },
)

const nameOf = ({ name }: DifferingKeyRow): string => excerptToText(name) || t('(empty name)')

const columns: Column<DifferingKeyRow>[] = [
  { id: 'tick', title: t('Copy'), width: 58, text: () => '' },
  { id: 'key', title: t('Key'), width: 130, grow: 1, searched: true, text: nameOf },
  { id: 'db', title: t('DB'), width: 42, numeric: true, muted: true, text: (row) => String(row.db) },
  {
    id: 'aspects',
    title: t('Differs in'),
    width: 110,
    muted: true,
    text: (row) => row.aspects.map((aspect) => partWords[aspect]).join(', '),
  },
]

function select(row: DifferingKeyRow): void {
  selectedRow = row
  emit('select', row)
}

function toggle({ index, change }: DifferingKeyRow): void {
  if (change === props.onlyLocal) return
  const next = new Set(ticked.value)
  if (!next.delete(index)) next.add(index)
  ticked.value = next
}

function toggleSelected(event: KeyboardEvent): void {
  if (selected.value === null || (event.target as Element).role !== 'grid') return
  event.preventDefault()
  event.stopPropagation()
  if (selectedRow) toggle(selectedRow)
}
</script>

<template>
  <section class="differing-keys">
    <div class="toolbar">
      <NRadioGroup
        size="small"
        name="change"
        role="radiogroup"
        :aria-label="t('Show')"
        :value="shown ?? 'all'"
        @update:value="shown = $event === 'all' ? null : $event"
      >
        <NRadioButton value="all">{{ t('All') }}</NRadioButton>
        <NRadioButton v-for="(title, change) in titles" :key="change" :value="change">
          {{ title }} <span class="muted">{{ formatCount(counts[change]) }}</span>
        </NRadioButton>
      </NRadioGroup>
      <span class="spacer" />
      <CsvExportButton
        :label="t('Export keys as CSV')"
        :name="t('differing keys')"
        :write="(request) => call('compare.exportKeys', { ...request, shown })"
      />
    </div>
    <DataGrid
      v-model:selected="selected"
      :label="t('Keys that differ')"
      :rows="rows"
      :columns="columns"
      @select="select"
      @keydown.space.capture="toggleSelected"
    >
      <template #cell-tick="{ row }">
        <NCheckbox
          v-if="row.change !== onlyLocal"
          size="small"
          :focusable="false"
          :checked="ticked.has(row.index)"
          :aria-labelledby="undefined"
          :aria-label="t('Copy {name}', { name: nameOf(row) })"
          @update:checked="toggle(row)"
        />
      </template>
      <template #cell-key="{ row }"><ChangeMark :change="row.change" />{{ nameOf(row) }}</template>
      <template #empty><EmptyState :title="noneTitles[shown ?? 'changed']" /></template>
    </DataGrid>
  </section>
</template>

<style scoped>
.differing-keys {
  display: flex;
  flex: 0 0 max(40%, 400px);
  flex-direction: column;
  min-width: 0;
  border-right: 1px solid var(--border);
}

.n-radio-group {
  min-width: 0;
  overflow: auto hidden;
  scrollbar-width: none;
}

.n-radio-group .n-radio-button {
  padding: 0 9px;
}
</style>
