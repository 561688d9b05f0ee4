<script setup lang="ts">
import { Users } from '@lucide/vue'
import { computed, ref, shallowRef, watch } from 'vue'
import type { GroupRow } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { bytesToText } from '../../ui/bytes'
import { clamp } from '../../ui/clamp'
import DataGrid from '../../ui/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount, formatCountOf } from '../../ui/format'
import type { Column } from '../../ui/grid'
import { rowHeight } from '../../ui/list-scroll'
import type { PagedRows } from '../../ui/paged-rows'
import { deleteAction } from '../shared/cells'
import CsvButtons from '../shared/CsvButtons.vue'
import { useEditor } from '../shared/editor'
import ConsumerGrid from './ConsumerGrid.vue'
import PendingGrid from './PendingGrid.vue'
import ViewTabs from './ViewTabs.vue'

const props = defineProps<{ rows: PagedRows<GroupRow> }>()

const editor = useEditor()
const selected = ref<string | null>(null)
const group = shallowRef<GroupRow>()
const view = ref<'Pending' | 'Consumers'>('Pending')

watch(
  [() => props.rows.page, selected],
  ([page]) => {
    if (!page) return
    const found = props.rows.find(selected.value)?.row
    // Among many groups, the selected one may only have been scrolled away from.
    if (!found && group.value && page.rows.length < page.total) return
    group.value = found ?? page.rows[0]
    if (!found) selected.value = page.ids[0] ?? null
  },
  { immediate: true },
)

const height = computed(() => `${29 + rowHeight * clamp(props.rows.page?.total ?? 0, 1, 5)}px`)

const columns: Column<GroupRow>[] = [
  { id: 'name', title: 'Group', width: 96, grow: 1, text: (row) => bytesToText(row.name) },
  { id: 'pending', title: 'Pending', width: 76, numeric: true, text: (row) => formatCount(row.pending) },
  {
    id: 'lag',
    title: 'Lag',
    width: 76,
    numeric: true,
    text: ({ lag }) => (lag === null ? 'unknown' : formatCount(BigInt(lag))),
  },
  {
    id: 'last',
    title: 'Last delivered',
    width: 140,
    grow: 1,
    muted: true,
    text: (row) => row.lastDeliveredId,
  },
]

const actions = [
  deleteAction<GroupRow>('Delete group', ({ name, consumers, pending }) =>
    editor.destroy(
      {
        title: 'Delete this group?',
        subject: bytesToText(name),
        message: `It will be deleted with its ${formatCountOf(consumers, 'consumer')} and its record of ${formatCountOf(pending, 'pending entry', 'pending entries')}. The stream keeps its entries.`,
        action: 'Delete',
      },
      () => call('stream.deleteGroup', { ...editor.key, group: name, pending }),
    ),
  ),
]
</script>

<template>
  <template v-if="group">
    <DataGrid
      v-model:selected="selected"
      class="groups"
      label="Groups"
      :style="{ height }"
      :rows="rows"
      :columns="columns"
      :actions="actions"
    >
      <template #cell-lag="{ row }">
        <span v-if="row.lag === null" class="muted" title="Entries were deleted ahead of this group"
          >unknown</span
        >
      </template>
    </DataGrid>
    <div class="toolbar">
      <ViewTabs
        v-model="view"
        label="Group"
        :views="{ Pending: group.pending, Consumers: group.consumers }"
      />
      <span class="spacer" />
      <span class="data muted truncate">{{ bytesToText(group.name) }}</span>
      <CsvButtons :grid="{ kind: view === 'Pending' ? 'pending' : 'consumers', group: group.name }" />
    </div>
    <component
      :is="view === 'Pending' ? PendingGrid : ConsumerGrid"
      :key="bytesToText(group.name)"
      :group="group.name"
    />
  </template>
  <EmptyState v-else :icon="Users" title="This stream has no groups">
    A group shares the entries out among its consumers, and tracks each until it is acknowledged.
  </EmptyState>
</template>

<style scoped>
.data-grid.groups {
  flex: none;
}

.toolbar {
  border-top: 1px solid var(--border);
}
</style>
