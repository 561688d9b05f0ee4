<script setup lang="ts">
import { t } from '../../language'
import type { Reading } from '../../src-main/api/activity'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import type { Column } from '../ui/grid'
import { useHeldRows } from './held-rows'
import { formatReading, formatTimeOfDay, measures } from './measures'

/** The charts' figures as text. */
const props = defineProps<{ readings: Reading[] }>()

const rows = useHeldRows(
  () => props.readings.toReversed(),
  ({ time }) => String(time),
)
const columns: Column<Reading>[] = [
  { id: 'time', title: t('Time'), width: 100, muted: true, text: ({ time }) => formatTimeOfDay(time) },
  ...measures.map((measure) => ({
    id: measure.id,
    title: measure.title,
    width: 160,
    numeric: true,
    text: (reading: Reading) => formatReading(measure, reading),
  })),
]
</script>

<template>
  <DataGrid :label="t('Readings')" :rows="rows" :columns="columns">
    <template #empty><EmptyState :title="t('No readings yet')" /></template>
  </DataGrid>
</template>
