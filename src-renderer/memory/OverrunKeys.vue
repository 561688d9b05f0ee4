<script setup lang="ts">
import { CircleCheck } from '@lucide/vue'
import { computed, watch } from 'vue'
import { t } from '../../language'
import type { MemoryReport, OverrunKey } from '../../src-main/api/memory'
import { call } from '../api/client'
import { showName } from '../keys/key-name'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount } from '../ui/format'
import type { Column } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import NameCell from './NameCell.vue'
import { canOpen, idOfKey, keyColumns, openKey } from './sized-keys'

const props = defineProps<{ report: MemoryReport & { name: string }; showsDatabase: boolean }>()

const rows = usePagedRows<OverrunKey>({
  fetch: (range) => call('memory.overruns', { report: props.report.name, range }),
  idOf: idOfKey,
})
watch(() => props.report.name, rows.reloadQuietly, { immediate: true })

function figure(
  id: string,
  title: string,
  of: (overrun: OverrunKey['overrun']) => number,
): Column<OverrunKey> {
  const text = ({ overrun }: OverrunKey): string =>
    formatCount(of(overrun)) + (overrun.measure === 'count' ? '' : ' B')
  return { id, title, width: 78, numeric: true, text }
}

const columns = computed<Column<OverrunKey>[]>(() => [
  ...keyColumns(props.showsDatabase),
  {
    id: 'setting',
    title: t('Setting'),
    width: 204,
    muted: true,
    text: ({ overrun }) => overrun.setting ?? '',
  },
  figure('limit', t('Limit'), ({ limit }) => limit),
  figure('excess', t('Over by'), ({ used, limit }) => used - limit),
])
</script>

<template>
  <div class="overrun-keys">
    <p class="muted">
      {{
        t(
          'These keys have left their compact encoding, and pass no limit by more than half. With a higher limit or a little less in them, they would be compact again once written anew.',
        )
      }}
      <template v-if="rows.page && rows.page.total < report.overruns">
        {{ t('The largest {count} are listed.', { count: formatCount(rows.page.total) }) }}
      </template>
    </p>
    <DataGrid :label="t('Keys just past a limit')" :rows="rows" :columns="columns" @activate="openKey">
      <template #cell-name="{ row }">
        <NameCell
          :name="showName(row.name.head)"
          :type="row.type"
          :opens="canOpen(row)"
          @open="openKey(row)"
        />
      </template>
      <template #empty><EmptyState :icon="CircleCheck" :title="t('No key is just past a limit')" /></template>
    </DataGrid>
  </div>
</template>

<style scoped>
.overrun-keys {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

p {
  padding: 8px 14px;
  border-bottom: 1px solid var(--border);
  font-size: 12px;
}
</style>
