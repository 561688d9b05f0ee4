<script setup lang="ts">
import { t, tn } from '../../language'
import type { DetailRow, DifferingKeyRow, Stretch } from '../../src-main/api/compare'
import { call } from '../api/client'
import CsvExportButton from '../csv/CsvExportButton.vue'
import { excerptToText } from '../ui/bytes'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount } from '../ui/format'
import type { Column } from '../ui/grid'
import { useJob } from '../ui/job'
import { usePagedRows } from '../ui/list/paged-rows'
import ChangeMark from './ChangeMark.vue'
import { partWords } from './words'

/** `titles` name the two sides. */
const props = defineProps<{ row: DifferingKeyRow; titles: string[] }>()

const job = useJob()
const rows = usePagedRows<DetailRow>({
  fetch: (range) => job.run((name) => call('compare.details', { job: name, index: props.row.index, range })),
  idOf: (detail) => String(detail.index),
})
void rows.reset()

function textOf(side: Stretch | null): string {
  if (!side) return ''
  const text = excerptToText({ head: side.head, length: side.length - side.offset })
  return side.offset > 0 ? `…${text}` : text
}

function hintOf(side: Stretch): string {
  const { length, offset } = side
  const size =
    offset > 0
      ? tn(length, '{count} byte, from byte {offset}:', '{count} bytes, from byte {offset}:', {
          offset: formatCount(offset),
        })
      : tn(length, '{count} byte:', '{count} bytes:')
  return `${size}\n${textOf(side)}`
}

const sides = ['before', 'after'] as const
const columns: Column<DetailRow>[] = [
  {
    id: 'part',
    title: t('What'),
    width: 140,
    grow: 1,
    text: ({ name, part }) => excerptToText(name) || partWords[part],
  },
  ...sides.map((side, nth) => ({
    id: side,
    title: props.titles[nth]!,
    width: 120,
    grow: 1.1,
    text: (detail: DetailRow) => textOf(detail[side]),
  })),
]
</script>

<template>
  <section class="key-details">
    <div class="toolbar">
      <h3 class="data truncate">{{ excerptToText(row.name) }}</h3>
      <span class="spacer" />
      <span v-if="rows.page" class="count muted">{{
        tn(rows.page.total, '{count} difference', '{count} differences')
      }}</span>
      <CsvExportButton
        :label="t('Export differences as CSV')"
        :name="t('{name} differences', { name: excerptToText(row.name) })"
        :write="(request) => call('compare.exportDetails', { ...request, index: row.index })"
      />
    </div>
    <DataGrid :label="t('Differences in the key')" :rows="rows" :columns="columns">
      <template #cell-part="{ row: detail }">
        <ChangeMark :change="detail.change" />
        <span class="word">{{ partWords[detail.part] }}</span>
        <span :title="excerptToText(detail.name)">{{ excerptToText(detail.name) }}</span>
      </template>
      <template v-for="side in sides" :key="side" #[`cell-${side}`]="{ row: detail }">
        <span v-if="!detail[side]" class="word faint">{{ t('absent') }}</span>
        <span v-else-if="detail[side].length > 0" :title="hintOf(detail[side])">{{
          textOf(detail[side])
        }}</span>
        <span v-else class="word">{{
          detail.part === 'member' || detail.part === 'consumer' ? t('present') : t('empty')
        }}</span>
      </template>
      <template #empty>
        <EmptyState :title="t('This key no longer differs')">{{
          t('It has been written since the comparison.')
        }}</EmptyState>
      </template>
    </DataGrid>
  </section>
</template>

<style scoped>
.key-details {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
}

.count {
  flex: none;
}

.word {
  margin-right: 6px;
  color: var(--text-muted);
  font-family: var(--font-ui);
}

.faint {
  color: var(--text-faint);
}
</style>
