<script setup lang="ts">
import { Maximize2, Undo2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { ElementRow, KeyRow } from '../../src-main/api/history'
import { call } from '../api/client'
import { excerptToText } from '../ui/bytes'
import DataGrid from '../ui/grid/DataGrid.vue'
import type { Column, RowAction } from '../ui/grid'
import ModalDialog from '../ui/ModalDialog.vue'
import { usePagedRows } from '../ui/list/paged-rows'
import BeforeAfter from './BeforeAfter.vue'
import { useRestore } from './restore'
import { showPart, showSide, wordForSide } from './wording'

/** What a change did within its key: a lone element in full, or else a table. */
const { row } = defineProps<{ row: KeyRow }>()

const restore = useRestore()
const rows = usePagedRows<ElementRow>({
  fetch: (range) => call('history.elements', { id: row.id, range, longest: 256 }),
  idOf: (element) => String(element.index),
})
void rows.reset()

const inFull = shallowRef<ElementRow | null>(null)
const isLone = computed(() => rows.page?.total === 1)

async function showInFull({ index }: Pick<ElementRow, 'index'>): Promise<void> {
  const result = await call('history.elements', {
    id: row.id,
    range: { start: index, count: 1 },
    longest: 65_536,
  })
  inFull.value = (result.ok && result.value.rows[0]) || null
}
watch(isLone, () => showInFull({ index: 0 }))

const sides = ['before', 'after'] as const
const columns: Column<ElementRow>[] = [
  { id: 'name', title: t('What'), width: 90, grow: 1.2, text: ({ name }) => excerptToText(name) },
  {
    id: 'before',
    title: t('Before'),
    width: 60,
    grow: 1,
    text: (element) => showSide(element, element.before),
  },
  { id: 'after', title: t('After'), width: 60, grow: 1, text: (element) => showSide(element, element.after) },
]
const actions = computed<RowAction<ElementRow>[]>(() => [
  { label: t('Show in full'), icon: Maximize2, onlyShows: true, run: showInFull },
  ...(rows.page?.rows[0]?.restoresAlone
    ? [{ label: t('Restore this one'), icon: Undo2, run: ({ index }: ElementRow) => restore(row, index) }]
    : []),
])
</script>

<template>
  <p v-if="rows.failure" class="lone muted">{{ rows.failure.message }}</p>
  <div v-else-if="isLone && inFull" class="lone">
    <p v-if="inFull.name.length > 0" class="truncate">
      <span class="word">{{ showPart(inFull) }}</span><span class="data">{{
        excerptToText(inFull.name)
      }}</span>
    </p>
    <BeforeAfter :element="inFull" />
  </div>
  <template v-else-if="rows.page && rows.page.total > 1">
    <DataGrid
      :label="t('What changed')"
      :rows="rows"
      :columns="columns"
      :actions="actions"
      @activate="showInFull"
    >
      <template #cell-name="{ row: element }">
        <span class="word">{{ showPart(element) }}</span>{{ excerptToText(element.name) }}
      </template>
      <template v-for="side in sides" :key="side" #[`cell-${side}`]="{ row: element }">
        <span :class="{ word: wordForSide(element, element[side]) }">{{
          showSide(element, element[side])
        }}</span>
      </template>
    </DataGrid>
    <ModalDialog v-if="inFull" :title="t('Before and after')" @close="inFull = null">
      <p class="quoted data">{{ excerptToText(inFull.name) }}</p>
      <BeforeAfter :element="inFull" />
      <template #actions
        ><NButton @click="inFull = null">{{ t('Close') }}</NButton></template
      >
    </ModalDialog>
  </template>
</template>

<style scoped>
.lone {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 2px;
  min-height: 0;
  padding: 0 10px 8px;
}

.lone > p {
  flex: none;
}

.data-grid {
  min-height: 80px;
  border-top: 1px solid var(--border);
}

.word {
  margin-right: 6px;
  color: var(--text-muted);
  font-family: var(--font-ui);
  font-size: 12px;
}
</style>
