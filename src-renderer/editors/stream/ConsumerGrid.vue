<script setup lang="ts">
import { UserRound } from '@lucide/vue'
import { t, tn } from '../../../language'
import type { ConsumerRow } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { bytesToText } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount, formatDuration } from '../../ui/format'
import type { Column } from '../../ui/grid'
import { deleteAction } from '../shared/cells'
import { useEditor, useEditorRows } from '../shared/editor'
import TickingDuration from '../shared/TickingDuration.vue'

const props = defineProps<{ group: Uint8Array }>()

const editor = useEditor()

const rows = useEditorRows<ConsumerRow>({
  fetch: (range) => call('stream.consumers', { ...editor.key, group: props.group, range }),
  idOf: (row) => bytesToText(row.name),
  versionOf: (row) => String(row.pending),
})

const columns: Column<ConsumerRow>[] = [
  { id: 'name', title: t('Consumer'), width: 120, grow: 1, text: (row) => bytesToText(row.name) },
  { id: 'pending', title: t('Pending'), width: 88, numeric: true, text: (row) => formatCount(row.pending) },
  { id: 'idle', title: t('Idle'), width: 112, numeric: true, text: (row) => formatDuration(row.idle) },
]

const actions = [
  deleteAction<ConsumerRow>(t('Delete consumer'), ({ name, pending }) =>
    editor.destroy(
      {
        title: t('Delete this consumer?'),
        subject: bytesToText(name),
        message:
          pending > 0
            ? tn(
                pending,
                'Its {count} pending entry will leave the pending list, and will not be delivered to this group again.',
                'Its {count} pending entries will leave the pending list, and will not be delivered to this group again.',
              )
            : t('It has no pending entries, so nothing else changes.'),
        action: t('Delete'),
      },
      () => call('stream.deleteConsumer', { ...editor.key, group: props.group, consumer: name, pending }),
    ),
  ),
]
</script>

<template>
  <DataGrid :label="t('Consumers')" :rows="rows" :columns="columns" :actions="actions">
    <template #cell-idle="{ row }"><TickingDuration :passed="row.idle" /></template>
    <template #empty>
      <EmptyState :icon="UserRound" :title="t('This group has no consumers')">
        {{ t('A consumer appears when it first reads from the group.') }}
      </EmptyState>
    </template>
  </DataGrid>
</template>
