<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { HotKey, HotList } from '../../src-main/api/activity'
import { showName } from '../keys/key-name'
import ShareCell from '../memory/ShareCell.vue'
import { formatShare } from '../memory/sized-keys'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount } from '../ui/format'
import type { Column } from '../ui/grid'
import { useHeldRows } from './held-rows'
import { openKey } from './key-links'
import KeyLink from './KeyLink.vue'

/** `none` stands in the list's place while nothing has been counted. `isPartial`: some commands went unheard. */
const props = defineProps<{
  title: string
  countTitle: string
  none: string
  list: HotList
  isPartial: boolean
}>()

const rows = useHeldRows(
  () => props.list.keys,
  ({ id }) => id,
)
const shareOf = ({ count }: HotKey): number => count / props.list.total
const columns: Column<HotKey>[] = [
  { id: 'name', title: t('Key'), width: 130, grow: 1, text: ({ name }) => showName(name.head) },
  { id: 'db', title: t('DB'), width: 42, numeric: true, muted: true, text: ({ db }) => String(db) },
  { id: 'count', title: props.countTitle, width: 92, numeric: true, text: ({ count }) => formatCount(count) },
  { id: 'share', title: t('Share'), width: 124, numeric: true, text: (row) => formatShare(shareOf(row)) },
]

const exactness = computed(() => {
  const { total, mostMissed } = props.list
  if (props.isPartial) return tn(total, 'A sample of {count}', 'A sample of {count}')
  if (mostMissed === 0) return tn(total, '{count} in all · exact', '{count} in all · exact')
  const values = { missed: formatCount(mostMissed) }
  return tn(
    total,
    '{count} in all · each up to {missed} too low',
    '{count} in all · each up to {missed} too low',
    values,
  )
})
</script>

<template>
  <section :aria-label="title">
    <div class="toolbar">
      <h2>{{ title }}</h2>
      <span class="spacer" />
      <p v-if="list.total > 0" class="muted number truncate">{{ exactness }}</p>
    </div>
    <DataGrid :label="title" :rows="rows" :columns="columns" @activate="({ db, name }) => openKey(db, name)">
      <template #cell-name="{ row }"><KeyLink :db="row.db" :name="row.name" /></template>
      <template #cell-share="{ row }"><ShareCell :share="shareOf(row)" /></template>
      <template #empty>
        <EmptyState v-if="list.total === 0" :title="none" />
        <EmptyState v-else :title="t('No key stands out')">
          {{ t('The commands are spread over many keys.') }}
        </EmptyState>
      </template>
    </DataGrid>
  </section>
</template>

<style scoped>
section {
  display: flex;
  flex-direction: column;
}

section + section {
  border-left: 1px solid var(--border);
}

h2 {
  font-size: 13px;
  font-weight: 600;
  white-space: nowrap;
}
</style>
