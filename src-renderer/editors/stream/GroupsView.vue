<script setup lang="ts">
import { MoveHorizontal, Users } from '@lucide/vue'
import { computed, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../../language'
import type { GroupRow } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { bytesToText } from '../../ui/bytes'
import { clamp } from '../../ui/clamp'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount } from '../../ui/format'
import type { Column, RowAction } from '../../ui/grid'
import { rowHeight } from '../../ui/list/list-scroll'
import type { PagedRows } from '../../ui/list/paged-rows'
import { useReadOnly } from '../../ui/read-only'
import { deleteAction } from '../shared/cells'
import CsvButtons from '../shared/CsvButtons.vue'
import { useEditor } from '../shared/editor'
import AutoClaimButton from './AutoClaimButton.vue'
import ConsumerGrid from './ConsumerGrid.vue'
import GroupDialog from './GroupDialog.vue'
import PendingGrid from './PendingGrid.vue'
import ViewTabs from '../../ui/ViewTabs.vue'

const props = defineProps<{ rows: PagedRows<GroupRow> }>()

const editor = useEditor()
const selected = ref<string | null>(null)
const group = shallowRef<GroupRow>()
const view = ref<'pending' | 'consumers'>('pending')
const readOnly = useReadOnly()
const movedName = ref<string | null>(null)
const moved = computed(() => props.rows.find(movedName.value)?.row)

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
  { id: 'name', title: t('Group'), width: 96, grow: 1, text: (row) => bytesToText(row.name) },
  { id: 'pending', title: t('Pending'), width: 76, numeric: true, text: (row) => formatCount(row.pending) },
  {
    id: 'lag',
    title: t('Lag'),
    width: 76,
    numeric: true,
    text: ({ lag }) => (lag === null ? t('unknown') : formatCount(BigInt(lag))),
  },
  {
    id: 'last',
    title: t('Last delivered'),
    width: 140,
    grow: 1,
    muted: true,
    text: (row) => row.lastDeliveredId,
  },
]

const actions: RowAction<GroupRow>[] = [
  { label: t('Move group'), icon: MoveHorizontal, run: ({ name }) => (movedName.value = bytesToText(name)) },
  deleteAction<GroupRow>(t('Delete group'), ({ name, consumers, pending }) =>
    editor.destroy(
      {
        title: t('Delete this group?'),
        subject: bytesToText(name),
        message: [
          tn(
            consumers,
            'It will be deleted with its {count} consumer.',
            'It will be deleted with its {count} consumers.',
          ),
          tn(
            pending,
            'Its record of {count} pending entry goes too.',
            'Its record of {count} pending entries goes too.',
          ),
          t('The stream keeps its entries.'),
        ].join(' '),
        action: t('Delete'),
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
      :label="t('Groups')"
      :style="{ height }"
      :rows="rows"
      :columns="columns"
      :actions="actions"
    >
      <template #cell-lag="{ row }">
        <span
          v-if="row.lag === null"
          class="muted"
          :title="t('Entries were deleted ahead of this group, or it was moved')"
          >{{ t('unknown') }}</span
        >
      </template>
    </DataGrid>
    <div class="toolbar">
      <ViewTabs
        v-model="view"
        :label="t('Group')"
        :views="{
          pending: { title: t('Pending'), count: group.pending },
          consumers: { title: t('Consumers'), count: group.consumers },
        }"
      />
      <span class="spacer" />
      <span class="data muted truncate">{{ bytesToText(group.name) }}</span>
      <CsvButtons :grid="{ kind: view, group: group.name }" />
      <AutoClaimButton v-if="!readOnly" :group="group" />
    </div>
    <component
      :is="view === 'pending' ? PendingGrid : ConsumerGrid"
      :key="bytesToText(group.name)"
      :group="group.name"
    />
    <GroupDialog v-if="moved" :group="moved" @close="movedName = null" />
  </template>
  <EmptyState v-else :icon="Users" :title="t('This stream has no groups')">
    {{ t('A group shares the entries out among its consumers, and tracks each until it is acknowledged.') }}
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
