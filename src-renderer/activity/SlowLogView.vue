<script setup lang="ts">
import { Snail } from '@lucide/vue'
import { NButton, useMessage } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { SlowPage, SlowRow } from '../../src-main/api/activity'
import { call } from '../api/client'
import RowDialog from '../traffic/RowDialog.vue'
import { confirmDanger } from '../ui/confirm'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import { formatTime } from '../ui/format'
import type { Column } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import { useReadOnly } from '../ui/read-only'
import SelectInput from '../ui/SelectInput.vue'
import ListNote from './ListNote.vue'
import { nodeColumns, type NodeScope } from './node-scope'
import { describeThresholds, formatMicroseconds } from './threshold'
import ThresholdDialog from './ThresholdDialog.vue'
import { usePollingWhileShown } from './while-shown'

const props = defineProps<NodeScope>()

const message = useMessage()
const readOnly = useReadOnly()
const slowestFirst = ref(false)
const latest = shallowRef<SlowPage>()
const opened = shallowRef<SlowRow>()
const isChanging = ref(false)

const rows = usePagedRows<SlowRow>({
  async fetch(range) {
    const { source, node } = props
    const result = await call('slowLog.rows', { source, node, range, slowestFirst: slowestFirst.value })
    latest.value = result.ok ? result.value : undefined
    return result
  },
  idOf: ({ node, id }) => `${node}/${id}`,
})
usePollingWhileShown(rows.reload)
watch([slowestFirst, () => props.node], rows.reset)

const orders = [
  { value: false, label: t('Newest first') },
  { value: true, label: t('Slowest first') },
]
const timeOf = ({ time }: SlowRow): string => formatTime(time) ?? ''
const durationOf = ({ microseconds }: SlowRow): string => formatMicroseconds(microseconds, 3)
const clientOf = ({ clientName, address }: SlowRow): string => `${clientName} ${address}`.trim()
const columns = computed<Column<SlowRow>[]>(() => [
  { id: 'time', title: t('Time'), width: 164, muted: true, text: timeOf },
  { id: 'duration', title: t('Duration'), width: 116, numeric: true, text: durationOf },
  { id: 'command', title: t('Command'), width: 240, grow: 4, searched: true, text: ({ command }) => command },
  { id: 'client', title: t('Client'), width: 200, grow: 1, muted: true, text: clientOf },
  ...nodeColumns(props),
])

async function reset({ total, skipped }: SlowPage): Promise<void> {
  const { source, node } = props
  const isConfirmed = await confirmDanger({
    title: t('Reset the slow log?'),
    subject: node ?? undefined,
    message: tn(
      total + skipped,
      'Its {count} entry is deleted, for everyone who reads it.',
      'Its {count} entries are deleted, for everyone who reads it.',
    ),
    action: t('Reset'),
    effect: 'final',
  })
  if (!isConfirmed) return
  const result = await call('slowLog.reset', { source, node })
  if (!result.ok) message.warning(result.error.message)
  await rows.reload()
}
</script>

<template>
  <div v-if="latest" class="toolbar">
    <p class="truncate">{{ describeThresholds(latest.thresholds) }}</p>
    <NButton v-if="source === 'local'" size="small" @click="isChanging = true">{{
      t('Change threshold')
    }}</NButton>
    <span class="spacer" />
    <ListNote
      :count="tn(latest.total, '{count} entry', '{count} entries')"
      :skipped="latest.skipped"
      :rest-milliseconds="latest.restMilliseconds"
    />
    <SelectInput v-model="slowestFirst" :choices="orders" :aria-label="t('Order')" />
    <NButton
      v-if="latest.canReset && !readOnly"
      size="small"
      :disabled="latest.total === 0"
      @click="reset(latest)"
    >
      {{ t('Reset') }}
    </NButton>
  </div>
  <DataGrid :label="t('Slow log')" :rows="rows" :columns="columns" @activate="opened = $event">
    <template #empty>
      <EmptyState :icon="Snail" :title="t('No slow commands')">
        {{ t('Only the time that a command runs counts, not its wait or its way over the network.') }}
      </EmptyState>
    </template>
  </DataGrid>
  <RowDialog
    v-if="opened"
    :title="t('Command')"
    :about="[timeOf(opened), durationOf(opened), clientOf(opened)].join(' · ')"
    :text="opened.command"
    @close="opened = undefined"
  />
  <ThresholdDialog
    v-if="isChanging && latest"
    :threshold="latest.thresholds[0]!"
    :reload="rows.reload"
    @close="isChanging = false"
  />
</template>

<style scoped>
.toolbar {
  gap: 12px;
  padding-left: 14px;
}

.toolbar > .select-input {
  flex: 0 0 132px;
}
</style>
