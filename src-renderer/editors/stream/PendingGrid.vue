<script setup lang="ts">
import { Check, CheckCheck, UserRoundPen } from '@lucide/vue'
import { t } from '../../../language'
import type { Delivery, PendingRow } from '../../../src-main/api/editors/stream'
import { ref } from 'vue'
import { call } from '../../api/client'
import { bytesToText, textToBytes } from '../../ui/bytes'
import DataGrid from '../../ui/grid/DataGrid.vue'
import EmptyState from '../../ui/EmptyState.vue'
import { formatCount, formatDuration } from '../../ui/format'
import type { Column, RowAction } from '../../ui/grid'
import { invalid, useEditor, useEditorRows } from '../shared/editor'
import TickingDuration from '../shared/TickingDuration.vue'
import { anchorAt } from './entry-id'
import EntryDialog from './EntryDialog.vue'

const props = defineProps<{ group: Uint8Array }>()

const editor = useEditor()
const openedId = ref<string>()

const rows = useEditorRows<PendingRow>({
  fetch: (range, first) =>
    call('stream.pending', { ...editor.key, group: props.group, range, anchor: anchorAt(first) }),
  idOf: (row) => row.id,
  versionOf: (row) => `${row.deliveries} ${bytesToText(row.consumer)}`,
})

const columns: Column<PendingRow>[] = [
  { id: 'id', title: t('ID'), width: 136, grow: 1, text: (row) => row.id },
  { id: 'consumer', title: t('Consumer'), width: 84, grow: 1, text: (row) => bytesToText(row.consumer) },
  { id: 'idle', title: t('Idle'), width: 104, numeric: true, text: (row) => formatDuration(row.idle) },
  {
    id: 'deliveries',
    title: t('Deliveries'),
    width: 80,
    numeric: true,
    text: (row) => formatCount(BigInt(row.deliveries)),
  },
]

function deliveryOf({ id, consumer, deliveries }: PendingRow): Delivery {
  return { ...editor.key, group: props.group, id, consumer, deliveries }
}

function acknowledge(row: PendingRow): Promise<void> {
  const seen = deliveryOf(row)
  return editor.destroy(
    {
      title: t('Acknowledge this entry?'),
      subject: row.id,
      message: t(
        'This 1 entry will leave the pending list of {group}, and will not be delivered to that group again. It stays in the stream.',
        { group: bytesToText(seen.group) },
      ),
      action: t('Acknowledge'),
    },
    () => call('stream.acknowledge', seen),
  )
}

function claim(row: PendingRow): void {
  const seen = deliveryOf(row)
  editor.showForm({
    title: t('Claim entry'),
    subject: t('{id}, held by {consumer}', { id: row.id, consumer: bytesToText(row.consumer) }),
    fields: [{ label: t('For consumer'), placeholder: t('An existing consumer, or a new name') }],
    action: t('Claim'),
    submit: async (to) =>
      to
        ? call('stream.claim', { ...seen, to: textToBytes(to) })
        : invalid(t('Name the consumer that takes the entry.')),
  })
}

const actions: RowAction<PendingRow>[] = [
  { label: t('Claim'), icon: UserRoundPen, run: claim },
  { label: t('Acknowledge'), icon: Check, run: acknowledge },
]
</script>

<template>
  <DataGrid
    :label="t('Pending entries')"
    :rows="rows"
    :columns="columns"
    :actions="actions"
    @activate="openedId = $event.id"
  >
    <template #cell-idle="{ row }"><TickingDuration :passed="row.idle" /></template>
    <template #empty>
      <EmptyState :icon="CheckCheck" :title="t('Nothing is pending')">
        {{ t('Every entry delivered to this group has been acknowledged.') }}
      </EmptyState>
    </template>
  </DataGrid>
  <EntryDialog v-if="openedId" :id="openedId" @close="openedId = undefined" />
</template>
