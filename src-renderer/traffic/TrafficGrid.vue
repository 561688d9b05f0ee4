<script setup lang="ts" generic="Row">
import { Maximize2 } from '@lucide/vue'
import { nextTick, onActivated, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import DataGrid from '../ui/grid/DataGrid.vue'
import type { Column, RowAction } from '../ui/grid'
import type { Traffic } from './traffic'

/** A grid that follows its newest row until the user scrolls or selects. Its slots are `DataGrid`'s. */
const props = defineProps<{ label: string; traffic: Traffic<Row>; columns: Column<Row>[] }>()
const emit = defineEmits<{ open: [row: Row] }>()
defineSlots<Record<`cell-${string}`, (props: { row: Row }) => unknown> & { empty(): unknown }>()

const { state, rows } = props.traffic
const grid = useTemplateRef('grid')
const actions: RowAction<Row>[] = [
  { label: t('Show in full'), icon: Maximize2, onlyShows: true, run: (row) => emit('open', row) },
]

function follow(): void {
  if (state.isFollowing) grid.value?.reveal((rows.page?.total ?? 0) - 1)
}

async function followIfAtEnd(): Promise<void> {
  await nextTick()
  state.isFollowing = grid.value?.isAtEnd() ?? true
}

watch([() => rows.page, () => state.isFollowing], follow, { flush: 'post' })
onActivated(follow)
</script>

<template>
  <DataGrid
    ref="grid"
    :label="label"
    :rows="rows"
    :columns="columns"
    :actions="actions"
    @activate="emit('open', $event)"
    @select="state.isFollowing = false"
    @pointerdown.capture="state.isFollowing &&= !rows.page?.total"
    @wheel.passive="$event.deltaY < 0 && rows.page?.total ? (state.isFollowing = false) : followIfAtEnd()"
  >
    <template v-for="{ id, text } in columns" :key="id" #[`cell-${id}`]="{ row, index }">
      <slot :name="`cell-${id}`" :row="row">{{ text(row, index) }}</slot>
    </template>
    <template #empty><slot name="empty" /></template>
  </DataGrid>
</template>

<style scoped>
/* In a low dock, the empty state is taller than the grid. */
.data-grid {
  overflow: clip;
}
</style>
