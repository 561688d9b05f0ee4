<script setup lang="ts">
import { computed, watch } from 'vue'
import { t } from '../../language'
import type { MemoryReport, SizedKey } from '../../src-main/api/memory'
import { call } from '../api/client'
import { showName } from '../keys/key-name'
import DataGrid from '../ui/grid/DataGrid.vue'
import type { Column } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import NameCell from './NameCell.vue'
import ShareCell from './ShareCell.vue'
import { canOpen, formatShare, idOfKey, keyColumns, openKey } from './sized-keys'

const props = defineProps<{ report: MemoryReport & { name: string }; showsDatabase: boolean }>()

const rows = usePagedRows<SizedKey>({
  fetch: (range) => call('memory.largestKeys', { report: props.report.name, range }),
  idOf: idOfKey,
})
watch(() => props.report.name, rows.reloadQuietly, { immediate: true })

const shareOf = ({ memoryBytes }: SizedKey): number => memoryBytes / props.report.memoryBytes
const columns = computed<Column<SizedKey>[]>(() => [
  ...keyColumns(props.showsDatabase),
  { id: 'share', title: t('Share'), width: 160, numeric: true, text: (row) => formatShare(shareOf(row)) },
  { id: 'encoding', title: t('Encoding'), width: 110, muted: true, text: ({ encoding }) => encoding },
])
</script>

<template>
  <DataGrid :label="t('Largest keys')" :rows="rows" :columns="columns" @activate="openKey">
    <template #cell-name="{ row }">
      <NameCell :name="showName(row.name.head)" :type="row.type" :opens="canOpen(row)" @open="openKey(row)" />
    </template>
    <template #cell-share="{ row }"><ShareCell :share="shareOf(row)" /></template>
  </DataGrid>
</template>
