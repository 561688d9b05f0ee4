<script setup lang="ts">
import { Flag, GitCompareArrows, History, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { t } from '../../language'
import type { CheckpointRow } from '../../src-main/api/time'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount, formatSize, formatTime } from '../ui/format'
import type { Column, RowAction } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import { useCheckpointDeletion, useCheckpoints } from './checkpoints'

const checkpoints = useCheckpoints()
const remove = useCheckpointDeletion()
const selectedName = ref<string | null>(null)
const selected = computed(() => checkpoints.list.find(({ name }) => name === selectedName.value))

const rows = usePagedRows<CheckpointRow>({
  fetch({ start, count }) {
    const { list } = checkpoints
    return Promise.resolve({
      ok: true,
      value: { total: list.length, start, rows: list.slice(start, start + count) },
    })
  },
  idOf: ({ name }) => name,
  versionOf: ({ savedAt }) => String(savedAt),
})
watch(
  () => checkpoints.list,
  ([newest]) => {
    if (!selected.value) selectedName.value = newest?.name ?? null
    void rows.reload()
  },
  { immediate: true },
)

const columns: Column<CheckpointRow>[] = [
  { id: 'name', title: t('Name'), width: 200, grow: 1, text: ({ name }) => name },
  {
    id: 'saved',
    title: t('Saved at'),
    width: 170,
    muted: true,
    text: ({ savedAt }) => formatTime(savedAt) ?? '',
  },
  { id: 'keys', title: t('Keys'), width: 100, numeric: true, text: ({ keys }) => formatCount(keys) },
  { id: 'size', title: t('Size'), width: 100, numeric: true, text: ({ bytes }) => formatSize(bytes) },
]
const actions: RowAction<CheckpointRow>[] = [
  { label: t('Delete'), icon: Trash2, danger: true, onDeleteKey: true, run: remove },
]

function open(kind: 'compare' | 'restore', checkpoint = selected.value): void {
  if (checkpoint) checkpoints.dialog = { kind, checkpoint }
}
</script>

<template>
  <div class="checkpoints-page">
    <div class="toolbar">
      <h2>{{ t('Checkpoints') }}</h2>
      <span class="spacer" />
      <NButton size="small" :disabled="!selected" @click="open('compare')">
        <template #icon><GitCompareArrows :size="14" aria-hidden="true" /></template>
        {{ t('Compare with now') }}
      </NButton>
      <NButton size="small" :disabled="!selected" @click="open('restore')">
        <template #icon><History :size="14" aria-hidden="true" /></template>
        {{ t('Return to it…') }}
      </NButton>
      <NButton size="small" type="primary" @click="checkpoints.dialog = { kind: 'save' }">
        <template #icon><Flag :size="14" aria-hidden="true" /></template>
        {{ t('Save a checkpoint…') }}
      </NButton>
    </div>
    <DataGrid
      v-if="checkpoints.list.length > 0"
      v-model:selected="selectedName"
      :label="t('Checkpoints')"
      :rows="rows"
      :columns="columns"
      :actions="actions"
      @activate="open('compare', $event)"
    />
    <EmptyState v-else :icon="Flag" :title="t('No checkpoints yet')">
      {{
        t(
          'A checkpoint is the whole store at one instant. Save one, see what has changed since, and return to it.',
        )
      }}
    </EmptyState>
    <p class="hint muted">
      {{ t('From a test suite:') }}
      <code class="data">KEYGLASS CHECKPOINT SAVE name</code>
      <code class="data">KEYGLASS CHECKPOINT RESTORE name</code>
    </p>
  </div>
</template>

<style scoped>
.checkpoints-page {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

h2 {
  font-size: 13px;
  font-weight: 600;
}

.hint {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  padding: 6px 10px;
  border-top: 1px solid var(--border);
  font-size: 12px;
}

code {
  padding: 1px 6px;
  border-radius: var(--radius);
  background: var(--hover);
  user-select: all;
}
</style>
