<script setup lang="ts">
import { UserRound } from '@lucide/vue'
import type { ConsumerRow } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { bytesToText } from '../../ui/bytes'
import DataGrid from '../../ui/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount, formatCountOf, formatDuration } from '../../ui/format'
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
  { id: 'name', title: 'Consumer', width: 120, grow: 1, text: (row) => bytesToText(row.name) },
  { id: 'pending', title: 'Pending', width: 88, numeric: true, text: (row) => formatCount(row.pending) },
  { id: 'idle', title: 'Idle', width: 112, numeric: true, text: (row) => formatDuration(row.idle) },
]

const actions = [
  deleteAction<ConsumerRow>('Delete consumer', ({ name, pending }) =>
    editor.destroy(
      {
        title: 'Delete this consumer?',
        subject: bytesToText(name),
        message:
          pending > 0
            ? `Its ${formatCountOf(pending, 'pending entry', 'pending entries')} will leave the pending list, and will not be delivered to this group again.`
            : 'It has no pending entries, so nothing else changes.',
        action: 'Delete',
      },
      () => call('stream.deleteConsumer', { ...editor.key, group: props.group, consumer: name, pending }),
    ),
  ),
]
</script>

<template>
  <DataGrid label="Consumers" :rows="rows" :columns="columns" :actions="actions">
    <template #cell-idle="{ row }"><TickingDuration :passed="row.idle" /></template>
    <template #empty>
      <EmptyState :icon="UserRound" title="This group has no consumers">
        A consumer appears when it first reads from the group.
      </EmptyState>
    </template>
  </DataGrid>
</template>
